//! Splits C and C++ source into tokens. It works on bytes, so any encoding that extends ASCII passes through.

use std::ops::Range;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Identifier,
    Number,
    /// A string or a character.
    Literal,
    /// What an `#include` names, with its quotes or angle brackets.
    Header,
    /// One byte, or `::`, `##` or `->`.
    Punctuation,
    /// The end of a preprocessor directive.
    DirectiveEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    pub start: usize,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// Whether the tokens begin with these texts.
pub fn begin_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.is(text))
}

/// Everything but white space and comments.
pub fn tokenise(source: &[u8]) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = source.len() - source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source).len();
    let mut in_directive = false;
    while start < source.len() {
        let rest = &source[start..];
        let (kind, length) = match rest {
            [b'\n' | b'\r', ..] => (std::mem::take(&mut in_directive).then_some(Kind::DirectiveEnd), 1),
            [b'<', ..] if expects_header(&tokens) => enclosed(rest, b'>', Kind::Header),
            [b'"', ..] if expects_header(&tokens) => enclosed(rest, b'"', Kind::Header),
            _ => scan(rest),
        };
        let text = &rest[..length];
        in_directive |= text == b"#";
        tokens.extend(kind.map(|kind| Token { kind, text, start }));
        start += length;
    }
    tokens
}

fn expects_header(before: &[Token]) -> bool {
    matches!(before, [.., a, b] if a.is("#") && b.is("include") || a.is("__has_include") && b.is("("))
}

/// The kind and length of what `rest` starts with. White space and comments have no kind.
fn scan(rest: &[u8]) -> (Option<Kind>, usize) {
    match rest {
        [b' ' | b'\t' | b'\x0b' | b'\x0c', ..] => (None, 1),
        [b'\\', ..] => (None, escape_length(rest)),
        [b'/', b'/', ..] => (None, length_before(rest, None)),
        [b'/', b'*', body @ ..] => (None, 2 + length_through(body, b"*/")),
        [quote @ (b'"' | b'\''), ..] => enclosed(rest, *quote, Kind::Literal),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(Kind::Number), number_length(rest)),
        [first, ..] if is_word_byte(*first) => word(rest),
        [b':', b':', ..] | [b'#', b'#', ..] | [b'-', b'>', ..] => (Some(Kind::Punctuation), 2),
        _ => (Some(Kind::Punctuation), 1),
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// An identifier, or a raw string with its prefix.
fn word(rest: &[u8]) -> (Option<Kind>, usize) {
    let length = rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len());
    if let (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", [b'"', body @ ..]) = rest.split_at(length)
        && let Some(open) = body.iter().take(17).position(|&byte| byte == b'(')
    {
        let closing = [b")", &body[..open], b"\""].concat();
        return (Some(Kind::Literal), length + 1 + length_through(body, &closing));
    }
    (Some(Kind::Identifier), length)
}

fn number_length(rest: &[u8]) -> usize {
    let continues = |at: usize| match rest[at..] {
        [b'\'', next, ..] => is_word_byte(next),
        [b'+' | b'-', ..] => matches!(rest[at - 1], b'e' | b'E' | b'p' | b'P'),
        _ => rest[at] == b'.' || is_word_byte(rest[at]),
    };
    (1..rest.len()).find(|&at| !continues(at)).unwrap_or(rest.len())
}

/// A quote that its line does not close, as in `#error don't`, is only punctuation.
fn enclosed(rest: &[u8], closing: u8, kind: Kind) -> (Option<Kind>, usize) {
    let end = 1 + length_before(&rest[1..], Some(closing));
    if rest.get(end) == Some(&closing) { (Some(kind), end + 1) } else { (Some(Kind::Punctuation), 1) }
}

/// A backslash and the line end or byte after it.
fn escape_length(rest: &[u8]) -> usize {
    if rest.starts_with(b"\\\r\n") { 3 } else { rest.len().min(2) }
}

/// The length up to the end of the line, or to an earlier `closing` that is not escaped.
fn length_before(rest: &[u8], closing: Option<u8>) -> usize {
    let mut at = 0;
    while let Some(&byte) = rest.get(at) {
        match byte {
            // In a comment, a backslash escapes nothing but a line end.
            b'\\' if closing.is_some() || matches!(rest.get(at + 1), Some(b'\n' | b'\r')) => {
                at += escape_length(&rest[at..])
            }
            _ if matches!(byte, b'\n' | b'\r') || Some(byte) == closing => break,
            _ => at += 1,
        }
    }
    at
}

fn length_through(rest: &[u8], closing: &[u8]) -> usize {
    rest.windows(closing.len()).position(|window| window == closing).map_or(rest.len(), |at| at + closing.len())
}

/// Turns byte offsets into line numbers.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(source: &[u8]) -> Self {
        let ends_line = |at: &usize| source[*at] == b'\n' || source[*at] == b'\r' && source.get(at + 1) != Some(&b'\n');
        Self((0..source.len()).filter(ends_line).collect())
    }

    pub fn number_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}

/// The line end that a file uses.
pub fn line_end(source: &[u8]) -> &'static str {
    match source.iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|at| &source[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
