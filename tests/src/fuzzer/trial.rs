//! Builds and runs batches of kernels, and shrinks one that fails.

use std::process::Command;

use crate::{Run, checkout, hipspv_cc};
use anyhow::{Result, bail};

use crate::fuzzer::kernel::{Kernel, program};

/// Kernels in one program, which share the cost of parsing the headers.
const BATCH: usize = 50;

/// One way to build and run.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    /// As scripts/with-driver names it.
    pub driver: &'a str,
    pub level: &'a str,
    /// Through OpenCL C, even if the driver takes SPIR-V.
    pub as_source: bool,
    /// As CUDA, whose shifts differ from HIP's.
    pub as_cuda: bool,
}

#[derive(PartialEq)]
enum Failure {
    /// clang refused it, as it does when pruning took a label away.
    Invalid,
    Compiling,
    Running,
}

/// Checks the kernels of these seeds; batches take the trials in turn. An error holds a reduced test program.
pub fn check(seeds: &[u64], trials: &[Trial]) -> Result<()> {
    let size = seeds.len().div_ceil(trials.len()).clamp(1, BATCH);
    for (batch, trial) in seeds.chunks(size).zip(trials.iter().cycle()) {
        let (first, kernels) = (batch[0], Vec::from_iter(batch.iter().copied().map(Kernel::generate)));
        let Some((_, batch_output)) = trial.failure(&kernels)? else { continue };
        for kernel in kernels {
            if let Some((failure, output)) = trial.failure(std::slice::from_ref(&kernel))? {
                let (seed, reduced) = (kernel.seed, trial.reduce(kernel, &failure)?);
                bail!("seed {seed} fails with {trial:?}:\n{output}\nReduced:\n{}", trial.program(&[reduced]));
            }
        }
        bail!(
            "the batch from seed {first} fails with {trial:?}, though none of its kernels does alone:\n{batch_output}"
        );
    }
    Ok(())
}

impl Trial<'_> {
    /// The first header of a `.cu` file decides its language.
    fn program(&self, kernels: &[Kernel]) -> String {
        String::from(if self.as_cuda { "#include <cuda_runtime.h>\n" } else { "" }) + &program(kernels)
    }

    fn failure(&self, kernels: &[Kernel]) -> Result<Option<(Failure, String)>> {
        let folder = tempfile::tempdir()?;
        let (source, executable) = (folder.path().join("fuzz.cu"), folder.path().join("fuzz"));
        std::fs::write(&source, self.program(kernels))?;
        // The host's answer is the reference, so it gains nothing from optimisation.
        let flags = [self.level, "-Xarch_host", "-O0", "-ffp-contract=off", "-fno-strict-aliasing", "-w", "-o"];
        let built = hipspv_cc().args(flags).arg(&executable).arg(&source).outcome()?;
        if !built.status.success() {
            let failure = if built.stderr.contains(" generated") { Failure::Invalid } else { Failure::Compiling };
            return Ok(Some((failure, built.text())));
        }
        let mut run = Command::new(checkout().join("scripts/with-driver"));
        run.arg(self.driver).arg(&executable).env("HIPSPV_TIME_LIMIT", "300");
        let ran = run.envs(self.as_source.then_some(("HIPSPV_ROUTE", "source"))).outcome()?;
        Ok((!ran.status.success()).then(|| (Failure::Running, format!("{}\n{}", ran.status, ran.text()))))
    }

    /// Drops each statement without which the kernel still fails in the same way.
    fn reduce(&self, mut kernel: Kernel, failure: &Failure) -> Result<Kernel> {
        let mut number = 0;
        while let Some(smaller) = kernel.without(number).filter(|_| *failure != Failure::Invalid) {
            match self.failure(std::slice::from_ref(&smaller))? {
                Some((found, _)) if found == *failure => kernel = smaller,
                _ => number += 1,
            }
        }
        Ok(kernel)
    }

    /// Both levels on both routes, in both languages. Mesa gets OpenCL C only when asked, and has faults there.
    pub fn all_on(driver: &str) -> [Trial<'_>; 8] {
        let is_mesa = ["mesa", "zink"].contains(&driver);
        std::array::from_fn(|index| {
            let (level, as_source) = [("-O3", false), ("-O0", true), ("-O3", true), ("-O0", false)][index % 4];
            Trial { driver, level, as_source: as_source && !is_mesa, as_cuda: (index + index / 4) % 2 == 1 }
        })
    }
}
