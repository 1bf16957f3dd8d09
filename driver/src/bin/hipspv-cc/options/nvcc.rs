//! nvcc's flags, rewritten as hipcc's.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use anyhow::Result;

use super::words::{self, Words, join};

type Names = &'static [&'static str];

/// Flags without a value, and what each becomes.
const SWITCHES: &[(Names, Names)] = &[
    (&["-dc", "--device-c"], &["-fgpu-rdc", "-c"]),
    (&["-dw", "--device-w", "--compile"], &["-c"]),
    (&["-lib", "--lib"], &["--emit-static-lib"]),
    (&["-cubin", "--cubin", "-fatbin", "--fatbin", "-ptx", "--ptx"], &["--genco"]),
    (&["-keep", "--keep"], &["-save-temps"]),
    (&["-link", "--link"], &[]),
    (&["-V"], &["--version"]),
    (&["--disable-warnings"], &["-w"]),
    (&["-G", "--device-debug", "-lineinfo", "--generate-line-info", "-src-in-ptx", "--source-in-ptx"], &[]),
    (&["-expt-extended-lambda", "--expt-extended-lambda", "-extended-lambda", "--extended-lambda"], &[]),
    (&["-expt-relaxed-constexpr", "--expt-relaxed-constexpr", "-restrict", "--restrict"], &[]),
    (&["-res-usage", "--resource-usage", "-dlto", "--dlink-time-opt", "--extra-device-vectorization"], &[]),
    (&["-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler"], &[]),
    (&["-forward-unknown-to-host-linker", "--forward-unknown-to-host-linker"], &[]),
    (&["-allow-unsupported-compiler", "--allow-unsupported-compiler", "-Wno-deprecated-gpu-targets"], &[]),
];

/// Flags with a value that means nothing here.
const IGNORED: Names = &[
    "-code",
    "--gpu-code",
    "-ccbin",
    "--compiler-bindir",
    "-cudart",
    "--cudart",
    "-Xptxas",
    "--ptxas-options",
    "-Xcudafe",
    "-Xnvlink",
    "--nvlink-options",
    "-Xfatbin",
    "-Xcicc",
    "-maxrregcount",
    "--maxrregcount",
    "--threads",
    "-diag-suppress",
    "--diag-suppress",
    "-dopt",
    "--dopt",
    "--keep-dir",
    "--machine",
    "--Werror",
];

const WARNING_KINDS: Names = &["all-warnings", "cross-execution-space-call", "reorder", "deprecated-declarations"];

/// Undoes `--use_fast_math`. Exact results are within the bounds of whatever it would still approximate.
const EXACT: Names = &["-Xarch_device", "-fno-approx-func"];

type Rewrite = fn(&OsStr) -> Result<Vec<OsString>>;

const VALUED: &[(Names, Rewrite)] = &[
    (&["-arch", "--gpu-architecture"], |it| Ok(vec![join("--offload-arch=", it)])),
    (&["-gencode", "--generate-code"], virtual_architecture),
    (&["-prec-div", "--prec-div", "-prec-sqrt", "--prec-sqrt"], |it| Ok(when(it == "true", EXACT))),
    (&["-ftz", "--ftz"], denormals),
    (&["-std", "--std"], |standard| Ok(vec![join("-std=", standard)])),
    (&["-rdc", "--relocatable-device-code"], |it| Ok(when(it == "true", &["-fgpu-rdc"]))),
    (&["-fmad", "--fmad"], |it| Ok(when(it == "false", &["-Xarch_device", "-ffp-contract=off"]))),
    (&["-default-stream", "--default-stream"], |it| Ok(when(it == "per-thread", &["-fgpu-default-stream=per-thread"]))),
    (&["-Xcompiler", "--compiler-options"], host_compiler_flags),
    (&["--linker-options"], |list| Ok(vec![join("-Wl,", list)])),
    (&["--output-file"], |path| Ok(vec!["-o".into(), path.into()])),
    (&["--include-path"], |path| Ok(vec![join("-I", path)])),
    (&["--library-path"], |path| Ok(vec![join("-L", path)])),
    (&["--library"], |name| Ok(vec![join("-l", name)])),
    (&["--system-include"], |path| Ok(vec!["-isystem".into(), path.into()])),
    (&["--optimize"], |level| Ok(vec![join("-O", level)])),
    (&["--x"], |language| Ok(vec![join("-x", language)])),
    (&["--pre-include"], |path| Ok(vec!["-include".into(), path.into()])),
    (&["-optf", "--options-file"], |path| words::expand_response_files(vec![join("@", path)], 0)),
];

fn when(condition: bool, flags: Names) -> Vec<OsString> {
    flags.iter().filter(|_| condition).map(OsString::from).collect()
}

fn denormals(flushes: &OsStr) -> Result<Vec<OsString>> {
    let keeping = [EXACT, &["-fno-gpu-flush-denormals-to-zero"]].concat();
    let flags = if flushes == "true" { &["-fgpu-flush-denormals-to-zero"] } else { &keeping[..] };
    Ok(flags.iter().map(OsString::from).collect())
}

/// Of `arch=compute_80,code=sm_86`, macros show only the first half.
fn virtual_architecture(pair: &OsStr) -> Result<Vec<OsString>> {
    let pair = pair.to_string_lossy();
    let names = pair.split(',').filter_map(|part| part.trim_matches('"').strip_prefix("arch="));
    Ok(names.map(|name| format!("--offload-arch={}", name.trim_matches('"')).into()).collect())
}

/// Commas or spaces part the flags. nvcc preprocesses device code with them too, so most go to both passes.
fn host_compiler_flags(list: &OsStr) -> Result<Vec<OsString>> {
    let mut flags = Vec::new();
    for word in words::split(list.as_bytes())? {
        if word.as_bytes().starts_with(b"-Wl,") {
            flags.push(word);
        } else {
            flags.extend(word.as_bytes().split(|&byte| byte == b',').flat_map(host_compiler_flag));
        }
    }
    Ok(flags)
}

fn host_compiler_flag(flag: &[u8]) -> Vec<OsString> {
    if flag == b"-Ofast" {
        return when(true, &["-Xarch_host", "-O3", "-Xarch_host", "-ffast-math"]);
    }
    let mut flags = when(changes_arithmetic(&String::from_utf8_lossy(flag)), &["-Xarch_host"]);
    flags.push(OsStr::from_bytes(flag).into());
    flags
}

/// What `word` stands for, if it is nvcc's. Its value may come from `rest`.
pub fn translate(word: &OsStr, rest: &mut Words) -> Result<Option<Vec<OsString>>> {
    if let Some((_, flags)) = SWITCHES.iter().find(|(names, _)| names.iter().any(|&name| word == name)) {
        return Ok(Some(when(true, flags)));
    }
    let names_warnings = word == "-Werror" && rest.peek().is_some_and(|kind| WARNING_KINDS.contains(&kind));
    if rest.long_value(word, if names_warnings { &["-Werror"] } else { IGNORED })?.is_some() {
        return Ok(Some(Vec::new()));
    }
    for (names, rewrite) in VALUED {
        if let Some(value) = rest.long_value(word, names)? {
            return Ok(Some(rewrite(&value)?).filter(|flags| *flags != [word]));
        }
    }
    Ok(None)
}

fn changes_arithmetic(flag: &str) -> bool {
    let name = flag.split('=').next().unwrap_or_default();
    ["-O", "-ffp-", "-fcx-"].iter().any(|it| name.starts_with(it))
        || name.starts_with("-f") && (name.contains("math") || name.ends_with("signed-zeros"))
}
