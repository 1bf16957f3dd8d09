//! Compiles the plug-in as one unit, since nearly all of the time goes to clang's headers.

use std::env;
use std::path::PathBuf;
use std::process::Command;

const ADVICE: &str = "install the packages clang-22, llvm-22-dev and libclang-22-dev";

fn main() {
    println!("cargo::rerun-if-changed=src");
    // clippy links nothing.
    if env::var_os("CLIPPY_ARGS").is_some() {
        return;
    }
    let headers = Command::new("llvm-config-22").arg("--includedir").output().expect(ADVICE).stdout;
    let object = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("plugin.o");
    let mut clang = Command::new("clang++-22");
    clang.args(["-std=c++17", "-O1", "-DNDEBUG", "-fPIC", "-fno-rtti", "-fno-exceptions"]);
    clang.arg("-isystem").arg(String::from_utf8_lossy(&headers).trim()).args(["-c", "src/plugin.cpp", "-o"]);
    assert!(clang.arg(&object).status().expect(ADVICE).success(), "the plug-in did not compile: {ADVICE}");
    // clang's and LLVM's symbols stay undefined, and come from the clang that loads it.
    println!("cargo::rustc-cdylib-link-arg={}", object.display());
    println!("cargo::rustc-cdylib-link-arg=-lstdc++");
}
