//! Finding and running `hipspv-cc`.

use std::ffi::{CStr, OsStr, OsString};
use std::io::Read;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{fs, io};

use tempfile::TempDir;

use crate::{Error, Result};

const NAME: &str = "hipspv-cc";

/// A temporary folder for the inputs and outputs of the compiler.
pub struct Workspace(TempDir);

pub struct Output {
    pub bytes: Vec<u8>,
    pub warnings: String,
}

impl Workspace {
    pub fn new() -> io::Result<Self> {
        TempDir::with_prefix("hiprtc-").map(Self)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> io::Result<PathBuf> {
        let path = self.folder().join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    /// Runs the compiler in the application's own folder, from which relative paths among `arguments` start.
    pub fn run(&self, arguments: &[OsString], output_name: &str) -> Result<Output> {
        let (path, output) = (tool_path(NAME), self.folder().join(output_name));
        let ended = run_to_end(Command::new(&path).args(arguments).arg("-o").arg(&output));
        let (status, log) = ended.map_err(|source| Error::NoCompiler { path, source })?;
        let log = String::from_utf8_lossy(&log).replace(&format!("{}/", self.folder().display()), "");
        match status {
            Some(status) if status.code().is_none() => {
                Err(Error::Rejected(format!("{log}error: {NAME} ended with {status}\n")))
            }
            // The compiler leaves no output when it fails.
            _ if status.map_or(output.exists(), |status| status.success()) => {
                Ok(Output { bytes: fs::read(output)?, warnings: log })
            }
            _ => Err(Error::Rejected(log)),
        }
    }
}

/// Gives the status and the standard error. The status is lost where the program ignores SIGCHLD, or reaps all
/// children.
fn run_to_end(command: &mut Command) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
    if ignores_children() {
        // The compiler would inherit that, and could not wait for clang.
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGCHLD, libc::SIG_DFL);
                Ok(())
            })
        };
    }
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut log = Vec::new();
    let read = child.stderr.take().expect("it is piped").read_to_end(&mut log);
    let status = match child.wait() {
        Err(error) if error.raw_os_error() == Some(libc::ECHILD) => None,
        status => Some(status?),
    };
    read.map(|_| (status, log))
}

fn ignores_children() -> bool {
    let mut action = MaybeUninit::uninit();
    // SAFETY: on success sigaction has filled in `action`.
    unsafe {
        libc::sigaction(libc::SIGCHLD, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// The program of that name that was built or installed with this library, else the one on `PATH`.
pub fn tool_path(name: &str) -> PathBuf {
    let nearby = |library: PathBuf| {
        [name.to_owned(), format!("../bin/{name}")]
            .map(|it| library.with_file_name(it))
            .into_iter()
            .find(|it| it.is_file())
    };
    own_library().and_then(|it| fs::canonicalize(it).ok()).and_then(nearby).unwrap_or_else(|| name.into())
}

/// By the path that the loader first took for it, which may be a link.
pub fn own_library() -> Option<PathBuf> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: on success dladdr has filled in `info`, and the name lives as long as this library.
    let name = unsafe {
        let found = libc::dladdr(own_library as *const libc::c_void, info.as_mut_ptr()) != 0;
        found.then(|| CStr::from_ptr(info.assume_init().dli_fname))?
    };
    Some(OsStr::from_bytes(name.to_bytes()).into())
}
