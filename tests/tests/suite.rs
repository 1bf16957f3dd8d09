//! Runs every program in every setting, has outside tools judge its SPIR-V, and checks what must not compile.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use conformance::{
    Build, CHECKED_SETTINGS, DRY_SETTINGS, Run, SETTINGS, Setting, Source, cases, hipspv, report_times, sources, timed,
    validate_spirv,
};
use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

/// Of the GPUs that Debian 12's ocloc knows, the one with double precision.
const INTEL_GPU: &str = "pvc";

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

/// The build's kernels as a GPU's driver would get them.
fn spirv_modules(build: &Build, dir: &TempDir) -> Result<Vec<PathBuf>> {
    hipspv().args(["inspect", "--generic", "--save"]).arg(dir.path()).arg(build.executable()?).succeeds()?;
    fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect()
}

fn validate(build: &Build) -> Result<()> {
    let dir = TempDir::new()?;
    spirv_modules(build, &dir)?.iter().try_for_each(|module| validate_spirv(module))
}

fn build_for_intel_gpu(build: &Build) -> Result<()> {
    let dir = TempDir::new()?;
    for module in spirv_modules(build, &dir)? {
        let mut ocloc = Setting::named("neo").command("ocloc");
        ocloc.args(["compile", "-spirv_input", "-device", INTEL_GPU, "-file"]);
        ocloc.arg(module).current_dir(&dir).succeeds()?;
    }
    Ok(())
}

fn is_refused(source: &Source) -> Result<()> {
    let dir = TempDir::new()?;
    source.compile(&dir.path().join("program")).refuses()?.says(source.directives("EXPECT"))?;
    ensure!(fs::read_dir(&dir)?.next().is_none(), "an output file was left");
    Ok(())
}

fn main() -> Result<ExitCode> {
    let cases = cases()?;
    let mut trials = Vec::new();
    for setting in SETTINGS.into_iter().chain(DRY_SETTINGS).chain(CHECKED_SETTINGS) {
        for case in cases.iter().filter(|case| case.runs_on(setting)).cloned() {
            let (name, is_slow) = (format!("{}::{}", setting.name, case.name), case.is_slow_on(setting));
            trials.push(trial(name, move || case.run(setting)).with_ignored_flag(is_slow));
        }
    }
    for case in cases.iter().filter(|case| case.variables.is_empty()) {
        let judge = |tool: &str, test: fn(&Build) -> Result<()>| {
            let (name, build) = (format!("{tool}::{}", case.build.name), case.build.clone());
            trial(name.clone(), move || build.executable().and_then(|_| timed(name, || test(&build))))
        };
        trials.push(judge("spirv-val", validate));
        trials.push(judge("ocloc", build_for_intel_gpu).with_ignored_flag(true));
    }
    for source in sources("tests/refused")? {
        trials.push(trial(format!("refused::{}", source.name), move || is_refused(&source)));
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    report_times();
    Ok(conclusion.exit_code())
}
