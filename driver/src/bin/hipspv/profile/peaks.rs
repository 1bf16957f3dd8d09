//! Measures each device's peak rates, with a HIP program that is built for the purpose.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// In operations or bytes a second.
pub struct Peaks {
    pub device: String,
    pub single: f64,
    pub double: f64,
    pub bandwidth: f64,
}

/// By ordinal.
pub fn measure() -> Result<Vec<Peaks>> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let [source, program] = ["peaks.hip", "peaks"].map(|name| folder.path().join(name));
    fs::write(&source, include_str!("peaks.hip"))?;
    let compiler = std::env::current_exe()?.with_file_name("hipspv-cc");
    let built = Command::new(&compiler).arg(source).arg("-o").arg(&program).status();
    ensure!(built.with_context(|| format!("cannot run {}", compiler.display()))?.success(), "the build failed");
    let output = Command::new(program).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the measurement ended with {}", output.status);
    let parse = |line: &str| {
        let mut words = line.splitn(4, ' ');
        let [single, double, bandwidth] = [(); 3].map(|()| words.next()?.parse().ok());
        Some(Peaks { single: single?, double: double?, bandwidth: bandwidth?, device: words.next()?.into() })
    };
    String::from_utf8_lossy(&output.stdout).lines().map(parse).collect::<Option<_>>().context("its output is garbled")
}
