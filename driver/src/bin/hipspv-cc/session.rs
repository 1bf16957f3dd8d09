//! What one run of the driver works with, and how it starts other programs.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use driver::Installation;
use tempfile::TempDir;

use crate::diagnostics::Reported;
use crate::options::Options;
use crate::toolkit;

/// Has malloc take huge pages. Faulting its heap in page by page is an eighth of clang's time on a small file.
const MALLOC_TUNING: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216";

pub struct Session {
    pub options: Options,
    pub installation: Installation,
    clang: PathBuf,
    scratch: TempDir,
}

/// A program that has ended, and what it wrote to its standard error.
pub struct Finished {
    pub result: Result<()>,
    pub messages: Vec<u8>,
}

impl Session {
    pub fn new(options: Options) -> Result<Self> {
        let (installation, clang) = (Installation::locate()?, driver::find_clang()?);
        if options.verbose && options.is_nvcc {
            toolkit::describe(&options, &installation);
        } else if options.verbose {
            // CMake reads the root from this line, which is clang's for ROCm.
            eprintln!("Found HIP installation: {}, version {}", installation.root.display(), driver::hip_version());
        }
        let scratch = TempDir::with_prefix("hipspv-").context("cannot make a temporary folder")?;
        Ok(Self { options, installation, clang, scratch })
    }

    pub fn scratch(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn clang(&self) -> Command {
        let mut clang = Command::new(&self.clang);
        // Every step gets every flag that we do not know, so most steps leave some unused.
        clang.args(["--driver-mode=g++", "-Qunused-arguments"]);
        clang.args(io::stderr().is_terminal().then_some("-fcolor-diagnostics"));
        // Newer versions of glibc warn of a list that ends in a colon, and ignore it.
        let users_tuning = env::var_os("GLIBC_TUNABLES").filter(|it| !it.is_empty());
        let tuning: Vec<OsString> = [MALLOC_TUNING.into()].into_iter().chain(users_tuning).collect();
        clang.env("GLIBC_TUNABLES", tuning.join(":".as_ref()));
        clang
    }

    /// Programs keep what `-ptx` makes in C strings, so that is text.
    pub fn write_code_object(&self, path: &Path, bundle: Vec<u8>) -> Result<()> {
        write(path, if self.options.code_object_ending == "ptx" { jit::text::encode(&bundle) } else { bundle })
    }

    pub fn run(&self, command: &mut Command) -> Result<()> {
        self.announce(command);
        let status = command.status().with_context(|| cannot_start(command))?;
        check(command, status)
    }

    pub fn run_quietly(&self, command: &mut Command) -> Finished {
        self.announce(command);
        match command.stdout(Stdio::inherit()).output().with_context(|| cannot_start(command)) {
            Ok(output) => Finished { result: check(command, output.status), messages: output.stderr },
            Err(error) => Finished { result: Err(error), messages: Vec::new() },
        }
    }

    fn announce(&self, command: &Command) {
        if self.options.verbose {
            eprintln!("hipspv-cc: {command:?}");
        }
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot run {}", command.get_program().display())
}

fn check(command: &Command, status: ExitStatus) -> Result<()> {
    match status.code() {
        Some(0) => Ok(()),
        Some(_) => bail!(Reported),
        None => bail!("{} ended with {status}", command.get_program().display()),
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// As for clang, `-` is the standard output.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written =
        if path == "-" { io::Write::write_all(&mut io::stdout(), bytes.as_ref()) } else { fs::write(path, bytes) };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// A partial or outdated output would look up to date to make. Devices, such as /dev/null, stay.
pub fn removing_on_failure(output: &Path, job: impl FnOnce() -> Result<()>) -> Result<()> {
    job().inspect_err(|_| {
        if output.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
            let _ = fs::remove_file(output);
        }
    })
}
