//! Dependency files. A header may be included by one pass only, so the rule must name what either has read.

use std::collections::HashSet;

/// One rule, with the host rule's targets and the prerequisites of both. `phony` adds the empty rules of `-MP`.
pub fn merge(rules: &[Vec<u8>], phony: bool) -> Vec<u8> {
    let Some(first) = rules.first() else { return Vec::new() };
    let mut seen: HashSet<&[u8]> = prerequisites(first).collect();
    let added: Vec<&[u8]> = rules.iter().flat_map(|rule| prerequisites(rule)).filter(|&it| seen.insert(it)).collect();

    let mut text = first.trim_ascii_end().to_vec();
    text.extend(added.iter().flat_map(|path| [b" \\\n  ", *path].concat()));
    text.push(b'\n');
    if phony {
        let headers = prerequisites(first).skip(1).chain(added);
        text.extend(headers.flat_map(|path| [path, b":\n"].concat()));
    }
    text
}

/// The files that a rule names.
pub fn paths(rule: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    prerequisites(rule).map(|word| {
        let is_escape = |at: &usize| matches!(word[*at..], [b'\\', b' ' | b'#', ..] | [b'$', b'$', ..]);
        (0..word.len()).filter(|at| !is_escape(at)).map(|at| word[at]).collect()
    })
}

/// As clang wrote them, escapes included.
fn prerequisites(rule: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut previous = 0;
    let words = rule.split(move |&byte| {
        let is_escaped = std::mem::replace(&mut previous, byte) == b'\\';
        byte == b'\n' || (byte == b' ' && !is_escaped)
    });
    words.filter(|word| !matches!(word, [] | [b'\\'])).skip_while(|word| !word.ends_with(b":")).skip(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_of_the_device_pass_joins_the_rule() {
        let rules = [b"a.o b.o: a.cpp \\\n  my\\ dir/a.h\n".to_vec(), b"x: a.cpp my\\ dir/d.h my\\ dir/a.h\n".to_vec()];
        let merged = "a.o b.o: a.cpp \\\n  my\\ dir/a.h \\\n  my\\ dir/d.h\nmy\\ dir/a.h:\nmy\\ dir/d.h:\n";
        assert_eq!(merge(&rules, true), merged.as_bytes());
        assert_eq!(paths(b"x: my\\ dir/a\\#$$.h\n").collect::<Vec<_>>(), [b"my dir/a#$.h"]);
    }
}
