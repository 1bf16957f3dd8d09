//! The command line. We read the flags that change what the driver does, and keep the rest for clang.

mod architecture;
mod nvcc;
mod parser;
mod source;
mod words;

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use architecture::Architectures;
pub use source::Source;

/// How far to go. When flags name several goals the earliest holds, as for clang.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Help,
    /// A question about the compiler, such as `--version`.
    Query,
    Dependencies,
    Preprocess,
    Check,
    Assembly,
    Object,
    StaticLibrary,
    /// An object with the linked device code alone, for another compiler to link with the host objects.
    DeviceLink,
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passes {
    Both,
    Host,
    Device,
}

#[derive(Clone, Copy)]
pub enum SavedTemps {
    Here,
    BesideOutput,
}

/// What the linker takes in order.
pub enum Operand {
    Source(Source),
    File(PathBuf),
    LinkerFlag(OsString),
}

#[derive(Default)]
pub struct Dependencies {
    /// `-M`, `-MM`, `-MD` or `-MMD`.
    pub flag: Option<&'static str>,
    pub file: Option<PathBuf>,
    /// Each `-MT` and `-MQ`, and its value.
    pub targets: Vec<OsString>,
    pub phony: bool,
}

pub struct Options {
    /// The whole command line, with response files read.
    pub arguments: Vec<OsString>,
    pub goal: Goal,
    pub passes: Passes,
    pub output: Option<PathBuf>,
    pub operands: Vec<Operand>,
    /// For both passes and the link.
    pub flags: Vec<OsString>,
    /// For the host pass and the link.
    pub host_flags: Vec<OsString>,
    pub device_flags: Vec<OsString>,
    /// The last `-O` flag.
    pub optimisation: Option<String>,
    pub optimises_device_code: bool,
    pub flushes_denormals: bool,
    pub architectures: Architectures,
    /// `--cuda-source`: every source with device code is CUDA, whatever its name and includes.
    pub is_all_cuda: bool,
    /// The driver was started as `nvcc`.
    pub is_nvcc: bool,
    /// `-ccbin`. clang compiles host code all the same, but build systems link with this.
    pub host_compiler: Option<PathBuf>,
    /// For the outputs that `-o` does not name.
    pub output_dir: PathBuf,
    pub code_object_ending: String,
    /// `-run`.
    pub runs_program: bool,
    pub program_arguments: Vec<OsString>,
    pub dependencies: Dependencies,
    pub relocatable: bool,
    pub emit_llvm: bool,
    pub links_runtime: bool,
    /// The host pass writes files that are named after the object.
    pub writes_side_files: bool,
    pub saved_temps: Option<SavedTemps>,
    pub verbose: bool,
}

impl Options {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Source(source) => Some(source),
            _ => None,
        })
    }

    pub fn linked_output(&self) -> PathBuf {
        let name = match self.goal {
            Goal::DeviceLink if self.is_nvcc => "a_dlink.o",
            Goal::StaticLibrary if self.is_nvcc => "a.a",
            _ => "a.out",
        };
        self.output.clone().unwrap_or_else(|| self.output_dir.join(name))
    }

    /// Catches a slip on the command line before anything is written.
    pub fn check_files(&self) -> Result<()> {
        let identity = |path: &Path| path.metadata().map(|metadata| (metadata.dev(), metadata.ino()));
        let output = self.output.as_deref().filter(|path| path.is_file()).and_then(|path| identity(path).ok());
        for operand in &self.operands {
            let (Operand::Source(Source { path, .. }) | Operand::File(path)) = operand else { continue };
            if path != Path::new("-") {
                let input = identity(path).with_context(|| format!("cannot read {}", path.display()))?;
                ensure!(!path.is_dir(), "{} is a folder", path.display());
                ensure!(Some(input) != output, "the output would overwrite the input {}", path.display());
            }
        }
        Ok(())
    }
}
