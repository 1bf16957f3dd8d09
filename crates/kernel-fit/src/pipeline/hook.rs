//! What happens around each pass, as the environment asks: see docs/architecture.md.

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

use kernel_ir::{Module, verify};
use opencl_devices::{complain, settings};
use rustc_hash::FxBuildHasher;

use super::{Kind, PASSES, Pass, Unit};
use crate::{Code, Error};

pub static HOOK: LazyLock<Hook> = LazyLock::new(Hook::from_environment);

#[derive(Default)]
pub struct Hook {
    pub(super) verifies: bool,
    pub(super) times: bool,
    /// A pass's name, or `all`.
    pub(super) dumped: Option<String>,
    pub(super) skipped: Vec<&'static str>,
    /// Where what drivers are given is kept.
    pub(super) folder: Option<PathBuf>,
}

/// Stands for all the passes that only add speed.
const OPTIMISATIONS: &str = "optimisations";

impl Hook {
    pub(super) fn from_environment() -> Self {
        let names = Vec::from_iter(PASSES.iter().map(Pass::name).chain([OPTIMISATIONS]).map(|name| (name, name)));
        Self {
            verifies: settings::switch("HIPSPV_STRICT"),
            times: settings::switch("HIPSPV_TIME_PASSES"),
            dumped: env::var("HIPSPV_DUMP").ok(),
            skipped: settings::list("HIPSPV_SKIP_PASSES", &names),
            folder: env::var_os("HIPSPV_SAVE_KERNELS").map(PathBuf::from),
        }
    }

    /// Whether a run of the passes is the same as its result, which a cache may then keep.
    pub fn is_transparent(&self) -> bool {
        !self.times && self.dumped.is_none() && self.skipped.is_empty() && self.folder.is_none()
    }

    pub(super) fn around(&self, pass: &Pass, unit: &mut Unit) -> Result<(), Error> {
        let (name, is_optional) = (pass.name(), matches!(pass.kind, Kind::Optimisation(_)));
        if self.skipped.contains(&name) || is_optional && self.skipped.contains(&OPTIMISATIONS) {
            return Ok(());
        }
        let started = Instant::now();
        pass.run(unit)?;
        if self.times {
            complain!("{name} took {:.0?} for {}", started.elapsed(), unit.kernel.name);
        }
        if self.dumped.as_deref().is_some_and(|wanted| wanted == name || wanted == "all") {
            eprintln!("; after {name}\n{}", unit.module);
        }
        if self.verifies {
            verify::check(&unit.module).map_err(|fault| Error::Internal(format!("after pass {name}, {fault}")))?;
        }
        Ok(())
    }

    pub fn finished(&self, module: &Module, code: &Code) {
        let Some(folder) = &self.folder else { return };
        let stem = folder.join(format!("{}-{:08x}", module.kernel().name, FxBuildHasher.hash_one(code) as u32));
        let (extension, bytes) = match code {
            Code::Spirv(words) => ("spv", words.iter().flat_map(|word| word.to_le_bytes()).collect()),
            Code::Source(text) => ("cl", text.clone().into_bytes()),
        };
        let saved = fs::create_dir_all(folder)
            .and_then(|()| fs::write(stem.with_extension(extension), bytes))
            .and_then(|()| fs::write(stem.with_extension("txt"), module.to_string()));
        if let Err(error) = saved {
            complain!("cannot save a kernel in {}: {error}", folder.display());
        }
    }
}
