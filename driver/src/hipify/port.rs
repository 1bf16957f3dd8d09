//! Ports the text of one file.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

use crate::hipify::launches::Launch;
use crate::hipify::names::{IDENTIFIERS, INCLUDES, Twin};
use crate::hipify::overloads;
use crate::hipify::review::{self, Concern, Finding};
use crate::hipify::tokens::{BYTE_ORDER_MARK, Kind, Lines, Token, begin_with, line_end, tokenise};

const RUNTIME_HEADER: &str = "hip/hip_runtime.h";

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Write launches as `hipLaunchKernelGGL(...)` instead of with `<<<...>>>`.
    pub launch_calls: bool,
}

pub struct Port {
    pub text: Vec<u8>,
    pub changes: Vec<Change>,
    pub findings: Vec<Finding>,
}

/// Lines are those of the original, here and in a [`Finding`].
#[derive(Debug, PartialEq)]
pub struct Change {
    pub line: usize,
    pub from: String,
    pub to: String,
}

pub(crate) struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }
}

/// Ports `source`, the text of the file at `path`. Comments, strings and every name that is not CUDA's stay as they
/// are.
pub fn port(source: &[u8], path: &Path, options: Options) -> Port {
    let tokens = tokenise(source);
    let mut porter = Porter {
        own_variables: own_variables(&tokens),
        lines: Lines::of(source),
        tokens: &tokens,
        path,
        options,
        edits: Vec::new(),
        findings: Vec::new(),
        launches_or_defines_kernels: false,
        includes_runtime: false,
    };
    (0..tokens.len()).for_each(|at| porter.visit(at));
    porter.include_runtime(source);
    porter.finish(source)
}

/// CUDA's names that the file takes for its variables, as in `cudaError_t cudaError = ...`.
fn own_variables<'a>(tokens: &[Token<'a>]) -> FxHashSet<&'a [u8]> {
    let declares = |[before, kind, name, after]: &[Token; 4]| {
        kind.text.ends_with(b"_t")
            && name.kind == Kind::Identifier
            && after.is_one_of(&["=", ";", ",", ")"])
            && !before.is_one_of(&["typedef", "define"])
    };
    tokens
        .windows(4)
        .filter_map(|window| window.first_chunk())
        .filter(|window| declares(window))
        .map(|window| window[2].text)
        .collect()
}

struct Porter<'a> {
    tokens: &'a [Token<'a>],
    own_variables: FxHashSet<&'a [u8]>,
    lines: Lines,
    path: &'a Path,
    options: Options,
    edits: Vec<Edit>,
    findings: Vec<Finding>,
    launches_or_defines_kernels: bool,
    includes_runtime: bool,
}

