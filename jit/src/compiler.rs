//! Finding and running `hipspv-cc`.

use std::ffi::{CStr, OsStr, OsString};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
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
        let (path, output) = (compiler_path(), self.folder().join(output_name));
        let ended = Command::new(&path).args(arguments).arg("-o").arg(&output).output();
        let ended = ended.map_err(|source| Error::NoCompiler { path, source })?;
        let log = String::from_utf8_lossy(&ended.stderr).replace(&format!("{}/", self.folder().display()), "");
        match ended.status.code() {
            Some(0) => Ok(Output { bytes: fs::read(output)?, warnings: log }),
            Some(_) => Err(Error::Rejected(log)),
            None => Err(Error::Rejected(format!("{log}error: {NAME} ended with {}\n", ended.status))),
        }
    }
}

/// The compiler that was built or installed with this library, else the one on `PATH`.
fn compiler_path() -> PathBuf {
    let nearby = |library: PathBuf| {
        [NAME.to_owned(), format!("../bin/{NAME}")]
            .map(|it| library.with_file_name(it))
            .into_iter()
            .find(|it| it.is_file())
    };
    own_library().and_then(nearby).unwrap_or_else(|| NAME.into())
}

fn own_library() -> Option<PathBuf> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: on success dladdr has filled in `info`, and the name lives as long as this library.
    let name = unsafe {
        let found = libc::dladdr(own_library as *const libc::c_void, info.as_mut_ptr()) != 0;
        found.then(|| CStr::from_ptr(info.assume_init().dli_fname))?
    };
    fs::canonicalize(OsStr::from_bytes(name.to_bytes())).ok()
}
