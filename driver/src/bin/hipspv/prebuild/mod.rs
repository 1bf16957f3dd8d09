//! Builds kernels into the cache before a program needs them. The runtime does the building, in processes of ours,
//! since drivers build one kernel at a time in each, and may crash.

mod blocks;
mod kernels;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, ensure};
use formats::bundle::demangle;
use formats::cache::Cache;

use crate::inspect::parse_block;
use kernels::Kernel;
use worker::{Outcome, Worker};

#[derive(clap::Args)]
pub struct Args {
    /// Executables, shared libraries or code objects
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Only the kernels whose name, mangled or not, holds TEXT
    #[arg(short, long, value_name = "TEXT")]
    kernel: Option<String>,
    /// A shape of block for the kernels whose code depends on it, in place of the usual ones; may be repeated
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = parse_block)]
    block: Vec<[u32; 3]>,
    /// Leave out the shared libraries that the files need
    #[arg(long)]
    no_libraries: bool,
    /// How many kernels to build at once [default: as many as there are cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[arg(long, hide = true)]
    worker: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let kernels = kernels::find(args)?;
    if args.worker {
        return worker::serve(&kernels, &args.block);
    }
    let cache = Cache::from_environment()?;
    let dir = cache.dir.display();
    ensure!(cache.limit > 0, "HIPSPV_CACHE_SIZE is 0, so nothing would be kept");
    cache.prepare().with_context(|| format!("cannot use {dir}"))?;

    let outcomes = build_all(&kernels, args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get))?;
    let count = |wanted| outcomes.iter().filter(|&&it| it == wanted).count();
    let (total, failed) = (kernels.len(), count(Outcome::Failed));
    writeln!(out, "Prebuilt {} of {total} kernels in {dir}", total - failed)?;
    if count(Outcome::ByBlock) > 0 && args.block.is_empty() {
        let count = count(Outcome::ByBlock);
        writeln!(out, "The shapes of block were guessed for {count} of them. Name others with --block.")?;
    }
    ensure!(failed == 0, "not all kernels could be built");
    Ok(())
}

fn build_all(kernels: &[Kernel], jobs: usize) -> Result<Vec<Outcome>> {
    let (next, has_terminal) = (AtomicUsize::new(0), io::stderr().is_terminal());
    let work = |mut idle: Option<Worker>| -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(kernel) = kernels.get(index) else { return Ok(outcomes) };
            if has_terminal {
                eprint!("Kernel {} of {}\r", index + 1, kernels.len());
            }
            let mut worker = idle.take().map_or_else(Worker::start, Ok)?;
            let outcome = worker.build(index);
            match outcome {
                Some(_) => idle = Some(worker),
                None => eprintln!("hipspv: the driver crashed on kernel {}", demangle(&kernel.name)),
            }
            outcomes.push(outcome.unwrap_or(Outcome::Failed));
        }
    };
    // What keeps one worker from starting would stop them all, so it is said once.
    let first = if kernels.is_empty() { None } else { Some(Worker::start()?) };
    thread::scope(|scope| {
        let others = Vec::from_iter((1..jobs.min(kernels.len())).map(|_| scope.spawn(|| work(None))));
        let mut outcomes = work(first)?;
        for other in others {
            outcomes.extend(other.join().expect("it does not panic")?);
        }
        Ok(outcomes)
    })
}
