//! The arguments as a queue of words. They stay bytes, since paths and macro values need not be UTF-8.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::session;

const MAX_RESPONSE_DEPTH: usize = 16;

/// Replaces each `@FILE` with the words in that file.
pub fn expand_response_files(words: Vec<OsString>, depth: usize) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    for word in words {
        let Some(path) = strip_prefix(&word, "@").map(Path::new) else {
            expanded.push(word);
            continue;
        };
        ensure!(depth < MAX_RESPONSE_DEPTH, "the response file {} includes itself", path.display());
        let words = split(&session::read(path)?).with_context(|| format!("in {}", path.display()))?;
        expanded.extend(expand_response_files(words, depth + 1)?);
    }
    Ok(expanded)
}

/// Splits text as a shell would.
pub fn split(text: &[u8]) -> Result<Vec<OsString>> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    Ok(shlex::bytes::split(&text).context("a quote is not closed")?.into_iter().map(OsString::from_vec).collect())
}

pub fn strip_prefix<'a>(word: &'a OsStr, prefix: &str) -> Option<&'a OsStr> {
    word.as_bytes().strip_prefix(prefix.as_bytes()).map(OsStr::from_bytes)
}

pub fn join(prefix: &str, value: &OsStr) -> OsString {
    [OsStr::new(prefix), value].into_iter().collect()
}

pub struct Words(VecDeque<OsString>);

impl Words {
    pub fn new(words: Vec<OsString>) -> Self {
        Self(words.into())
    }

    pub fn take(&mut self) -> Option<OsString> {
        self.0.pop_front()
    }

    pub fn peek(&self) -> Option<&str> {
        self.0.front()?.to_str()
    }

    /// Has these words read next.
    pub fn put_back(&mut self, words: Vec<OsString>) {
        words.into_iter().rev().for_each(|word| self.0.push_front(word));
    }

    pub fn value_of(&mut self, flag: &str) -> Result<OsString> {
        self.take().with_context(|| format!("{flag} needs a value"))
    }

    /// The value of `word` if it is one of these flags, written `FLAG=VALUE` or `FLAG VALUE`.
    pub fn long_value(&mut self, word: &OsStr, flags: &[&str]) -> Result<Option<OsString>> {
        match flags.iter().find(|&flag| word == *flag) {
            Some(flag) => self.value_of(flag).map(Some),
            None => Ok(flags.iter().find_map(|flag| strip_prefix(strip_prefix(word, flag)?, "=")).map(OsString::from)),
        }
    }

    /// The value of `word` if it is this flag, written `FLAGVALUE` or `FLAG VALUE`.
    pub fn short_value(&mut self, word: &OsStr, flag: &str) -> Result<Option<OsString>> {
        if word == flag { self.value_of(flag).map(Some) } else { Ok(strip_prefix(word, flag).map(OsString::from)) }
    }
}
