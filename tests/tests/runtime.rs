//! The runtime on machines that differ from the suite's: with no device, with a driver that fails, with two vendors.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use conformance::{Case, INTEL, POCL_BY_SOURCE, Run, cases};
use tempfile::TempDir;

fn case(name: &str) -> Result<std::sync::Arc<Case>> {
    cases()?.into_iter().find(|case| case.name == name).context("there is no such program")
}

#[test]
fn a_missing_device_or_a_failed_build_is_explained() -> Result<()> {
    let (square, nothing) = (case("samples/square")?, TempDir::new()?);
    let square = square.build.executable()?;

    let mut without_drivers = Command::new(square);
    without_drivers.env("OCL_ICD_VENDORS", nothing.path()).env_remove("OCL_ICD_FILENAMES");
    let outcome = without_drivers.refuses()?;
    outcome.says(["no OpenCL device was found", "pocl-opencl-icd", "hipGetDeviceProperties"])?;
    ensure!(outcome.stderr.matches("hipspv:").count() == 1, "it is said once:\n{}", outcome.stderr);

    INTEL.command(square).env("HIP_VISIBLE_DEVICES", "7").refuses()?.says(["HIP_VISIBLE_DEVICES=7", "0: "])?;
    INTEL.command(square).env("HIPSPV_DEVICE", "abacus").refuses()?.says(["HIPSPV_DEVICE=abacus", "0: "])?;

    let mut broken = POCL_BY_SOURCE.command(square);
    broken.env("POCL_EXTRA_BUILD_FLAGS", "-Dglobal=oops").env("HIPSPV_CACHE_SIZE", "0");
    broken.refuses()?.says(["cannot build kernel square", "oops", "no kernel image is available"])
}

#[test]
fn devices_of_two_vendors_work_together() -> Result<()> {
    const WITH_SYSTEM_TOO: &str = r#"cp "$OCL_ICD_VENDORS"/*.icd "$OCL_ICD_VENDORS"/../../system/vendors/*.icd . &&
        OCL_ICD_VENDORS=$PWD/ exec "$0""#;
    let (program, vendors) = (case("devices/two_devices")?, TempDir::new()?);
    for separate in ["0", "1"] {
        let mut command = INTEL.command("sh");
        command.args(["-c", WITH_SYSTEM_TOO]).arg(program.build.executable()?).current_dir(&vendors);
        command.envs([("HIPSPV_DEVICE", "0,1"), ("HIPSPV_LOG", "1"), ("HIPSPV_SEPARATE_STORAGE", separate)]);
        command.succeeds()?.says(["Intel", "Portable Computing Language", "PASS"])?;
    }
    Ok(())
}

#[test]
fn a_graph_is_fused_on_a_cpu_only_when_that_is_asked_for() -> Result<()> {
    let program = case("graphs/fused_nodes")?;
    let mut command = INTEL.command(program.build.executable()?);
    ensure!(!command.env("HIPSPV_LOG", "1").succeeds()?.stderr.contains("hipspv: fused"));
    let log = command.env("HIPSPV_FUSE", "1").succeeds()?.stderr;
    // The rows on each side of the kernel with a loop, before the update and after it.
    ensure!(["fused 31 launches", "fused 48 launches"].map(|row| log.matches(row).count()) == [2, 2], "{log}");
    Ok(())
}

#[test]
#[ignore = "takes minutes"]
fn a_million_operations_give_right_values_in_flat_memory() -> Result<()> {
    INTEL.command(case("streams/stress")?.build.executable()?).arg("1000000").succeeds()?.says(["PASS"])
}
