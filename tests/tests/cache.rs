//! The disk cache of built kernels, and what a user hears of builds.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use conformance::{INTEL, POCL_BY_SOURCE, Project, Run, SETTINGS, Setting, artifact};

const BUILT: &str = "built kernel scale(int*)";
const LOADED: &str = "loaded kernel scale(int*)";

fn scale() -> Result<Project> {
    let project = Project::new()?;
    project.cc("scale.hip main.c").succeeds()?;
    Ok(project)
}

fn program(project: &Project, setting: Setting) -> Command {
    let mut program = setting.command(project.path("a.out"));
    program.env("HIPSPV_CACHE_DIR", project.path("cache")).env_remove("HIPSPV_CACHE_SIZE").env("HIPSPV_LOG", "1");
    program
}

/// From the largest down: the driver's binary, the code that it was given, and the list of the program's kernels.
fn entries(project: &Project) -> Result<[PathBuf; 3]> {
    let mut entries = Vec::new();
    for shard in fs::read_dir(project.path("cache"))? {
        for entry in fs::read_dir(shard?.path())? {
            let entry = entry?;
            entries.push((Reverse(entry.metadata()?.len()), entry.path()));
        }
    }
    entries.sort();
    Vec::from_iter(entries.into_iter().map(|(_, path)| path)).try_into().map_err(|all| anyhow!("it holds {all:?}"))
}

#[test]
fn each_driver_builds_a_kernel_once_until_it_changes_or_the_cache_is_cleared() -> Result<()> {
    let project = scale()?;
    let cache = |action: &str| {
        let mut hipspv = project.command(artifact("hipspv"), &format!("cache {action}"));
        hipspv.env("HIPSPV_CACHE_DIR", "cache").env("HIPSPV_CACHE_SIZE", "7").succeeds()
    };
    cache("")?.says(["my project", "Entries  0", "of 7 MiB"])?;
    for setting in SETTINGS.into_iter().filter(|setting| setting.name != "separate") {
        program(&project, setting).succeeds()?.says([BUILT, "result 42"]).context(setting.name)?;
        program(&project, setting).succeeds()?.says([LOADED, "result 42"]).context(setting.name)?;
    }
    project.write("factor.h", "constexpr int factor = 8;\n")?;
    project.cc("scale.hip main.c").succeeds()?;
    program(&project, INTEL).succeeds()?.says([BUILT, "result 56"])?;
    // By SPIR-V, the system's PoCL shares two entries with the other.
    cache("show")?.says([if Setting::named("system").takes_source()? { "Entries  19" } else { "Entries  17" }])?;
    program(&project, INTEL).env("CL_CONFIG_LLVM_OPTIONS", "-unswitch-threshold=1").succeeds()?.says([BUILT])?;
    cache("clear")?.says(["Entries  0"])?;
    program(&project, INTEL).succeeds()?.says([BUILT])
}

#[test]
fn trouble_with_the_cache_costs_only_a_build() -> Result<()> {
    let project = scale()?;
    let racers: Vec<_> =
        (0..3).map(|_| program(&project, INTEL).stdout(Stdio::null()).stderr(Stdio::null()).spawn()).collect();
    for racer in racers {
        assert!(racer?.wait()?.success());
    }
    for (entry, outcome) in entries(&project)?.iter().zip([BUILT, LOADED, LOADED]) {
        fs::write(entry, &fs::read(entry)?[1..])?;
        program(&project, INTEL).succeeds()?.says(["preloaded 0", outcome, "result 42"])?;
        program(&project, INTEL).succeeds()?.says(["preloaded 1", LOADED, "result 42"])?;
    }

    program(&project, INTEL).env("HIPSPV_CACHE_SIZE", "0").succeeds()?.says([BUILT, "result 42"])?;
    program(&project, INTEL).env("HIPSPV_CACHE_SIZE", "2G").succeeds()?.says(["=2G is not a whole number", BUILT])?;
    let unwritable = project.path("main.c/cache");
    program(&project, INTEL).env("HIPSPV_CACHE_DIR", unwritable).succeeds()?.says(["cannot cache", "result 42"])
}

#[test]
fn a_long_build_is_announced_on_a_terminal() -> Result<()> {
    let project = scale()?;
    program(&project, INTEL).succeeds()?;
    // With a pipe for its entry, the build lasts until this test lets it go on.
    let [entry, _, list] = entries(&project)?;
    fs::remove_file(list)?;
    fs::remove_file(&entry)?;
    Command::new("mkfifo").arg(&entry).succeeds()?;

    let mut terminal = INTEL.command("script");
    terminal.args(["--quiet", "--return", "--command", "./a.out", "/dev/null"]).current_dir(project.path(""));
    terminal.env("HIPSPV_CACHE_DIR", "cache").env_remove("HIPSPV_CACHE_SIZE");
    let mut child = terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.starts_with("hipspv: building kernel scale(int*) for ")));
    File::create(entry)?;
    assert!(lines.any(|line| line.contains("result 42")) && child.wait()?.success());
    Ok(())
}

#[test]
fn a_build_that_the_driver_refuses_is_an_error_with_its_log() -> Result<()> {
    let project = scale()?;
    let mut program = program(&project, POCL_BY_SOURCE);
    program.env_remove("HIPSPV_LOG").env("POCL_EXTRA_BUILD_FLAGS", "-Dreturn=sabotage");
    program.refuses()?.says(["cannot build kernel scale(int*)", "undeclared identifier 'sabotage'"])
}

