use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::{INTEL, Run, artifact, checkout};

/// A user's folder, with a space in its name: a copy of tests/project.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Result<Self> {
        let project = Self(TempDir::with_prefix("my project ")?);
        project.command("cp", "-R").arg(checkout().join("tests/project/.")).arg(".").succeeds()?;
        Ok(project)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.path(name), contents)?)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.path(name))?)
    }

    /// `arguments` are parted by spaces.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(arguments.split_whitespace()).env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn cc(&self, arguments: &str) -> Command {
        self.command(artifact("hipspv-cc"), arguments)
    }

    pub fn prints(&self, program: &str, expected: &str) -> Result<()> {
        INTEL.command(self.path(program)).succeeds()?.says([expected])
    }
}
