use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::embedded;

/// Where the headers and the runtime are, found from the running program, so that a tree can be moved.
pub struct Installation {
    pub root: PathBuf,
    pub lib: PathBuf,
}

impl Installation {
    pub fn locate() -> Result<Self> {
        let program = env::current_exe().context("cannot tell where this program lies")?;
        if let Some(root) = embedded::unpack(&program)? {
            return Ok(Self::at(&root));
        }
        let bin = program.parent().context("this program lies in no folder")?;
        let installed = bin.parent().map(Self::at);
        // In a checkout, cargo leaves the runtime beside the programs.
        let checkouts = [bin.ancestors().nth(2), Path::new(env!("CARGO_MANIFEST_DIR")).parent()];
        let built = checkouts.into_iter().flatten().map(|root| Self { root: root.into(), lib: bin.into() });
        installed.into_iter().chain(built).find(Self::has_headers).with_context(|| {
            format!("HIP's headers are not in {}/../include: install hipspv with `make install`", bin.display())
        })
    }

    fn at(root: &Path) -> Self {
        Self { root: root.into(), lib: root.join("lib") }
    }

    fn has_headers(&self) -> bool {
        self.include().join("hip/detail/primitives.h").is_file()
    }

    /// Has clang take nvcc's dialect.
    pub fn clang_plugin(&self) -> PathBuf {
        self.lib.join("libhipspv_clang.so")
    }

    pub fn include(&self) -> PathBuf {
        self.root.join("include")
    }
}
