//! Runs a program with the runtime's log on, then sums the log up and draws it.

mod labels;
mod summary;
mod timeline;

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::time::Instant;

use anyhow::{Context, Result};
use driver::Installation;
use formats::profile_log;
use tempfile::NamedTempFile;

use labels::Labels;

#[derive(clap::Args)]
pub struct Args {
    /// Write the timeline to FILE [default: the program's name, with .trace.json]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The program, and its arguments
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

/// The report goes to the standard error, and the exit status is the program's, so that scripts around it still work.
pub fn run(args: &Args) -> Result<ExitCode> {
    let program = Path::new(&args.command[0]);
    let name = program.file_name().unwrap_or_default();
    let output = args.output.clone().unwrap_or_else(|| OsString::from_iter([name, ".trace.json".as_ref()]).into());
    let cannot_write = || format!("cannot write {}", output.display());
    // Found out now, and not after a long run.
    let folder = std::path::absolute(&output).with_context(cannot_write)?.with_file_name("");
    if !output.exists() {
        NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind())).with_context(cannot_write)?;
    }

    let log = NamedTempFile::with_prefix("hipspv-profile-").context("cannot make a temporary file")?;
    let mut command = Command::new(program);
    command.args(&args.command[1..]).env(profile_log::VARIABLE, log.path());
    if let Ok(installation) = Installation::locate() {
        command.env("NVTX_INJECTION64_PATH", installation.lib.join("libhipspv.so"));
    }
    outlive_interrupts();
    let started = Instant::now();
    let status = command.status().with_context(|| format!("cannot run {}", program.display()))?;
    let elapsed = started.elapsed();

    let (mut records, lost_bytes) = profile_log::parse(&fs::read(log.path())?);
    records.sort_by_key(|record| record.start);
    let mut report = io::stderr().lock();
    writeln!(report, "\n{} ran for {}, and ended with {status}", program.display(), summary::time(elapsed.as_nanos()))?;
    if lost_bytes > 0 {
        writeln!(report, "The last {lost_bytes} bytes of its log are unreadable: is the temporary folder full?")?;
    }
    if records.is_empty() {
        writeln!(report, "It made no call to hipspv's runtime.")?;
        return Ok(exit_code(status));
    }
    let labels = Labels::of(&records);
    summary::print(&records, &labels, &mut report)?;
    let file = fs::File::create(&output).with_context(cannot_write)?;
    timeline::write(&records, &labels, &name.to_string_lossy(), BufWriter::new(file)).with_context(cannot_write)?;
    writeln!(report, "\nThe timeline is in {}: open it in Perfetto.", output.display())?;
    Ok(exit_code(status))
}

/// Ctrl-C reaches both processes, and should end only the program. Unlike an ignored signal, a handler is not
/// inherited.
fn outlive_interrupts() {
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGINT, carry_on as extern "C" fn(_) as libc::sighandler_t) };
}

/// As a shell gives it.
fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}