#[test]
fn helpers_build_the_kernels_of_launches_that_wait() -> Result<()> {
    const HELPED: &str = "a helper has built";
    let project = Project::new()?;
    project.cc("many_kernels.hip").succeeds()?;
    let run = |jobs| program(&project, INTEL).env("HIPSPV_BUILD_JOBS", jobs).succeeds();
    run("3")?.says([HELPED, "loaded kernel void append"])?;
    let warm = run("3")?.text();
    ensure!(!warm.contains(HELPED) && !warm.contains("built kernel"), "{warm}");

    // Without `hipspv` beside the runtime, launches build for themselves.
    fs::remove_dir_all(project.path("cache"))?;
    fs::copy(artifact("libhipspv.so"), project.path("libhipspv.so"))?;
    let mut alone = program(&project, INTEL);
    alone.env("HIPSPV_BUILD_JOBS", "3").env("LD_LIBRARY_PATH", project.path(""));
    alone.succeeds()?.says(["a helper for builds has failed"])
}

fn prebuild(project: &Project, setting: Setting, arguments: &str) -> Command {
    let mut hipspv = setting.command(artifact("hipspv"));
    hipspv.arg("prebuild").args(arguments.split(' ')).current_dir(project.path(""));
    hipspv.env("HIPSPV_CACHE_DIR", "cache").env_remove("HIPSPV_CACHE_SIZE");
    hipspv
}

#[test]
fn after_prebuild_no_launch_builds() -> Result<()> {
    let project = Project::new()?;
    project.cc("-shared -fPIC prebuilt.hip -o libwhole.so").succeeds()?;
    project.cc("-L. -lwhole -Wl,-rpath,$ORIGIN").succeeds()?;
    for (setting, arguments) in [(INTEL, "a.out"), (Setting::named("system"), "a.out --block 64")] {
        prebuild(&project, setting, arguments).succeeds()?.says(["Prebuilt 2 of 2"])?;
        let outcome = program(&project, setting).succeeds()?;
        outcome.says(["stands in for fill", "stands in for rotate"])?;
        ensure!(!outcome.text().contains("built kernel fill") && !outcome.text().contains("built kernel rotate"));
    }
    prebuild(&project, INTEL, "a.out --no-libraries").succeeds()?.says(["Prebuilt 0 of 0"])?;
    prebuild(&project, INTEL, "a.out --kernel absent").refuses()?.says(["no kernel's name holds"])?;
    prebuild(&project, INTEL, "main.c").refuses()?.says(["main.c: not an object"])?;
    prebuild(&project, INTEL, "a.out").env("HIPSPV_CACHE_SIZE", "0").refuses()?.says(["nothing would be kept"])?;
    let mut sabotaged = prebuild(&project, POCL_BY_SOURCE, "a.out --block 32");
    sabotaged.env("POCL_EXTRA_BUILD_FLAGS", "-Dreturn=sabotage").refuses()?.says(["cannot build", "Prebuilt 0 of 2"])
}

/// As on NVIDIA's driver, whose device memory is passed as numbers and whose managed memory is not.
#[test]
fn one_prebuilt_form_serves_both_kinds_of_memory() -> Result<()> {
    let (project, system) = (Project::new()?, Setting::named("system"));
    project.cc("prebuilt.hip").succeeds()?;
    let mut hipspv = prebuild(&project, system, "a.out --block 64");
    let log = hipspv.env("HIPSPV_MEMORY", "buffer").env("HIPSPV_LOG", "1").succeeds()?.text();
    ensure!(log.matches("built kernel fill").count() == 1, "{log}");
    for managed in [None, Some(("MANAGED", "1"))] {
        let outcome = program(&project, system).env("HIPSPV_MEMORY", "buffer").envs(managed).succeeds()?;
        outcome.says(["stands in for fill", "stands in for rotate"])?;
    }
    Ok(())
}

#[test]
fn a_prebuilt_kernel_is_specialised_in_the_background() -> Result<()> {
    const SPECIALISED: &str = "built kernel fill";
    let project = Project::new()?;
    project.cc("prebuilt.hip").succeeds()?;
    prebuild(&project, INTEL, "a.out --block 64").succeeds()?;
    fs::rename(project.path("cache"), project.path("prebuilt"))?;
    let fresh = |ending| -> Result<Command> {
        project.command("rm", "-rf cache").succeeds()?;
        project.command("cp", "-a prebuilt cache").succeeds()?;
        let mut program = program(&project, INTEL);
        program.arg(ending);
        Ok(program)
    };
    // It ends beside the build.
    fresh("return")?.succeeds()?;
    fresh("thread")?.succeeds()?.says(["in the background", SPECIALISED])?;

    let mut child = fresh("input")?.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stderr.take().context("no output")?).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.contains("no longer needs its stand-in") && line.contains("fill")));
    drop(child.stdin.take());
    lines.for_each(drop);
    assert!(child.wait()?.success());
    let next_run = program(&project, INTEL).arg("return").succeeds()?.text();
    ensure!(next_run.contains("loaded kernel fill") && !next_run.contains("stands in for fill"), "{next_run}");
    Ok(())
}
