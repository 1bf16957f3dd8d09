//! `HIPSPV_SAVE_KERNELS=DIR` keeps what drivers are given, with all that was built in for a launch.

use std::fs;
use std::hash::BuildHasher;
use std::path::PathBuf;

use kernel_ir::Module;
use rustc_hash::FxBuildHasher;

use crate::Code;

const VARIABLE: &str = "HIPSPV_SAVE_KERNELS";

/// If so, no cache may stand in for `fit`.
pub fn saves_kernels() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

pub fn save_if_asked(module: &Module, code: &Code) {
    let Some(folder) = std::env::var_os(VARIABLE).map(PathBuf::from) else { return };
    let stem = folder.join(format!("{}-{:08x}", module.kernel().name, FxBuildHasher.hash_one(code) as u32));
    let (extension, bytes) = match code {
        Code::Spirv(words) => ("spv", words.iter().flat_map(|word| word.to_le_bytes()).collect()),
        Code::Source(text) => ("cl", text.clone().into_bytes()),
    };
    let saved = fs::create_dir_all(&folder)
        .and_then(|()| fs::write(stem.with_extension(extension), bytes))
        .and_then(|()| fs::write(stem.with_extension("txt"), module.to_string()));
    if let Err(error) = saved {
        eprintln!("hipspv: cannot save a kernel in {}: {error}", folder.display());
    }
}
