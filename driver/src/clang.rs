use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// Bitcode is only read by the LLVM that wrote it, or a later one.
const CLANG: &str = "clang-22";

pub fn find_clang() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("HIPSPV_CLANG").map(PathBuf::from) {
        ensure!(
            chosen.is_file(),
            "HIPSPV_CLANG names {}, which is missing: install the package {CLANG}",
            chosen.display()
        );
        return Ok(chosen);
    }
    let path = env::var_os("PATH").unwrap_or_default();
    // A build with an LLVM that is not the system's names that one's clang.
    let own = option_env!("HIPSPV_DEFAULT_CLANG").map(PathBuf::from);
    let mut candidates = own.into_iter().chain(env::split_paths(&path).map(|dir| dir.join(CLANG)));
    candidates.find(|program| program.is_file()).with_context(|| {
        format!("{CLANG} is not on the PATH: install the package {CLANG} (apt install {CLANG}), or set HIPSPV_CLANG")
    })
}
