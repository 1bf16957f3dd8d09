//! `hipspv check` on planted mistakes, and what a bad address does without it.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use conformance::{INTEL, Project, Run, Setting, artifact};
use serde_json::Value;

const SOURCE: &str = include_str!("../project/mistakes.cu");
const GROUPS: [&str; 6] = ["bounds", "unwritten", "races", "barriers", "matrices", "host"];

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::new().unwrap();
    project.cc("-w mistakes.cu -o mistakes").succeeds().unwrap();
    project
});

fn check(setting: Setting, arguments: &str) -> Command {
    let mut hipspv = setting.command(artifact("hipspv"));
    hipspv.arg("check").args(arguments.split_whitespace()).current_dir(PROJECT.path(""));
    hipspv
}

fn reports(setting: Setting, options: &str, group: &str) -> Result<Vec<Value>> {
    let outcome = check(setting, &format!("--json {options} ./mistakes {group}")).outcome()?;
    let json: Value = serde_json::from_str(&outcome.stdout).with_context(|| outcome.text())?;
    ensure!(json["exit_code"] == 0 && outcome.status.code() == Some((json["errors"] != 0).into()), outcome.text());
    Ok(json["reports"].as_array().context("no reports")?.clone())
}

fn line_with(text: &str) -> usize {
    SOURCE.lines().position(|line| line.contains(text)).expect("the source has it") + 1
}

fn planted(group: &str) -> BTreeSet<(usize, String)> {
    let lines = line_with(&format!("namespace {group} {{"))..line_with(&format!("// namespace {group}"));
    let kind = |number: usize| Some((number, SOURCE.lines().nth(number - 1)?.split_once("// FINDS: ")?.1.into()));
    lines.filter_map(kind).collect()
}

fn finds_all_and_no_more(setting: &str) -> Result<()> {
    for group in GROUPS {
        let (planted, mut found) = (planted(group), BTreeSet::new());
        for report in reports(Setting::named(setting), "", group)? {
            let places =
                [&report["lines"], &report["other"]["lines"], &report["called_at"], &report["allocation"]["made_at"]];
            let place = |lines: &Value| Some((lines[0]["line"].as_u64()? as usize, report["kind"].as_str()?.into()));
            let known = places.into_iter().filter_map(place).find(|place| planted.contains(place));
            found.insert(known.with_context(|| format!("{setting}: {report:#} was not planted"))?);
        }
        assert_eq!(found, planted, "{setting}");
    }
    Ok(())
}

#[test]
fn intel_finds_each_mistake_at_its_line() -> Result<()> {
    ["intel", "separate"].into_iter().try_for_each(finds_all_and_no_more)
}

#[test]
fn mesa_finds_each_mistake_at_its_line() -> Result<()> {
    ["mesa", "zink"].into_iter().try_for_each(finds_all_and_no_more)
}

#[test]
#[ignore = "slow"]
fn pocl_and_opencl_c_find_each_mistake_at_its_line() -> Result<()> {
    ["pocl", "system", "source"].into_iter().try_for_each(finds_all_and_no_more)
}

#[test]
#[ignore = "slow"]
fn the_drivers_of_gpus_build_checked_kernels() -> Result<()> {
    for (setting, group) in ["neo", "radeonsi"].into_iter().flat_map(|it| GROUPS.map(|group| (it, group))) {
        check(Setting::named(setting), &format!("./mistakes {group}")).succeeds()?.says(["0 errors"])?;
    }
    Ok(())
}

#[test]
fn a_report_tells_where_by_whom_and_how_often() -> Result<()> {
    let place = |text| format!("mistakes.cu:{}", line_with(text));
    check(INTEL, "./mistakes bounds").refuses()?.says([
        "error: write of 4 bytes out of bounds, just past the end of an allocation of 256 bytes".into(),
        format!(
            "inlined at {}\n  in kernel bounds::one_past(int*), block [0,0,0], thread [63,0,0]",
            place("The inlined call")
        ),
        "3 times in all".into(),
        "ending 1 byte past the end of an allocation of 7 bytes".into(),
        format!("{}, in bounds::run()", place("// MADE")),
        format!("{}, in bounds::run()", place("// FREED")),
    ])?;
    check(INTEL, "--json=found.json ./mistakes host").succeeds()?.says(["0 errors, 6 warnings"])?;
    assert_eq!(serde_json::from_slice::<Value>(&PROJECT.read("found.json")?)?["warnings"], 6);
    Ok(())
}

