//! What `hipspv-cc` and `hipspv` share: where the toolchain's files and clang are.
//!
//! Only `hipspv-cc` uses LLVM, so `hipspv` also runs on machines that have none.

mod clang;
mod embedded;
pub mod hipify;
pub mod identity;
mod installation;
pub mod libraries;

use std::env;
use std::path::PathBuf;

pub use clang::find_clang;
pub use installation::Installation;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The one architecture that we compile for, under clang's name.
pub const OFFLOAD_ARCH: &str = "amdgcnspirv";

/// Defined in every compilation, and by build systems for other compilers.
pub const PLATFORM_MACROS: [&str; 2] = ["-D__HIP_PLATFORM_AMD__=1", "-D__HIPSPV__=1"];

/// The level of HIP that the headers declare, as MAJOR.MINOR.PATCH.
pub fn hip_version() -> String {
    let header = include_str!("../../include/hip/hip_version.h");
    let field = |name| header.lines().find_map(|line| line.strip_prefix("#define HIP_VERSION_")?.strip_prefix(name));
    ["MAJOR ", "MINOR ", "PATCH "].map(|name| field(name).expect("the header defines it").trim()).join(".")
}

/// The release of CUDA that the headers stand for, as major and minor.
pub fn cuda_version() -> (u32, u32) {
    let header = include_str!("../../include/cuda/detail/dialect.h");
    let number = header.lines().find_map(|line| line.strip_prefix("#define __HIPSPV_CUDA_VERSION__ ")?.parse().ok());
    let number: u32 = number.expect("the header defines it");
    (number / 1000, number % 1000 / 10)
}

/// The name that the program was started under. Installed trees link ROCm's names to ours.
pub fn invoked_name() -> String {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
