//! Shows errors. The two passes read the same source, so most of what one says the other says too.

use std::fmt;
use std::io::{self, Write};

/// A failure whose cause has been printed already.
#[derive(Debug)]
pub struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("see the messages above")
    }
}

pub fn report(error: &anyhow::Error) {
    if error.is::<spirv_lower::Error>() {
        show(format!("{}\n", error.to_string().trim_end()).as_bytes());
    } else if !error.is::<Reported>() {
        show(format!("hipspv-cc: error: {error:#}\n").as_bytes());
    }
}

pub fn show(messages: &[u8]) {
    // With the standard error closed there is nowhere left to complain.
    let _ = io::stderr().write_all(messages);
}

/// All of the host's diagnostics, then those that only the device pass gave.
pub fn merge(host: &[u8], device: &[u8]) -> Vec<u8> {
    let (host, mut device) = (split(host), split(device));
    device.retain(|diagnostic| host.iter().all(|other| other.headline != diagnostic.headline));
    host.into_iter().chain(device).flat_map(|diagnostic| diagnostic.text).collect()
}

/// An error or a warning, with the includes that lead to it and the notes that follow.
#[derive(Default)]
struct Diagnostic<'a> {
    headline: &'a [u8],
    text: Vec<u8>,
}

fn split(messages: &[u8]) -> Vec<Diagnostic<'_>> {
    let mut diagnostics = vec![Diagnostic::default()];
    let mut includes = Vec::new();
    for line in messages.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let is_excerpt = text.starts_with(' ');
        if text.contains("In file included from ") && !is_excerpt {
            includes.extend_from_slice(line);
        } else if is_excerpt || !text.contains(" generated when compiling for ") {
            if !is_excerpt && (text.contains("error: ") || text.contains("warning: ")) {
                diagnostics.push(Diagnostic { headline: line, text: Vec::new() });
            }
            let current = &mut diagnostics.last_mut().expect("there is always one").text;
            current.append(&mut includes);
            current.extend_from_slice(line);
        }
    }
    // What precedes the first diagnostic is its own headline.
    diagnostics[0].headline = &messages[..diagnostics[0].text.len().min(messages.len())];
    diagnostics
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_both_passes_say_is_shown_once() {
        let shared = "In file included from a.cpp:1:\nb.h:2:3: warning: unused\n    2 | int error: x;\n";
        let own = "a.cpp:9:1: error: not on the device\na.cpp:4:1: note: called here\n";
        let host = format!("{shared}1 warning generated when compiling for host.\n");
        let device = format!("{shared}{own}1 warning and 1 error generated when compiling for amdgcnspirv.\n");
        assert_eq!(merge(host.as_bytes(), device.as_bytes()), format!("{shared}{own}").as_bytes());
    }
}
