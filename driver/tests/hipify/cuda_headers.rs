//! include/cuda agrees with the tables of names. After a change to a table, `UPDATE=1 cargo test --test hipify` writes
//! include/cuda/names anew.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cuda_names::{API, DATA_TYPES, Entry, HEADERS, Table};

fn include() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../include")
}

fn twins(table: &Table) -> impl Iterator<Item = (String, String)> {
    table.entries().into_iter().filter_map(|Entry { cuda, hip }| Some((cuda, hip?)))
}

fn generate(table: &Table) -> String {
    let head = format!(
        "// Generated from crates/cuda-names/tables/{}.txt.\n// clang-format off\n#pragma once\n\n",
        table.name
    );
    twins(table).fold(head, |text, (cuda, hip)| text + &format!("#define {cuda} {hip}\n"))
}

#[test]
fn the_generated_headers_are_current() {
    for table in DATA_TYPES {
        let (path, text) = (include().join(format!("cuda/names/{}.h", table.name)), generate(table));
        if std::env::var_os("UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "{} is stale; run with UPDATE=1", path.display());
    }
}

/// The pairs of headers whose HIP side is hipspv's own.
fn core_headers() -> impl Iterator<Item = (String, String)> {
    HEADERS.iter().flat_map(twins).filter(|(_, hip)| hip.starts_with("hip/"))
}

/// What gcc prints for a file that includes these headers.
fn gcc(flags: &[&str], headers: impl Iterator<Item = String>) -> String {
    let mut gcc = Command::new("gcc");
    gcc.args(flags).arg("-I").arg(include()).arg("-I").arg(include().join("cuda"));
    let output =
        gcc.args(headers.flat_map(|header| ["-include".to_owned(), header])).arg("/dev/null").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn gcc_reads_every_header_as_c_and_as_cpp() {
    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
        gcc(&[&language[..], &["-fsyntax-only", "-Wall", "-Werror"]].concat(), core_headers().map(|(cuda, _)| cuda));
    }
}

#[test]
fn hip_declares_every_twin() {
    let text = gcc(&["-xc++", "-E", "-dD"], core_headers().map(|(_, hip)| hip));
    let declared: HashSet<_> = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    let missing: Vec<_> =
        API.iter().chain(DATA_TYPES).flat_map(twins).filter(|(_, hip)| !declared.contains(&hip[..])).collect();
    assert_eq!(missing, []);
}

#[test]
fn the_c_apis_may_be_included_inside_extern_c() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "extern \"C\" {\n#include <cuda.h>\n#include <cuda_runtime_api.h>\n#include <nvrtc.h>\n}\n")
        .unwrap();
    gcc(&["-xc++", "-fsyntax-only"], [file.path().display().to_string()].into_iter());
}