impl Porter<'_> {
    fn visit(&mut self, at: usize) {
        let token = self.tokens[at];
        match token.kind {
            Kind::Identifier => self.identifier(at),
            Kind::Header => self.header(token),
            Kind::Punctuation if token.is("<") => self.launch(at),
            _ => {}
        }
    }

    fn identifier(&mut self, at: usize) {
        let (token, before, after) = (self.tokens[at], &self.tokens[..at], &self.tokens[at + 1..]);
        self.launches_or_defines_kernels |= token.is("__global__");
        if let Some(call) = overloads::port(self.tokens, at) {
            self.edits.extend([Edit::new(token.range(), call.twin)].into_iter().chain(call.edit));
            if call.needs_a_person {
                self.find(token.start, Concern::Arguments, token.text);
            }
            return;
        }
        let twin = match token.text {
            b"__CUDA_ARCH__" if asks_only_for_the_device_pass(before, after) => {
                Some(Twin::Named("__HIP_DEVICE_COMPILE__"))
            }
            b"__CUDA_ARCH__" => return self.find(token.start, Concern::Architecture, token.text),
            b"cub" if names_namespace(before, after) => Some(Twin::Named("hipcub")),
            b"cuda"
                if matches!(before, [.., outer, _] if outer.is_one_of(&["thrust", "system"]))
                    && begin_with(after, &["::"]) =>
            {
                Some(Twin::Named("hip"))
            }
            name => IDENTIFIERS.twin(name).filter(|_| !self.own_variables.contains(name)),
        };
        match (twin, review::concern(&self.tokens[at..])) {
            (Some(Twin::Named(hip)), _) => self.edits.push(Edit::new(token.range(), hip)),
            (Some(Twin::Missing), _) => self.find(token.start, Concern::NoTwin, token.text),
            (None, Some(concern)) => self.find(token.start, concern, token.text),
            (None, None) => {}
        }
    }

    fn header(&mut self, token: Token) {
        let name = &token.text[1..token.text.len() - 1];
        self.includes_runtime |= name == RUNTIME_HEADER.as_bytes();
        let Some(twin) = INCLUDES.twin(name) else { return };
        // A project may have a vector_types.h of its own.
        if token.text[0] == b'"' && self.path.with_file_name(&*String::from_utf8_lossy(name)).is_file() {
            return;
        }
        match twin {
            Twin::Named(hip) => {
                self.includes_runtime |= hip == RUNTIME_HEADER;
                self.edits.push(Edit::new(token.start + 1..token.end() - 1, hip));
            }
            Twin::Missing => self.find(token.start, Concern::NoTwin, token.text),
        }
    }

    fn launch(&mut self, at: usize) {
        let Some(launch) = Launch::at(self.tokens, at) else { return };
        self.launches_or_defines_kernels = true;
        let call = self.options.launch_calls.then(|| launch.as_call(self.tokens));
        if matches!(call, Some(None)) {
            self.find(self.tokens[at].start, Concern::LaunchKept, b"<<<");
        }
        self.edits.extend(call.flatten().unwrap_or_else(|| launch.join_brackets(self.tokens)));
    }

    fn find(&mut self, offset: usize, concern: Concern, subject: &[u8]) {
        let subject = String::from_utf8_lossy(subject).into_owned();
        self.findings.push(Finding { line: self.lines.number_at(offset), concern, subject });
    }

    /// nvcc includes cuda_runtime.h ahead of every .cu file, and hipcc includes nothing.
    fn include_runtime(&mut self, source: &[u8]) {
        let is_cu_file = self.path.extension().is_some_and(|extension| extension == "cu");
        let uses_cuda = || !self.edits.is_empty() || self.tokens.iter().any(|token| token.is("__device__"));
        if !self.includes_runtime && (self.launches_or_defines_kernels || is_cu_file && uses_cuda()) {
            let top = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            self.edits.insert(0, Edit::new(top..top, format!("#include <{RUNTIME_HEADER}>{}", line_end(source))));
        }
    }

    fn finish(mut self, source: &[u8]) -> Port {
        self.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        self.findings.dedup();
        let (mut text, mut changes, mut copied) = (Vec::with_capacity(source.len()), Vec::new(), 0);
        for Edit { range, text: to } in self.edits {
            // Edits overlap only where brackets are nested as no compiler would take them.
            let Some(unchanged) = source.get(copied..range.start) else { continue };
            text.extend_from_slice(unchanged);
            text.extend_from_slice(to.as_bytes());
            copied = range.end;
            changes.push(Change {
                line: self.lines.number_at(range.start),
                from: String::from_utf8_lossy(&source[range]).into_owned(),
                to,
            });
        }
        text.extend_from_slice(&source[copied..]);
        Port { text, changes, findings: self.findings }
    }
}

/// Whether the directive around a `__CUDA_ARCH__` never looks at its value.
fn asks_only_for_the_device_pass(before: &[Token], after: &[Token]) -> bool {
    let Some(hash) = before.iter().rposition(|token| token.is("#") || token.kind == Kind::DirectiveEnd) else {
        return false;
    };
    let end = after.iter().position(|token| token.kind == Kind::DirectiveEnd).unwrap_or(after.len());
    let (before, after) = (&before[hash + 1..], &after[..end]);
    before.first().is_some_and(|directive| directive.is_one_of(&["if", "elif", "ifdef", "ifndef"]))
        && !before.iter().chain(after).any(|token| token.kind == Kind::Number || token.is_one_of(&["<", ">", "="]))
}

fn names_namespace(before: &[Token], after: &[Token]) -> bool {
    begin_with(after, &["::"])
        || matches!(before, [.., last] if last.is("namespace"))
        || matches!(before, [.., keyword, _, sign] if keyword.is("namespace") && sign.is("="))
}