/// As NVIDIA's does. A kernel that is given only null then has no other such pointer than the check's own.
#[test]
fn a_driver_may_take_pointers_only_as_numbers() -> Result<()> {
    let mut hipspv = check(Setting::named("system"), "--only bounds ./mistakes bounds");
    hipspv.env("HIPSPV_MEMORY", "buffer").refuses()?.says(["in kernel bounds::null(int*)", "ended with exit status: 0"])
}

#[test]
fn a_finished_free_holds_for_every_thread() -> Result<()> {
    PROJECT.cc("stale.cu -o stale").succeeds()?;
    check(INTEL, "./stale").refuses()?.says(["write of 4 bytes after a free", "in kernel store(int*)"])
}

#[test]
fn checks_can_be_chosen() -> Result<()> {
    assert_eq!(reports(INTEL, "--only bounds", "races")?.len(), 0);
    assert_eq!(reports(INTEL, "--only races,barriers", "unwritten")?.len(), 0);
    assert_eq!(reports(INTEL, "--only unwritten", "unwritten")?.len(), reports(INTEL, "", "unwritten")?.len());
    Ok(())
}

#[test]
fn every_kind_of_use_makes_an_unwritten_read_an_error() -> Result<()> {
    let reports = reports(INTEL, "", "unwritten")?;
    let of_used = reports.iter().filter(|it| it["kernel"].as_str().is_some_and(|it| it.contains("::used<")));
    assert_eq!(Vec::from_iter(of_used.map(|it| &it["severity"])), ["error"; 7]);
    Ok(())
}

#[test]
fn what_cannot_be_checked_is_said() -> Result<()> {
    check(INTEL, "./absent").refuses()?.says(["cannot run ./absent"])?;
    check(INTEL, "--json=no/folder.json ./mistakes host").refuses()?.says(["cannot write no/folder.json"])?;
    check(INTEL, "false").refuses()?.says(["0 errors", "nothing was checked"])
}

#[test]
fn without_the_tool_a_bad_address_on_a_cpu_is_an_error() -> Result<()> {
    PROJECT.cc("-w faults.cu -o faults").succeeds()?;
    for setting in ["intel", "mesa", "pocl", "system"].map(Setting::named) {
        let run = |way: &str| setting.command(PROJECT.path("faults")).arg(way).outcome();
        for (way, waits) in
            [("small", 2), ("loop", 2), ("copy", 3), ("query", 2), ("threads", 4), ("build", 2), ("exit", 0)]
        {
            let outcome = run(way)?;
            let is_right = outcome.status.success() && outcome.stdout == "cudaErrorIllegalAddress\n".repeat(waits);
            ensure!(is_right, "{} {way}: {}\n{}", setting.name, outcome.status, outcome.text());
            let kernel = if way == "loop" { "clears(int*, int)" } else { "guilty(int*)" };
            outcome.says((waits > 0).then(|| format!("kernel {kernel} ")))?;
        }
        for (way, code) in [("host", 7), ("host-function", 7), ("unhandled", 139)] {
            let outcome = run(way)?;
            let status = outcome
                .status
                .code()
                .or(std::os::unix::process::ExitStatusExt::signal(&outcome.status).map(|it| 128 + it));
            assert_eq!(status, Some(code), "{} {way}: {}", setting.name, outcome.text());
        }
    }
    Ok(())
}

#[test]
fn gdb_stops_at_a_kernels_line_or_nowhere() -> Result<()> {
    let line = line_with("void from_one");
    PROJECT.cc("-w -g mistakes.cu -o debugged").succeeds()?;
    PROJECT.cc("-w -g -rdc=true faults.cu -o linked").succeeds()?;
    let gdb = |setting: &str, place: &str, program: &str| {
        let mut gdb = Setting::named(setting).command("gdb");
        gdb.args(["-nx", "-batch", "-ex", &format!("break {place}"), "-ex", "run", "--args"]);
        gdb.args(program.split(' ')).current_dir(PROJECT.path("")).outcome()
    };
    for setting in ["intel", "system"] {
        gdb(setting, "faults.cu:9", "./linked host")?.says(["hit Breakpoint", "innocent", "at faults.cu:9"])?;
    }
    let blind = gdb("mesa", &format!("mistakes.cu:{line}"), "./debugged host")?;
    blind.says([format!("mistakes.cu, line {line}."), "exited normally".into()])?;
    gdb("mesa", "faults.cu:9", "./linked host")?.says(["no breakpoint stops a kernel", "SIGSEGV"])
}
