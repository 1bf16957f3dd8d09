//! The drivers of Intel's and AMD's GPUs, which run no kernel here. Their machine code shows what a kernel would do.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use conformance::{Project, Run, Setting, artifact};

const RADEONS: [&str; 3] = ["radeonsi", "radeonsi:gfx1201", "radeonsi:vega20"];
const INTELS: [&str; 2] = ["neo", "neo:tgllp"];

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::new().unwrap();
    project.cc("gpu_kernels.hip -o kernels").succeeds().unwrap();
    project
});

fn run(driver: &str, arguments: &str) -> Command {
    let mut command = Setting::named(driver).command(PROJECT.path("kernels"));
    command.args(arguments.split(' ')).env("HIPSPV_CACHE_SIZE", "0").env("MESA_SHADER_CACHE_DISABLE", "true");
    command
}

/// One instruction in each line, and the compiler's figures.
fn machine_code(driver: &str, kernel: &str, without_quirks: &str) -> Result<String> {
    let (mut command, dump) = (run(driver, kernel), tempfile::tempdir()?);
    command.env("HIPSPV_WITHOUT_QUIRKS", without_quirks).env("AMD_DEBUG", "cs,asm,stats");
    let outcome = command.env("IGC_ShaderDumpEnable", "1").env("IGC_DumpToCustomDir", dump.path()).succeeds()?;
    outcome.says(["hipSuccess"])?;
    if RADEONS.contains(&driver) {
        return Ok(outcome.stderr);
    }
    let files = fs::read_dir(&dump)?.flatten().map(|entry| entry.path());
    let mut listings = files.filter(|path| path.extension().is_some_and(|it| it == "asm")).flat_map(fs::read_to_string);
    listings.find(|text| text.starts_with("//.kernel hip0")).context("the compiler wrote no listing")
}

fn lines_with<'c>(code: &'c str, text: &str) -> Vec<&'c str> {
    code.lines().filter(|line| line.contains(text)).collect()
}

#[test]
fn radeons_wait_for_a_flag_and_then_pass_their_caches_by() -> Result<()> {
    for driver in RADEONS {
        let is_coherent =
            |load: &&str| load.contains(" glc") || load.contains("SCOPE_DEV") || load.contains("SCOPE_SYS");
        let coherent_loads = |code: &str| lines_with(code, "global_load").into_iter().filter(is_coherent).count();
        let code = machine_code(driver, "wait", "")?;
        assert!(code.contains("s_cbranch") && coherent_loads(&code) == 2, "{driver}: {code}");
        assert!(!machine_code(driver, "wait", "hoisted-polls")?.contains("s_cbranch"), "{driver}");
        assert_eq!(coherent_loads(&machine_code(driver, "wait", "stale-caches")?), 1, "{driver}");
    }
    Ok(())
}

#[test]
fn radeons_get_short_code_for_plain_kernels() -> Result<()> {
    for driver in RADEONS {
        for kernel in ["plain", "divide", "warps"] {
            let code = machine_code(driver, kernel, "")?;
            assert!(code.contains("Scratch: 0 ") && code.contains("LDS: 0 "), "{driver}: {code}");
            assert!((1..60).contains(&lines_with(&code, "\tv_").len()), "{driver}: {code}");
            assert!(!code.contains("v_rcp_iflag") && !code.contains("s_barrier"), "{driver}: {code}");
        }
    }
    Ok(())
}

#[test]
fn intels_gpus_wait_by_an_atomic() -> Result<()> {
    for driver in INTELS {
        let code = machine_code(driver, "wait", "")?;
        assert!(
            code.contains("a64 atomic") && ["goto.b", "while", "jmpi"].iter().any(|it| code.contains(it)),
            "{code}"
        );
        assert!(!machine_code(driver, "wait", "cached-volatiles")?.contains("a64 atomic"), "{driver}");
    }
    Ok(())
}

#[test]
fn intels_gpus_use_whole_addresses_beside_an_unknown_pointer() -> Result<()> {
    for driver in INTELS {
        let code = machine_code(driver, "stray", "")?;
        assert!(code.contains("a64 dword") && !code.contains("surface"), "{driver}: {code}");
        assert!(machine_code(driver, "stray", "narrow-offsets")?.contains("surface"), "{driver}");
    }
    Ok(())
}

#[test]
fn intels_gpus_get_short_code_for_plain_kernels() -> Result<()> {
    for driver in INTELS {
        for kernel in ["plain", "warps"] {
            let code = machine_code(driver, kernel, "")?;
            assert!(
                !code.contains("//.spill") && !code.contains("math.") && !code.contains("sync.bar"),
                "{driver}: {code}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_large_allocation_is_given_or_its_limit_is_named() -> Result<()> {
    run("neo", "allocate 5120").succeeds()?.says(["hipSuccess"])?;
    run("radeonsi", "allocate 2047").succeeds()?.says(["hipSuccess"])?;
    run("radeonsi", "allocate 2048").succeeds()?.says(["hipErrorOutOfMemory", "at most 2047 MiB at once"])
}

#[test]
fn every_kind_of_wait_reports_a_reset() -> Result<()> {
    // The loader takes a space in a path for the end of a name.
    let folder = tempfile::tempdir()?;
    let library = folder.path().join("reset.so");
    PROJECT.command("cc", "-shared -fPIC gpu_reset.c -o").arg(&library).succeeds()?;
    for wait in ["reset", "reset-copy", "reset-event"] {
        run("radeonsi", wait).env("LD_PRELOAD", &library).succeeds()?.says(["hipErrorLaunchFailure", "been reset"])?;
    }
    let mut unguarded = run("radeonsi", "reset");
    unguarded.env("LD_PRELOAD", &library).env("HIPSPV_WITHOUT_QUIRKS", "silent-faults").succeeds()?.says(["hipSuccess"])
}

#[test]
fn mesa_needs_no_variables() -> Result<()> {
    let mut info = Setting::named("radeonsi").command("env");
    info.args(["-u", "RUSTICL_ENABLE", "-u", "RUSTICL_FEATURES"]).arg(artifact("hipspv")).arg("info");
    info.succeeds()?.says(["radeonsi, navi21", "fp16, fp64, fused multiply-add"])
}

#[test]
fn a_gpu_without_device_addresses_is_explained() -> Result<()> {
    let mut info = Setting::named("mesa").command("env");
    info.args(["-u", "RUSTICL_ENABLE", "LD_PRELOAD=libasahi_noop_drm_shim.so"]).arg(artifact("hipspv")).arg("info");
    info.refuses()?.says(["Apple", "gives out no device addresses", "RUSTICL_ENABLE=zink"])
}

#[test]
fn the_tools_say_where_doubles_are_emulated() -> Result<()> {
    PROJECT.write("third.hip", "__global__ void third(double *x) { *x /= 3; }\nint main() { double *x; hipMalloc(&x, 8); third<<<1, 1>>>(x); }\n")?;
    PROJECT.cc("-include hip/hip_runtime.h -w third.hip -o third").succeeds()?;
    Setting::named("neo")
        .command(artifact("hipspv"))
        .arg("inspect")
        .arg(PROJECT.path("third"))
        .succeeds()?
        .says(["Doubles     emulated"])?;
    let mut profile = Setting::named("intel").command(artifact("hipspv"));
    profile.current_dir(PROJECT.path("")).env("HIPSPV_WITHOUT", "fp64").args(["profile", "./third"]);
    profile.succeeds()?.says(["third(double*) [doubles emulated]"])
}
