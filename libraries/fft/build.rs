use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use library_build::{out_dir, run};
use walkdir::WalkDir;

/// `HIPFFT_NOT_SUPPORTED`, and cuFFT's.
const NOT_SUPPORTED: u32 = 16;

fn main() -> Result<()> {
    library_build::link("hipfft")?;
    library_build::link_against("libhiprtc.so")?;
    library_build::kernels()?;
    library_build::bindings(&["kernels/arguments.h", "shim/shim.h", "hipfft/hipfft.h", "hipfft/hipfft-version.h"])?;
    library_build::unsupported(|_| NOT_SUPPORTED)?;
    digest_compiler()?;
    // clippy links nothing.
    if env::var_os("CLIPPY_ARGS").is_some() { Ok(()) } else { compile_shim() }
}

fn compile_shim() -> Result<()> {
    println!("cargo::rerun-if-changed=shim\ncargo::rerun-if-changed=../../scripts/install-vkfft");
    println!("cargo::rerun-if-env-changed=HIPSPV_VKFFT_DIR");
    let (vkfft, object) = (run(&mut Command::new("../../scripts/install-vkfft"))?, out_dir().join("shim.o"));
    let mut clang = Command::new("clang++-22");
    // VkFFT prints source text, which takes no time beside compiling that. To optimise it would take minutes.
    clang.args(["-std=c++17", "-O0", "-Wall", "-Werror", "-fPIC", "-fvisibility=hidden", "-fno-exceptions"]);
    clang.args(["-I../../include", "-I../../include/cuda", "-isystem", &format!("{}/vkFFT", vkfft.trim_end())]);
    run(clang.args(["-c", "shim/shim.cpp", "-o"]).arg(&object))?;
    println!("cargo::rustc-cdylib-link-arg={}\ncargo::rustc-cdylib-link-arg=-lm", object.display());
    Ok(())
}

/// The cache must not give out what another version of the compiler made, and there may be no compiler to ask.
fn digest_compiler() -> Result<()> {
    const SOURCES: [&str; 6] = [
        "crates/formats/src/bundle",
        "crates/kernel-emit/src",
        "crates/kernel-ir/src",
        "include/hip/detail",
        "spirv-lower/device-library",
        "spirv-lower/src",
    ];
    let mut digest = DefaultHasher::new();
    for folder in SOURCES.map(|it| format!("../../{it}")) {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut digest);
            }
        }
    }
    println!("cargo::rustc-env=COMPILER_DIGEST={:x}", digest.finish());
    Ok(())
}
