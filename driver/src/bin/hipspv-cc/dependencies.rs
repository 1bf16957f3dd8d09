//! Dependency files. A header may be included by one pass only, so the rule must name what either has read.

use std::collections::HashSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// One rule, with the host rule's targets and the prerequisites of both. `phony` adds the empty rules of `-MP`.
pub fn merge(rules: &[Vec<u8>], source: &Path, phony: bool) -> Vec<u8> {
    let Some(first) = rules.first() else { return Vec::new() };
    let mut seen = HashSet::new();
    let mut files: Vec<&[u8]> =
        rules.iter().flat_map(|rule| prerequisites(rule)).filter(|&it| seen.insert(it)).collect();
    // clang lists what it has precompiled before the source.
    files.sort_by_cached_key(|word| unescape(word) != source.strip_prefix(".").unwrap_or(source));

    let targets = words(first).take(words(first).count() - prerequisites(first).count());
    let mut text: Vec<u8> = targets.flat_map(|word| [word, b" "].concat()).collect();
    text.extend(files.join(&b" \\\n  "[..]));
    text.push(b'\n');
    if phony {
        text.extend(files.iter().skip(1).flat_map(|&path| [path, b":\n"].concat()));
    }
    text
}

/// The files that a rule names.
pub fn paths(rule: &[u8]) -> impl Iterator<Item = PathBuf> {
    prerequisites(rule).map(unescape)
}

fn unescape(word: &[u8]) -> PathBuf {
    let is_escape = |at: &usize| matches!(word[*at..], [b'\\', b' ' | b'#', ..] | [b'$', b'$', ..]);
    OsString::from_vec((0..word.len()).filter(|at| !is_escape(at)).map(|at| word[at]).collect()).into()
}

fn prerequisites(rule: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(rule).skip_while(|word| !word.ends_with(b":")).skip(1)
}

/// As clang wrote them, escapes included.
fn words(rule: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut previous = 0;
    let words = rule.split(move |&byte| {
        let is_escaped = std::mem::replace(&mut previous, byte) == b'\\';
        byte == b'\n' || (byte == b' ' && !is_escaped)
    });
    words.filter(|word| !matches!(word, [] | [b'\\']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_of_the_device_pass_joins_the_rule() {
        let rules = [b"a.o b.o: my\\ dir/a.h \\\n  a.cpp\n".to_vec(), b"x: a.cpp my\\ dir/d.h my\\ dir/a.h\n".to_vec()];
        let merged = "a.o b.o: a.cpp \\\n  my\\ dir/a.h \\\n  my\\ dir/d.h\nmy\\ dir/a.h:\nmy\\ dir/d.h:\n";
        assert_eq!(merge(&rules, Path::new("./a.cpp"), true), merged.as_bytes());
        assert_eq!(paths(b"x: my\\ dir/a\\#$$.h\n").collect::<Vec<_>>(), [Path::new("my dir/a#$.h")]);
    }
}
