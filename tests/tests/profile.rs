//! `hipspv profile` on a program whose work is known.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use conformance::{INTEL, Outcome, Project, Run, SETTINGS, Setting, artifact};
use serde_json::Value;

const KERNEL: &str = "void advance<2>(int*)";

fn profile(project: &Project, setting: Setting, arguments: &str) -> Command {
    let mut hipspv = setting.command(artifact("hipspv"));
    hipspv.arg("profile").args(arguments.split_whitespace()).current_dir(project.path(""));
    hipspv
}

/// The count in the summary's row of that name.
fn count(outcome: &Outcome, name: &str) -> Option<usize> {
    let row = outcome.stderr.lines().find(|line| line.ends_with(&format!("  {name}")))?;
    row.split_whitespace().nth(3)?.parse().ok()
}

fn check_timeline(timeline: &Value) -> Result<()> {
    let events = timeline["traceEvents"].as_array().context("no events")?;
    let named = |name: &'static str| events.iter().filter(move |event| event["name"] == name);
    let tracks: HashMap<_, _> = named("thread_name").map(|event| (&event["tid"], &event["args"]["name"])).collect();
    ensure!(tracks.len() == 5, "two threads and three streams are not {tracks:?}");

    let time = |event: &Value, field: &str| event[field].as_f64().unwrap_or(f64::NAN);
    let mut stream_ends = HashMap::new();
    for (call, kernel) in named("hipLaunchKernel").zip(named(KERNEL)) {
        ensure!(tracks[&kernel["tid"]].to_string().contains("stream"), "{kernel} is on no stream");
        let earlier_end = stream_ends.insert(&kernel["tid"], time(kernel, "ts") + time(kernel, "dur"));
        ensure!(time(kernel, "ts") >= time(call, "ts").max(earlier_end.unwrap_or(0.0)), "{kernel} starts too soon");
    }
    ensure!(stream_ends.len() == 3, "the kernels are in {} streams", stream_ends.len());
    Ok(())
}

#[test]
fn every_launch_copy_and_call_is_counted_and_drawn() -> Result<()> {
    let project = Project::new()?;
    project.cc("busy.hip -o busy").succeeds()?;
    for setting in SETTINGS {
        let outcome = profile(&project, setting, "./busy").succeeds()?;
        assert_eq!(outcome.stdout, "result 6\nresult 8\n");
        let counts =
            [KERNEL, "device to pinned host", "fill", "hipLaunchKernel", "hipMalloc"].map(|it| count(&outcome, it));
        assert_eq!(counts, [8, 2, 2, 8, 3].map(Some), "{}:\n{}", setting.name, outcome.stderr);
        outcome.says(["Building kernels", "4.00 MB", "B/s"])?;
        check_timeline(&serde_json::from_slice(&project.read("busy.trace.json")?)?).context(setting.name)?;
    }

    let crashed = profile(&project, INTEL, "-o crash.json ./busy --crash").outcome()?;
    assert_eq!((crashed.status.code(), count(&crashed, KERNEL)), (Some(134), Some(7)));
    assert!(project.path("crash.json").exists());
    project.write("twice", "./busy & ./busy; wait")?;
    assert_eq!(count(&profile(&project, INTEL, "sh twice").succeeds()?, KERNEL), Some(16));
    Ok(())
}

#[test]
fn nvtx_ranges_are_drawn_around_their_calls() -> Result<()> {
    let project = Project::new()?;
    project.cc("ranges.cu -o ranges").succeeds()?;
    let outcome = profile(&project, INTEL, "./ranges").succeeds()?;
    assert_eq!(outcome.stdout, "depth 0, then none\n");
    let counts = ["whole", "outer", "solver: step", "fertig ✓", "cudaFree"].map(|it| count(&outcome, it));
    assert_eq!(counts, [1, 1, 3, 1, 3].map(Some), "{}", outcome.stderr);

    let timeline: Value = serde_json::from_slice(&project.read("ranges.trace.json")?)?;
    let events = timeline["traceEvents"].as_array().context("no events")?;
    let named = |name: &'static str| events.iter().filter(move |event| event["name"] == name);
    let span = |event: &Value| Some((event["ts"].as_f64()?, event["ts"].as_f64()? + event["dur"].as_f64()?));
    for (range, call) in named("solver: step").zip(named("cudaFree")) {
        let (outer, inner) = span(range).zip(span(call)).context("no times")?;
        ensure!(range["tid"] == call["tid"] && outer.0 <= inner.0 && inner.1 <= outer.1, "{call} is not in {range}");
    }
    assert_eq!(Vec::from_iter(named("whole").map(|event| &event["ph"])), ["b", "e"]);
    Ok(())
}

#[test]
fn a_slip_is_named_before_the_program_runs() -> Result<()> {
    let project = Project::new()?;
    profile(&project, INTEL, "./absent").refuses()?.says(["cannot run ./absent"])?;
    profile(&project, INTEL, "-o absent/t.json touch ran").refuses()?.says(["cannot write absent/t.json"])?;
    profile(&project, INTEL, "false").refuses()?.says(["made no call"])?;
    assert!(!project.path("ran").exists() && !project.path("false.trace.json").exists());
    Ok(())
}

#[test]
fn the_roofline_has_the_counts_that_one_works_out_by_hand() -> Result<()> {
    let project = Project::new()?;
    project.cc("work.hip -o a<b>").succeeds()?;
    let outcome = profile(&project, INTEL, "--roofline ./a<b>").succeeds()?;
    assert_eq!(outcome.stdout, "total 3\n");
    let table = outcome.stderr.split_once("Roofline of").context("no roofline")?.1;
    let words =
        |kernel: &str| Some(Vec::from_iter(table.lines().find(|line| line.contains(kernel))?.split_whitespace()));
    let counts = |kernel| words(kernel).map(|words| format!("{} of {}", words[0], words[3..9].join(" ")));
    // 2 and 24 for each of 2^20 items.
    assert_eq!(counts("triad").unwrap(), "3 of 2.10 MFLOP 25.2 MB 25.2 MB");
    // 5, 24 and 8 for each of 1022^2 points.
    assert_eq!(counts("stencil").unwrap(), "3 of 5.22 MFLOP 25.1 MB 8.37 MB");
    // 2 n^3; 4 (2 n^3 / 16 + n^2); 12 n^2.
    assert_eq!(counts("product").unwrap(), "3 of 33.6 MFLOP 8.65 MB 786 kB");
    assert!(
        words("product").unwrap().contains(&"arithmetic")
            && table.contains("tally(float const*) [timed while counting]")
    );

    let page = String::from_utf8(project.read("a<b>.roofline.html")?)?;
    assert_eq!(page.matches("<circle").count(), 5);
    assert!(page.contains("Profile of a&lt;b&gt;") && page.contains("product&lt;float&gt;"));
    assert!(!["<b>", "<script", "http", "NaN", "inf"].iter().any(|it| page.contains(it)), "{page}");
    Ok(())
}
