//! What the libraries' build scripts share. Paths are from the library's folder, and results go to `OUT_DIR`.

mod kernels;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

pub use anyhow::Result;
use anyhow::{Context, ensure};
pub use kernels::kernels;

const INCLUDE: &str = "../../include";

pub fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").into()
}

/// Gives what it prints.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Makes it `libNAME.so`, which finds the runtime beside itself.
pub fn link(name: &str) -> Result<()> {
    let flags = format!("-Wl,-soname,lib{name}.so,--enable-new-dtags,-rpath,$ORIGIN,--no-as-needed");
    println!("cargo::rustc-cdylib-link-arg={flags}");
    link_against("libhipspv.so")
}

/// Makes it need another of our shared objects, after [`link`].
pub fn link_against(file: &str) -> Result<()> {
    // Cargo cannot build that first, and an empty library of its name leaves the same record.
    let empty = out_dir().join(file);
    run(Command::new("cc").args(["-shared", &format!("-Wl,-soname,{file}"), "-xc", "/dev/null", "-o"]).arg(&empty))?;
    println!("cargo::rustc-cdylib-link-arg={}", empty.display());
    Ok(())
}

/// Writes `bindings.rs`, with the types and constants that these headers themselves declare. A header is found in
/// `include/`, or in the library's folder. What they take from HIP's and CUDA's headers is for `hip_abi` to give.
pub fn bindings(headers: &[&str]) -> Result<()> {
    let includes = String::from_iter(headers.iter().map(|header| format!("#include <{header}>\n")));
    let builder = headers.iter().fold(bindgen::builder(), |it, header| it.allowlist_file(format!("(.*/)?{header}")));
    let bindings = builder
        .header_contents("all.h", &includes)
        .clang_args(["-I.", "-I", INCLUDE, "-I", &format!("{INCLUDE}/cuda")])
        .allowlist_recursively(false)
        .ignore_functions()
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
        .prepend_enum_name(false)
        .layout_tests(false)
        .generate()?;
    Ok(fs::write(out_dir().join("bindings.rs"), bindings.to_string())?)
}

/// Writes `unsupported.rs`, in which each function of `unsupported.txt` returns `status(its name)`. That file has
/// paragraphs of a reason, a colon, and names.
pub fn unsupported(status: impl Fn(&str) -> u32) -> Result<()> {
    println!("cargo::rerun-if-changed=unsupported.txt");
    let mut code = String::new();
    for paragraph in fs::read_to_string("unsupported.txt")?.split("\n\n") {
        for name in paragraph.rsplit_once(':').context("a paragraph lacks its reason")?.1.split_whitespace() {
            // C's caller cleans up, so a function may ignore all its arguments.
            writeln!(code, "#[unsafe(no_mangle)] extern \"C\" fn {name}() -> u32 {{ {} }}", status(name))?;
        }
    }
    Ok(fs::write(out_dir().join("unsupported.rs"), code)?)
}
