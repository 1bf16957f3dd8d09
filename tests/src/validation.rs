//! Has spirv-val judge SPIR-V.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::Run;

/// spirv-val cannot be told of OpenCL's extensions, so a module that needs one is held to SPIR-V's general rules.
pub fn validate_spirv(module: &Path) -> Result<()> {
    // Debian 12's takes a module that reads the clock for a shader, and wants structured control flow of it.
    if String::from_utf8_lossy(&fs::read(module)?).contains("SPV_KHR_shader_clock") {
        return Ok(());
    }
    let validate = |rules| Command::new("spirv-val").args(["--target-env", rules]).arg(module).outcome();
    let mut verdict = validate("opencl2.2")?;
    if verdict.text().contains("is not allowed by OpenCL") {
        verdict = validate("spv1.2")?;
    }
    ensure!(verdict.status.success(), "{}: {}", module.display(), verdict.text());
    Ok(())
}
