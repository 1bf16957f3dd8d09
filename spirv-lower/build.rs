//! Compiles device-library/ to one optimised bitcode file, which the crate embeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

include!("src/device_flags.rs");

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the workspace");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("device-library");
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut sources: Vec<PathBuf> =
        fs::read_dir(&folder).expect("device-library/").flatten().map(|it| it.path()).collect();
    sources.retain(|path| path.extension().is_some_and(|it| it == "hip"));
    sources.sort();
    let modules = sources.iter().map(|source| compile(source, &root.join("include"), &out));
    let linked = out.join("linked.bc");
    run(Command::new("llvm-link-22").args(modules).arg("-o").arg(&linked));
    // Tidied once here, so that no compile pays for it. What to inline is decided later, with the callers in view.
    let passes = "-passes=cgscc(inline<only-mandatory>,function(sroa,early-cse,simplifycfg)),globaldce";
    run(Command::new("opt-22").args(["-strip-debug", passes]).arg(&linked).arg("-o").arg(out.join("library.bc")));
}

fn compile(source: &Path, include: &Path, out: &Path) -> PathBuf {
    let module = out.join(source.file_name().expect("a file")).with_extension("bc");
    let dependencies = module.with_extension("d");
    // clang's driver ignores -MD in a device pass.
    run(Command::new("clang++-22")
        .args(["-x", "hip", "-std=c++20", "-O2", "-Wall", "-Werror", "-D__HIP_PLATFORM_AMD__", "-D__HIPSPV__"])
        .args(DEVICE_FLAGS)
        .args(["-c", "-Xclang", "-MT", "-Xclang", "module", "-Xclang", "-dependency-file", "-Xclang"])
        .args([&dependencies, Path::new("-I"), include, source, Path::new("-o"), &module]));
    let rule = fs::read_to_string(dependencies).expect("clang wrote the dependencies");
    for path in rule.replace("\\ ", "\0").split_whitespace().filter(|word| word.ends_with(".h")) {
        println!("cargo::rerun-if-changed={}", path.replace('\0', " "));
    }
    module
}

fn run(command: &mut Command) {
    let program = command.get_program().display().to_string();
    let status = command.status().unwrap_or_else(|error| {
        panic!("cannot run {program} ({error}): install the packages clang-22 and llvm-22-dev")
    });
    assert!(status.success(), "{program} failed");
}
