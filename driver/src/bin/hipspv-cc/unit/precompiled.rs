//! Parsing the headers that come before a file's own text is half of a small compile, so the cache keeps them
//! precompiled. That pays only for flags that recur: their first use leaves an empty entry, and their second fills it.
//!
//! The output is the same either way. A pass that fails is run again without, so errors are too.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use formats::cache::{Cache, Key};

use super::{Pass, Unit};
use crate::options::Goal;
use crate::session::Finished;

const MAIN_HEADER: &str = "hip/hip_runtime.h";

/// An entry takes up to 10 MiB, and may have a sixteenth of the cache.
const SMALLEST_USEFUL_CACHE: u64 = 256 << 20;

/// The beginnings of flags that add to the first headers, show how clang is run, or ask for debug
/// information, which would depend on what is precompiled.
const OBSTACLES: &[&str] =
    &["-include", "--include", "-imacros", "-Xclang", "-Wp,", "-Xpre", "-MJ", "-H", "-g", "-###"];

const C_HEADERS: &[&str] = &[
    "assert", "float", "limits", "math", "stddef", "stdint", "stdio", "stdlib", "string", "sys/time", "time", "unistd",
];

impl Unit<'_> {
    /// `finish` says what the pass should make.
    pub(super) fn run_pass(&self, pass: Pass, finish: impl Fn(&mut Command) -> &mut Command) -> Finished {
        let run = |mut clang: Command| self.session.run_quietly(finish(&mut clang));
        let plainly = || run(self.command(pass, self.implicit_headers()));
        let Some(entry) = self.entry(pass) else { return plainly() };
        let Some(path) = self.precompiled(pass, &entry) else { return plainly() };

        let mut clang = self.command(pass, &[]);
        // clang itself finds out if a header has changed since.
        clang.args(["-Xclang", "-fmodules-validate-system-headers", "-Xclang", "-include-pch", "-Xclang"]).arg(path);
        let quick = run(clang);
        if quick.result.is_ok() {
            return quick;
        }
        let finished = plainly();
        if finished.result.is_ok() {
            entry.store(&[]);
        }
        finished
    }

    fn entry(&self, pass: Pass) -> Option<Entry> {
        let options = &self.session.options;
        let mut flags = options.flags.iter().chain(&options.host_flags).chain(&options.device_flags);
        let is_hindered =
            flags.any(|flag| OBSTACLES.iter().any(|it| flag.as_encoded_bytes().starts_with(it.as_bytes())));
        if !self.source.is_hip()
            || options.goal <= Goal::Preprocess
            || options.writes_side_files
            || options.verbose
            || is_hindered
        {
            return None;
        }
        let cache = Cache::from_environment().ok().filter(|cache| cache.limit >= SMALLEST_USEFUL_CACHE)?;
        let mut headers = self.implicit_headers().to_vec();
        headers.extend(begins_with_main_header(&fs::read(&self.input).ok()?).then_some(MAIN_HEADER));
        let clang = self.configured(pass, &headers);
        let surroundings = (env::current_dir().ok(), ["CPATH", "CPLUS_INCLUDE_PATH"].map(env::var_os));
        let key = Key::of((clang.get_program(), clang.get_args().collect::<Vec<_>>(), surroundings));
        Some(Entry { cache, key, headers })
    }

    fn precompiled(&self, pass: Pass, entry: &Entry) -> Option<PathBuf> {
        let path = self.scratch.join(format!("{pass:?}.pch"));
        match entry.cache.load(entry.key) {
            None => {
                entry.store(&[]);
                return None;
            }
            Some(mark) if mark.is_empty() => {
                let mut clang = self.configured(pass, &entry.headers);
                clang.args(["-c", "-Xclang", "-emit-pch", "-x", "hip", "-", "-o"]).arg(&path).stdin(Stdio::null());
                let finished = self.session.run_quietly(&mut clang);
                // A warning would be lost to later compiles.
                (finished.result.is_ok() && finished.messages.is_empty()).then_some(())?;
                entry.store(&fs::read(&path).ok()?);
            }
            Some(contents) => fs::write(&path, contents).ok()?,
        }
        Some(path)
    }
}

struct Entry {
    cache: Cache,
    key: Key,
    headers: Vec<&'static str>,
}

impl Entry {
    /// A cache that cannot be written to only makes compiles slower.
    fn store(&self, contents: &[u8]) {
        let _ = self.cache.store(self.key, contents);
    }
}

/// Whether only comments and standard headers stand before HIP's main header, so that it may as well come first.
fn begins_with_main_header(source: &[u8]) -> bool {
    let source = String::from_utf8_lossy(source);
    let mut rest = source.trim_start_matches('\u{feff}');
    loop {
        rest = rest.trim_start();
        let line = rest.lines().next().unwrap_or_default();
        let length = match included_name(line) {
            Some((MAIN_HEADER, _)) => return true,
            Some((name, length)) if is_standard(name) && !line.contains('"') => Some(length),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map(|end| end + 4),
            _ => (line.starts_with("//") && !line.trim_end().ends_with('\\')).then_some(line.len()),
        };
        let Some(length) = length else { return false };
        rest = &rest[length..];
    }
}

/// The header that a line includes, and the length of the directive.
fn included_name(line: &str) -> Option<(&str, usize)> {
    let quoted = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (name, rest) = quoted.strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
    Some((name, line.len() - rest.len()))
}

fn is_standard(name: &str) -> bool {
    let is_cxx = || name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    name.strip_suffix(".h").map_or_else(is_cxx, |stem| C_HEADERS.contains(&stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_header_comes_first_only_if_nothing_can_change_it() {
        let after = |text: &str| begins_with_main_header(format!("{text}#include <hip/hip_runtime.h>\n").as_bytes());
        for harmless in ["", "\u{feff}/* a\r\n * b */\r\n// c\r\n", "# include <stdio.h> // d\n#include<vector>\n"] {
            assert!(after(harmless), "{harmless}");
        }
        let includes =
            ["#include <config.h>\n", "#include \"math.h\"\n", "#include <Eigen/Core>\n", "#include <map> /*\n"];
        for telling in ["#define NDEBUG\n", "#if 0\n", "int x;\n", "// \\\n", "/*/\n"].into_iter().chain(includes) {
            assert!(!after(telling), "{telling}");
        }
        assert!(!begins_with_main_header(b"#include <hip/hip_runtime_api.h>\n"));
    }
}
