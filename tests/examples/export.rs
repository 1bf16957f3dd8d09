//! Builds the suite into a folder that runs by itself, on a machine with no compiler: see docs/testing.md.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, thread};

use anyhow::{Context, Result};
use conformance::{Case, Run, artifact, cases, checkout, hipspv_cc, libraries};

fn copy_stripped(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to)?;
    if fs::read(to)?.starts_with(b"\x7fELF") {
        Command::new("strip").arg(to).succeeds()?;
    }
    Ok(())
}

fn export(case: &Case, destination: &Path) -> Result<()> {
    let built = case.build.executable()?.with_file_name("");
    let dir = destination.join(&case.name);
    fs::create_dir_all(&dir)?;
    for entry in fs::read_dir(built)? {
        let entry = entry?;
        copy_stripped(&entry.path(), &dir.join(entry.file_name()))?;
    }
    fs::write(dir.join("exceptions"), case.exceptions().map(|kind| format!("{kind}\n")).collect::<String>())?;
    fs::write(dir.join("variables"), &case.variables)?;
    Ok(fs::write(dir.join("expected"), case.expected_output().map(|line| format!("{line}\n")).collect::<String>())?)
}

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let destination = PathBuf::from(arguments.next().context("usage: export FOLDER [FILTER]...")?);
    let filters: Vec<String> = arguments.collect();
    fs::create_dir_all(&destination)?;
    for name in libraries().into_iter().map(|library| library.name).chain(["hipspv", "hiprtc"].map(String::from)) {
        let file = format!("lib{name}.so");
        copy_stripped(&artifact(&file), &destination.join(file))?;
    }
    // A machine without clang lacks its OpenMP library.
    let openmp = hipspv_cc().arg("-print-file-name=libomp.so.5").succeeds()?.stdout;
    copy_stripped(Path::new(openmp.trim_end()), &destination.join("libomp.so.5"))?;
    fs::copy(checkout().join("tests/run-exported"), destination.join("run"))?;

    let mut cases = cases()?;
    cases.retain(|case| filters.is_empty() || filters.iter().any(|filter| case.name.contains(filter)));
    // hiprtc runs the compiler.
    cases.retain(|case| !["hiprtc.h", "nvrtc.h"].iter().any(|header| case.build.source.text.contains(header)));
    let queue = Mutex::new(cases.iter());
    let next = || queue.lock().expect("no worker panics").next();
    let work = || std::iter::from_fn(next).filter_map(|case| export(case, &destination).err()).collect::<Vec<_>>();
    let workers = thread::available_parallelism()?.get();
    let errors: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panics")).collect()
    });
    errors.iter().for_each(|error| eprintln!("{error:#}"));
    anyhow::ensure!(errors.is_empty(), "{} of {} programs were not exported", errors.len(), cases.len());
    Ok(())
}
