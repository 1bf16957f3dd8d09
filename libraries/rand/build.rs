use std::process::Command;
use std::{env, fs};

use library_build::{Result, out_dir, run};
use sobol::params::JoeKuoD6;

/// cuRAND has no status for "not supported". This is its nearest, `CURAND_STATUS_ARCH_MISMATCH`.
const NOT_SUPPORTED: u32 = 204;

fn main() -> Result<()> {
    library_build::link("hiprand")?;
    library_build::kernels()?;
    library_build::bindings(&[
        "kernels/work.h",
        "hiprand/detail/discrete_table.h",
        "hiprand/hiprand.h",
        "hiprand/hiprand_version.h",
        "curand.h",
    ])?;
    library_build::unsupported(|_| NOT_SUPPORTED)?;
    host_kernels()?;
    direction_numbers()
}

/// Host generators run the kernels' own code, so the two cannot drift apart.
fn host_kernels() -> Result<()> {
    println!("cargo::rerun-if-changed=../../include/hiprand/detail");
    if env::var_os("CLIPPY_ARGS").is_some() {
        return Ok(());
    }
    let object = out_dir().join("host.o");
    let mut clang = Command::new("clang++-22");
    clang.args(["-std=c++20", "-O2", "-Wall", "-Werror", "-fPIC", "-fno-exceptions", "-ffp-contract=off"]);
    run(clang.args(["-isystem", "../../include", "-c", "kernels/host.cpp", "-o"]).arg(&object))?;
    println!("cargo::rustc-cdylib-link-arg={}\ncargo::rustc-cdylib-link-arg=-lm", object.display());
    Ok(())
}

/// For each dimension but the first: the polynomial's degree, its inner coefficients, and that many initial numbers.
fn direction_numbers() -> Result<()> {
    let dimensions = JoeKuoD6::extended().dim_params;
    let words = dimensions.into_iter().flat_map(|it| [it.m.len() as u32, it.a].into_iter().chain(it.m));
    Ok(fs::write(out_dir().join("direction_numbers"), Vec::from_iter(words.flat_map(u32::to_le_bytes)))?)
}
