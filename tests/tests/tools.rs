//! The commands of hipspv.

use anyhow::Result;
use conformance::{Project, Run, SETTINGS, artifact};

#[test]
fn info_tells_each_drivers_route() -> Result<()> {
    for setting in SETTINGS {
        let route = if setting.takes_source()? { "OpenCL C source" } else { "SPIR-V" };
        setting.command(artifact("hipspv")).arg("info").succeeds()?.says(["Device 0", "fp64", route, "sm_75"])?;
    }
    Ok(())
}

#[test]
fn inspect_shows_an_objects_kernels_and_refuses_damage() -> Result<()> {
    let project = Project::new()?;
    let inspect = |arguments: &str| project.command(artifact("hipspv"), &format!("inspect --generic {arguments}"));
    project
        .write("warp.hip", "#include <hip/hip_runtime.h>\n__global__ void swap(int *p) { *p = __shfl_xor(*p, 1); }")?;
    project.cc("-c warp.hip").succeeds()?;
    inspect("warp.o").succeeds()?.says(["swap(int*)", "Built for   HIP", "32 lanes", "tier"])?;
    inspect("warp.o --spirv").succeeds()?.says(["OpEntryPoint Kernel"])?;
    inspect("warp.o --opencl-c --kernel swap").succeeds()?.says(["kernel", "barrier"])?;
    inspect("warp.o --ir").succeeds()?.says(["shuffle", "warp.hip\":"])?;
    inspect("warp.o --kernel other").refuses()?.says(["no kernel's name"])?;
    inspect("warp.hip").refuses()?.says(["not an object"])?;

    let object = project.read("warp.o")?;
    let code = object.windows(6).position(|bytes| bytes == b"HIPSPV").expect("the object has a bundle");
    project.write("cut.o", &object[..code + 100])?;
    inspect("cut.o").refuses()?.says(["cut.o", "truncated"])
}
