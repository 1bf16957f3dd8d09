//! Writes docs/device-functions.md. A documented function works if it is compiled into the device code of a
//! conformance program, since the suite fails unless each of those passes on every test driver.

use std::cmp::Reverse;
use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::Result;
use conformance::{Case, Run, cases, checkout};
use tempfile::TempDir;

/// Overloads for these types have sections of their own.
const SMALL_FLOATS: [&str; 2] = ["__half", "bfloat16"];

const TOPICS: [&str; 5] = ["language/", "math/", "textures/", "types/", "warps/"];

struct Section<'a> {
    title: &'a str,
    signature_has: Option<&'a str>,
    functions: Vec<Function<'a>>,
}

struct Function<'a> {
    name: &'a str,
    why_missing: Option<&'a str>,
    tested_by: Option<String>,
}

fn parse(list: &str) -> Vec<Section<'_>> {
    let section = |text| {
        let (heading, body) = str::split_once(text, "]\n")?;
        let (title, signature_has) =
            heading.split_once(" | ").map_or((heading, None), |(title, has)| (title, Some(has)));
        let functions = body.lines().flat_map(|line| {
            let (names, why_missing) = line.split_once(": ").map_or((line, None), |(names, why)| (names, Some(why)));
            names.split_whitespace().map(move |name| Function { name, why_missing, tested_by: None })
        });
        Some(Section { title, signature_has, functions: functions.collect() })
    };
    list.split("\n[").skip(1).filter_map(section).collect()
}

/// The demangled signatures of the functions in a program's device code, before any is inlined.
fn device_symbols(case: &Case) -> Result<String> {
    let dir = TempDir::new()?;
    let bitcode = dir.path().join("device.bc");
    case.build.source.compile(&bitcode).args(["--offload-device-only", "-emit-llvm", "-c"]).succeeds()?;
    Ok(Command::new("llvm-nm-22").args(["--demangle", "--just-symbol-name"]).arg(bitcode).succeeds()?.stdout)
}

fn is_function(signature: &str, name: &str, signature_has: Option<&str>) -> bool {
    let names_it = signature.match_indices(name).any(|(at, _)| {
        let (before, after) = (&signature[..at], &signature[at + name.len()..]);
        (before.is_empty() || before.ends_with([' ', ':'])) && (after.is_empty() || after.starts_with(['(', '<']))
    });
    names_it
        && match signature_has {
            Some(text) => signature.contains(text),
            None => !SMALL_FLOATS.iter().any(|text| signature.contains(text)),
        }
}

/// The functions among `symbols` that are not yet known to work.
fn untested<'s, 'a>(sections: &'s mut [Section<'a>], symbols: &str) -> Vec<&'s mut Function<'a>> {
    let mut called = Vec::new();
    for Section { signature_has, functions, .. } in sections {
        let is_called = |name| symbols.lines().any(|signature| is_function(signature, name, *signature_has));
        called.extend(functions.iter_mut().filter(|function| function.tested_by.is_none() && is_called(function.name)));
    }
    called
}

fn table(section: &Section) -> String {
    let mut rows = std::collections::BTreeMap::<String, Vec<String>>::new();
    for function in &section.functions {
        let status = match &function.tested_by {
            Some(program) => format!("working | `{program}`"),
            None => format!("**missing** | {}", function.why_missing.unwrap_or("No program calls it.")),
        };
        rows.entry(status).or_default().push(format!("`{}`", function.name));
    }
    let rows: String = rows.iter().map(|(status, names)| format!("| {} | {status} |\n", names.join(" "))).collect();
    format!("| Functions | Status | Test or reason |\n|---|---|---|\n{rows}")
}

fn page(sections: &[Section]) -> Result<String> {
    let all = || sections.iter().flat_map(|section| &section.functions);
    let (working, total) = (all().filter(|function| function.tested_by.is_some()).count(), all().count());
    let mut page = format!(
        "# Device functions\n\n\
         {working} of the {total} device functions that HIP documents work ({:.1}%).\n\
         The list leaves out the extensions for AMD's own GPUs in `hip_ext_ocp.h`, which are missing.\n\n\
         `make device-functions` writes this page from the list in `tests/device-functions.txt`. A function counts as\n\
         working when it is compiled into the device code of a program under `tests/programs/` that checks its result.\n\
         The [suite](testing.md) runs those on all four CPU drivers. The overloads of a name count once for each section.\n",
        100.0 * working as f64 / total as f64
    );
    for section in sections {
        write!(page, "\n## {}\n\n{}", section.title, table(section))?;
    }
    Ok(page)
}

fn main() -> Result<()> {
    let list = fs::read_to_string(checkout().join("tests/device-functions.txt"))?;
    let mut sections = parse(&list);
    let mut programs = Vec::new();
    for case in cases()?.into_iter().filter(|case| case.name == case.build.source.name) {
        let is_one_file = case.build.source.directives("WITH").count() == 0;
        if is_one_file && TOPICS.iter().any(|topic| case.name.starts_with(topic)) {
            let symbols = device_symbols(&case)?;
            programs.push((untested(&mut sections, &symbols).len(), symbols, case));
        }
    }
    // A function is credited to the program that calls most, which keeps the tables short.
    programs.sort_by_key(|(count, ..)| Reverse(*count));
    for (_, symbols, case) in programs {
        untested(&mut sections, &symbols).into_iter().for_each(|function| function.tested_by = Some(case.name.clone()));
    }
    Ok(fs::write(checkout().join("docs/device-functions.md"), page(&sections)?)?)
}
