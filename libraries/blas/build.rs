//! Builds the kernels, and writes an entry point for each routine that `include/hipblas-common/detail/` declares.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    library_build::link("hipblas")?;
    library_build::kernels()?;
    library_build::bindings(&[
        "kernels/arguments.h",
        "hipblas-common/hipblas-common.h",
        "hipblas/hipblas.h",
        "hipblaslt/hipblaslt.h",
        "rocblas/rocblas.h",
        "cublas_api.h",
        "cublasLt.h",
    ])?;
    // HIPBLAS_STATUS_NOT_SUPPORTED and CUBLAS_STATUS_NOT_SUPPORTED
    library_build::unsupported(|name| if name.starts_with("hip") { 7 } else { 15 })?;

    let listing = "-D__HIPSPV_BLAS_DECLARE(symbol,routine,type,form,parameters)=@ symbol routine type form parameters;";
    let flags = ["-xc", "-E", "-P", "-I../../include", "-I../../include/cuda", listing, "api.h"];
    let mut code = String::new();
    for declaration in library_build::run(Command::new("clang++-22").args(flags))?.split('@').skip(1) {
        code += &entry_point(declaration).with_context(|| format!("cannot read {declaration}"))?;
    }
    Ok(fs::write(library_build::out_dir().join("entry_points.rs"), code)?)
}

/// It stores each parameter in the field of `Arguments` that has its name, and calls the routine.
fn entry_point(declaration: &str) -> Option<String> {
    let (head, rest) = declaration.split_once('(')?;
    let [symbol, routine, element, form] = Vec::from_iter(head.split_whitespace())[..] else { return None };
    let (mut parameters, mut body) = (String::new(), String::new());
    for parameter in rest.split_once(')')?.0.split(',') {
        let name = parameter.trim().trim_end_matches("[]").rsplit([' ', '*']).next()?;
        let is_address = parameter.contains('*') || name == "handle";
        let is_wide = ["int64_t", "long long", "size_t"].iter().any(|it| parameter.contains(it));
        let (kind, widening) = match (is_address, is_wide) {
            (true, _) => ("usize", ""),
            (_, true) => ("i64", ""),
            _ => ("i32", " as i64"),
        };
        write!(parameters, "{name}: {kind}, ").ok()?;
        write!(body, "all.{} = {name}{widening}; ", field(name, parameter.contains('*'))).ok()?;
    }
    let vendor = ["Hip", "Roc"].into_iter().find(|it| symbol.starts_with(&it.to_lowercase())).unwrap_or("Cuda");
    let flavour = format!("Vendor::{vendor}, {element}, Form::{form}, {}", symbol.ends_with("_64"));
    Some(format!(
        "#[unsafe(no_mangle)] extern \"C\" fn {symbol}({parameters}) -> u32 {{ \
         let mut all = Arguments::default(); {body}enter(routines::{routine}, {flavour}, &all) }}\n"
    ))
}

fn field(name: &str, is_pointer: bool) -> String {
    if is_pointer {
        format!("{name}.address")
    } else if let Some(operand) = name.strip_prefix("ld").or(name.strip_prefix("inc")) {
        format!("{operand}.step")
    } else if let Some(operand) = name.strip_prefix("stride_") {
        format!("{operand}.stride")
    } else if let Some(operand) = name.strip_suffix("_type").filter(|&it| it != "compute") {
        format!("{operand}.data_type")
    } else {
        name.into()
    }
}
