//! The table of quirks against its reproducers and its page. `UPDATE=1` writes docs/quirks.md.

use std::fmt::Write;
use std::{env, fs};

use anyhow::{Result, ensure};
use conformance::{INTEL, Run, SETTINGS, Setting, artifact, cases, checkout};
use opencl_devices::quirks::{ALL_VERSIONS, Affected, Row, TABLE};

const INTRODUCTION: &str = "# Faults of drivers

Each row is a quirk: a fault of a driver, and what hipspv does about it. `hipspv info` lists those of a device, and
`HIPSPV_WITHOUT_QUIRKS=joins,fabs` turns some off. The reproducer is a program below `tests/programs/`. `make test-slow`
runs each without its workaround, and names those that pass, whose rows may then end at that version.

A workaround that hides a constant sees only the forms in the source, and not one that the driver derives from other code.

| Quirk | Driver | Fault | Workaround | Reproducer |
|---|---|---|---|---|
";

fn passes_without(row: &Row, setting: Setting) -> Result<bool> {
    for case in cases()?.iter().filter(|case| case.build.source.name == row.reproducer && case.runs_on(setting)) {
        let mut command = case.command(setting)?;
        command.env("HIPSPV_WITHOUT_QUIRKS", row.quirk.to_string()).env("HIPSPV_TIME_LIMIT", "60");
        if command.succeeds().and_then(|outcome| outcome.says(case.expected_output())).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_quirk(setting: Setting, row: &Row, turned_off: &str) -> Result<bool> {
    let info = setting.command(artifact("hipspv")).arg("info").env("HIPSPV_WITHOUT_QUIRKS", turned_off).succeeds()?;
    let listed = info.stdout.lines().find_map(|line| line.trim().strip_prefix("Quirks")).unwrap_or_default();
    Ok(listed.split(',').any(|name| name.trim() == row.quirk.to_string()))
}

#[test]
fn the_page_lists_the_table_and_each_reproducer_exists() -> Result<()> {
    let (cases, mut page) = (cases()?, INTRODUCTION.to_owned());
    for Row { quirk, driver, versions, fault, workaround, reproducer } in TABLE {
        ensure!(cases.iter().any(|case| case.name == *reproducer), "{reproducer} is no program");
        let version = |word, [major, minor]: [u32; 2]| format!(" {word} {major}.{minor}");
        let from = (versions.start != ALL_VERSIONS.start).then(|| version("from", versions.start));
        let before = (versions.end != ALL_VERSIONS.end).then(|| version("before", versions.end));
        let versions: String = from.into_iter().chain(before).collect();
        writeln!(page, "| `{quirk}` | {driver}{versions} | {fault} | {workaround} | `{reproducer}` |")?;
    }
    let path = checkout().join("docs/quirks.md");
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &page)?;
    }
    ensure!(fs::read_to_string(path)? == page, "docs/quirks.md is out of date: UPDATE=1 writes it");
    Ok(())
}

#[test]
fn a_variable_turns_a_quirk_off() -> Result<()> {
    let [first, second, ..] = TABLE else { unreachable!() };
    let name = first.quirk.to_string();
    assert!(has_quirk(INTEL, first, "")? && !has_quirk(INTEL, first, &name)? && has_quirk(INTEL, second, &name)?);
    Ok(())
}

/// A quirk that has gone is news and no failure. That none is needed would mean that the variable does nothing.
#[test]
#[ignore = "make test-slow runs it"]
fn report_the_quirks_that_could_be_retired() -> Result<()> {
    let mut needed = 0;
    for row in TABLE {
        let drivers: &[&str] = match row.driver {
            Affected::IntelCpu => &["intel"],
            Affected::Mesa | Affected::Llvmpipe => &["mesa"],
            Affected::Pocl | Affected::PoclCpu => &["pocl", "system"],
            Affected::MesaGpu | Affected::Zink => &["zink"],
            // tests/gpu_drivers.rs reads what Intel's compiler makes with each workaround and without.
            Affected::IntelGpu | Affected::Nvidia | Affected::ZinkOnNvidia => &[],
        };
        for setting in SETTINGS.into_iter().filter(|setting| drivers.contains(&setting.name)) {
            match has_quirk(setting, row, "")?.then(|| passes_without(row, setting)).transpose()? {
                Some(true) => println!("{} passes on {} without {}", row.reproducer, setting.name, row.quirk),
                Some(false) => needed += 1,
                None => {}
            }
        }
    }
    println!("{needed} reproducers fail without their workarounds");
    assert!(needed > 0);
    Ok(())
}
