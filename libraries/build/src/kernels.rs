//! A library's kernels are built with it, so a machine that runs it needs no compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, anyhow};
use spirv_lower::{DEVICE_FLAGS, Options};

use crate::{INCLUDE, out_dir, run};

/// Compiles each `kernels/NAME.hip` to the code object `NAME.co`, for warps of 32.
pub fn kernels() -> Result<()> {
    println!("cargo::rerun-if-changed=kernels");
    for entry in fs::read_dir("kernels")? {
        let source = entry?.path();
        if source.extension().is_some_and(|it| it == "hip") {
            let object = out_dir().join(source.strip_prefix("kernels")?).with_extension("co");
            // clippy links nothing.
            if env::var_os("CLIPPY_ARGS").is_some() { fs::write(object, [])? } else { update(&source, &object)? }
        }
    }
    Ok(())
}

fn update(source: &Path, object: &Path) -> Result<()> {
    let (bitcode, rule) = (object.with_extension("bc"), object.with_extension("d"));
    let time = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let is_older = |input: PathBuf| time(&input).is_some_and(|changed| Some(changed) < time(object));
    if !inputs(&rule).into_iter().chain([source.into(), env::current_exe()?]).all(is_older) {
        let mut clang = Command::new("clang++-22");
        clang.args(["-x", "hip", "-std=c++20", "-O3", "-Wall", "-Werror", "--hip-version=7.0", "-isystem", INCLUDE]);
        clang.args(["-D__HIP_PLATFORM_AMD__", "-D__HIPSPV__", "-D__HIPSPV_WARP_SIZE__=32", "-U__AMDGCN__"]);
        // clang's driver ignores -MD in a device pass.
        let dependencies = ["-MT", "object", "-sys-header-deps", "-dependency-file"];
        clang.args(DEVICE_FLAGS).args(dependencies.iter().flat_map(|word| ["-Xclang", word])).arg("-Xclang").arg(&rule);
        run(clang.args(["-include", "hip/detail/prelude.h", "-c"]).arg(source).arg("-o").arg(&bitcode))?;
        let options = Options { warp_size: 32, capability: None, optimise: true };
        let bundle = spirv_lower::lower(&[&fs::read(bitcode)?], &options);
        fs::write(object, bundle.map_err(|error| anyhow!("{}: {error}", source.display()))?)?;
    }
    inputs(&rule)
        .iter()
        .filter(|it| it.is_relative())
        .for_each(|it| println!("cargo::rerun-if-changed={}", it.display()));
    Ok(())
}

/// Those of a rule for make. Ours are relative, so their paths hold no spaces.
fn inputs(rule: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(rule).unwrap_or_default();
    rule.split_whitespace().skip(1).filter(|&word| word != "\\").map(PathBuf::from).collect()
}
