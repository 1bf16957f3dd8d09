//! Runs a program while the runtime keeps a log.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

#[derive(clap::Args)]
pub struct Program {
    /// The program, and its arguments
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub struct Run {
    pub status: ExitStatus,
    pub elapsed: Duration,
    pub log: Vec<u8>,
}

impl Program {
    pub fn path(&self) -> &Path {
        self.command[0].as_ref()
    }

    /// `variable` tells the runtime where the log is.
    pub fn run(&self, variable: &str, configure: impl FnOnce(&mut Command)) -> Result<Run> {
        let log = NamedTempFile::with_prefix("hipspv-log-").context("cannot make a temporary file")?;
        let mut command = Command::new(self.path());
        configure(command.args(&self.command[1..]).env(variable, log.path()));
        outlive_interrupts();
        let started = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {}", self.path().display()))?;
        Ok(Run { status, elapsed: started.elapsed(), log: fs::read(log.path())? })
    }
}

impl Run {
    /// As a shell gives it.
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(self.status.code().or(self.status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
    }
}

/// A file that is written after the run. That it cannot be is found out before.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let probe = || NamedTempFile::new_in(std::path::absolute(path)?.with_file_name("")).map(drop);
        let probed = if path.exists() { fs::File::options().append(true).open(path).map(drop) } else { probe() };
        Self(path).explain(probed.map_err(|error| error.kind().into())).map(|()| Self(path))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<()> {
        self.explain(fs::File::create(self.0).and_then(|file| {
            let mut out = io::BufWriter::new(file);
            write(&mut out).and_then(|()| io::Write::flush(&mut out))
        }))
    }

    fn explain(&self, result: io::Result<()>) -> Result<()> {
        result.with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// Ctrl-C reaches both processes, and should end only the program. Unlike an ignored signal, a handler is not
/// inherited.
fn outlive_interrupts() {
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGINT, carry_on as extern "C" fn(_) as libc::sighandler_t) };
}
