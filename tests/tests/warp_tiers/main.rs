//! Each kernel takes the cheapest tier that is right for it, and `hipspv inspect` says which and why.

use anyhow::{Result, ensure};
use conformance::{INTEL, Outcome, Project, Run, artifact};

const FORCED: [&str; 3] = ["native", "predicated", "state-machine"];

fn compiled() -> Result<Project> {
    let project = Project::new()?;
    project.write("kernels.hip", include_str!("kernels.hip"))?;
    project.cc("-O2 -c kernels.hip").succeeds()?;
    Ok(project)
}

fn inspect(project: &Project, kernel: &str, forced: &str, options: &[&str]) -> Result<Outcome> {
    let mut command = INTEL.command(artifact("hipspv"));
    command.args(["inspect", "--kernel", kernel]).args(options).arg(project.path("kernels.o"));
    command.env("HIPSPV_WARP_TIER", forced).succeeds()
}

#[test]
fn inspect_gives_the_tier_and_the_reason() -> Result<()> {
    let project = compiled()?;
    let cases = [
        ("others_scratch", "", "predicated tier: on a CPU"),
        ("early_return", "", "predicated tier: some threads may return before a barrier"),
        ("early_return", "state-machine", "state machine tier: it is forced"),
        ("warp_sums", "", "reductions and scans fused: 1"),
        ("many_sums", "", "reductions and scans fused: 50"),
        ("warp_sums", "native", "32 lanes, native tier: a sub-group can run each warp"),
        ("two_barriers", "native", "state machine tier: threads may wait for each other at different barriers"),
    ];
    cases.into_iter().try_for_each(|(kernel, forced, phrase)| inspect(&project, kernel, forced, &[])?.says([phrase]))
}

#[test]
fn kernels_that_need_no_help_get_none() -> Result<()> {
    let project = compiled()?;
    for kernel in ["uniform_barriers", "own_scratch"] {
        ensure!(!inspect(&project, kernel, "", &[])?.stdout.contains("tier"), "{kernel} takes a tier");
        let code = inspect(&project, kernel, "", &["--spirv"])?.stdout;
        for forced in FORCED {
            ensure!(inspect(&project, kernel, forced, &["--spirv"])?.stdout == code, "{forced} changes {kernel}");
        }
    }
    Ok(())
}
