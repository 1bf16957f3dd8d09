//! The compiler driver. It stands in for hipcc and nvcc, and leaves all that is not about device code to clang.
//!
//! ```text
//! x.cpp ─┬ clang, device pass ─ spirv-lower ─ bundle ─ carrier object ─┬ x.o ─ link
//!        └ clang, host pass ───────────────────────────────────────────┘
//! ```

mod carrier;
mod debugging;
mod dependencies;
mod diagnostics;
mod host_object;
mod link;
mod lowering;
mod openmp;
mod options;
mod relocatable;
mod session;
mod template_kernels;
mod toolkit;
mod unit;

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::{env, iter, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::diagnostics::Reported;
use crate::options::{Goal, Options, Passes};
use crate::session::Session;
use crate::unit::Unit;

fn main() -> ExitCode {
    match run(env::args_os().skip(1).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            diagnostics::report(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Vec<OsString>) -> Result<()> {
    let options = Options::parse(arguments, &driver::invoked_name())?;
    if options.goal == Goal::Help {
        return Ok(io::stdout().write_all(include_bytes!("help.txt"))?);
    }
    let session = Session::new(options)?;
    if session.options.goal == Goal::Query {
        return answer_query(&session);
    }
    session.options.check_files()?;
    let units = session.options.sources().enumerate().map(|(index, source)| Unit::new(&session, source, index));
    build(&session, &units.collect::<Result<Vec<_>>>()?)?;
    if !session.options.runs_program || session.options.goal != Goal::Program {
        return Ok(());
    }
    let mut program = Command::new(Path::new(".").join(session.options.linked_output()));
    program.args(&session.options.program_arguments);
    drop(session);
    Err(program.exec()).context("cannot run the program")
}

/// Build systems learn what a compiler is from clang's answers.
fn answer_query(session: &Session) -> Result<()> {
    if session.options.is_nvcc && (toolkit::answer_query(&session.options)? || session.options.verbose) {
        return Ok(());
    }
    if session.options.flags.iter().any(|flag| flag == "--version") {
        writeln!(io::stdout(), "HIP version: {} (hipspv {})", driver::hip_version(), driver::VERSION)?;
    }
    let mut clang = session.clang();
    session.run(clang.args(&session.options.flags).args(session.options.verbose.then_some("-v")))
}

fn build(session: &Session, units: &[Unit]) -> Result<()> {
    let options = &session.options;
    if options.goal >= Goal::StaticLibrary {
        return link::run(session, for_each(units, Unit::compile_for_link)?);
    }
    ensure!(!units.is_empty(), "no source file to compile");
    match &options.output {
        Some(output) if options.goal == Goal::Object && options.passes == Passes::Device && !options.emit_llvm => {
            write_code_object(session, units, output)
        }
        Some(_) if units.len() > 1 && options.goal != Goal::Check => {
            bail!("-o names one output, but {} sources would each make their own", units.len())
        }
        // These go to the standard output, where order matters.
        _ if options.goal <= Goal::Preprocess => units.iter().try_for_each(Unit::compile),
        _ => for_each(units, Unit::compile).map(drop),
    }
}

fn write_code_object(session: &Session, units: &[Unit], output: &Path) -> Result<()> {
    session::removing_on_failure(output, || {
        let modules = for_each(units, Unit::device_bitcode)?;
        let modules: Vec<&[u8]> = modules.iter().map(Vec::as_slice).collect();
        let (options, mut sizes) = (&session.options, Vec::new());
        for ((source, unit), module) in options.sources().zip(units).zip(&modules) {
            let size = if source.is_hip() { Some(unit.warp_size()) } else { spirv_lower::warp_size(module)? };
            sizes.extend(size.map(|size| (&*source.path, size)));
        }
        let warp_size = lowering::common_warp_size(&sizes)?.unwrap_or(options.architectures.warp_size(false));
        let settings = lowering::Settings { warp_size, optimise: options.optimises_device_code };
        session.write_code_object(output, lowering::lower(&modules, settings)?)
    })
}

/// Works through all units side by side, so that one run reports the errors of every file.
fn for_each<'a, T: Send>(units: &[Unit<'a>], job: fn(&Unit<'a>) -> Result<T>) -> Result<Vec<T>> {
    let queue = Mutex::new(units.iter().enumerate());
    let next = || queue.lock().expect("taking a unit does not panic").next();
    let work = || iter::from_fn(next).map(|(index, unit)| (index, job(unit))).collect::<Vec<_>>();
    // Each unit keeps two processors busy.
    let workers = thread::available_parallelism().map_or(1, |count| count.get().div_ceil(2)).min(units.len());
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a unit's errors are results")).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    let outputs: Vec<T> = results.into_iter().filter_map(|(_, it)| it.inspect_err(diagnostics::report).ok()).collect();
    ensure!(outputs.len() == units.len(), Reported);
    Ok(outputs)
}
