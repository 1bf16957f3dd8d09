//! The words, strings and punctuation of one line.

use std::str::FromStr;

const PUNCTUATION: &str = "(),:=@";

/// What was expected, for the message.
pub type Result<T> = std::result::Result<T, String>;

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The rest of a line.
#[derive(Clone, Copy)]
pub struct Lexer<'t>(&'t str);

impl<'t> Lexer<'t> {
    pub fn new(line: &'t str) -> Self {
        Self(line.trim_start())
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty() || self.0.starts_with(';')
    }

    /// A word, or one mark of punctuation.
    pub fn peek(&self) -> &'t str {
        let end = match self.0.find(|it: char| it.is_whitespace() || it == ';' || PUNCTUATION.contains(it)) {
            Some(0) if !self.is_done() => 1,
            end => end.unwrap_or(self.0.len()),
        };
        &self.0[..end]
    }

    /// Takes the next token if `meaning` gives it one.
    pub fn take<T>(&mut self, meaning: impl FnOnce(&'t str) -> Option<T>) -> Option<T> {
        let token = self.peek();
        meaning(token).inspect(|_| *self = Self::new(&self.0[token.len()..]))
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.take(|next| (next == token).then_some(())).is_some()
    }

    pub fn need<T>(&mut self, what: &str, meaning: impl FnOnce(&'t str) -> Option<T>) -> Result<T> {
        self.take(meaning).ok_or_else(|| format!("expected {what}, found `{}`", self.peek()))
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        self.need(&format!("`{token}`"), |next| (next == token).then_some(()))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        self.need("a number", |word| word.parse().ok())
    }

    /// A word, or text as [`quoted`] writes it.
    pub fn string(&mut self) -> Result<String> {
        let Some(inside) = self.0.strip_prefix('"') else {
            return self.need("a name", |word| (!word.is_empty()).then(|| word.into()));
        };
        let (mut text, mut rest) = (String::new(), inside.chars());
        loop {
            match rest.next().ok_or("a string has no end")? {
                '"' => break,
                '\\' => text.extend(rest.next().map(|it| if it == 'n' { '\n' } else { it })),
                other => text.push(other),
            }
        }
        *self = Self::new(rest.as_str());
        Ok(text)
    }

    /// Items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list in brackets, which an empty one leaves out.
    pub fn bracketed<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.eat("(") { self.list(item).and_then(|items| self.expect(")").map(|()| items)) } else { Ok(Vec::new()) }
    }
}
