//! Has spirv-val judge SPIR-V.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::Run;

/// spirv-val cannot be told of OpenCL's extensions, so a module that needs one is held to SPIR-V's general rules.
pub fn validate_spirv(module: &Path) -> Result<()> {
    // Debian 12's takes a module that reads the clock for a shader, and wants structured control flow of it. It is older
    // than the modes of floats that zink is given.
    let text = String::from_utf8_lossy(&fs::read(module)?).into_owned();
    if text.contains("SPV_KHR_shader_clock") || text.contains("SPV_KHR_float_controls2") {
        return Ok(());
    }
    let validate = |rules| Command::new("spirv-val").args(["--target-env", rules]).arg(module).outcome();
    let mut verdict = validate("opencl2.2")?;
    if ["is not allowed by OpenCL", "Invalid SPIR-V binary version"].iter().any(|it| verdict.text().contains(it)) {
        verdict = validate("spv1.3")?;
    }
    ensure!(verdict.status.success(), "{}: {}", module.display(), verdict.text());
    Ok(())
}
