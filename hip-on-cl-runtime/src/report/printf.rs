//! Prints the records of printf. The C library formats each conversion, into the program's own `stdout`, so the text
//! and its order are those of the host's calls.

use std::ffi::{CString, c_int, c_longlong};

use libc::{FILE, wchar_t};
use opencl_devices::complain;

use super::buffer::{Contents, Record};

unsafe extern "C" {
    static stdout: *mut FILE;
    fn flockfile(file: *mut FILE);
    fn funlockfile(file: *mut FILE);
}

/// An argument as the type that its conversion takes.
enum Argument {
    Int(c_int),
    Long(c_longlong),
    Double(f64),
    /// Ended by a zero, like `WideText`.
    Text(Vec<u8>),
    WideText(Vec<wchar_t>),
}

enum Piece<'a> {
    Literal(&'a [u8]),
    /// A well-formed specification with no `*`, and its one argument.
    Conversion(String, Argument),
}

pub fn print(contents: &Contents) {
    let mut records = contents.records().peekable();
    if records.peek().is_some() {
        // SAFETY: `stdout` is an open stream, and the lock is released below.
        unsafe { flockfile(stdout) };
        records.flat_map(Pieces::new).for_each(write);
        // SAFETY: as above. The flush keeps the text ahead of any fault's message.
        unsafe {
            libc::fflush(stdout);
            funlockfile(stdout);
        }
    }
    if contents.overflowed {
        complain!("some output of printf was lost: wait more often, or raise hipLimitPrintfFifoSize");
    }
}

fn write(piece: Piece) {
    let (format, argument) = match piece {
        Piece::Literal(text) => {
            // SAFETY: the bytes are borrowed for the call.
            unsafe { libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout) };
            return;
        }
        Piece::Conversion(format, argument) => (CString::new(format).unwrap_or_default(), argument),
    };
    let format = format.as_ptr();
    // SAFETY: `Pieces` made the format, which takes exactly this argument, and ended each text with a zero.
    unsafe {
        match &argument {
            Argument::Int(value) => libc::fprintf(stdout, format, *value),
            Argument::Long(value) => libc::fprintf(stdout, format, *value),
            Argument::Double(value) => libc::fprintf(stdout, format, *value),
            Argument::Text(text) => libc::fprintf(stdout, format, text.as_ptr()),
            Argument::WideText(text) => libc::fprintf(stdout, format, text.as_ptr()),
        }
    };
}

/// Follows a format as spirv-lower/device-library/format.h does, so that both pair the same texts with it.
struct Pieces<'a> {
    format: &'a [u8],
    arguments: std::slice::Iter<'a, u64>,
    texts: &'a [u8],
}

impl<'a> Pieces<'a> {
    fn new(record: Record<'a>) -> Self {
        let mut pieces = Self { format: &[], arguments: record.arguments.iter(), texts: record.texts };
        pieces.format = pieces.next_text(1);
        pieces
    }

    /// The next text, in characters of `unit` bytes, without its zero.
    fn next_text(&mut self, unit: usize) -> &'a [u8] {
        let length = unit * self.texts.chunks_exact(unit).take_while(|it| it.iter().any(|&byte| byte != 0)).count();
        let (text, rest) = self.texts.split_at(length);
        self.texts = rest.get(unit..).unwrap_or_default();
        text
    }

    fn take_while(&mut self, belongs: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.format.split_at(self.format.iter().take_while(|&byte| belongs(byte)).count());
        self.format = rest;
        taken
    }

    /// What follows a `%`. `None` if it is malformed, or lacks an argument.
    fn conversion(&mut self) -> Option<Piece<'a>> {
        let modifiers = self.take_while(|byte| b"-+ #'0123456789.*hlLjzt".contains(byte));
        let mut written = String::new();
        for &byte in modifiers {
            match (byte, written.ends_with('.')) {
                (b'*', is_precision) => match *self.arguments.next()? as c_int {
                    // A negative precision counts as none, and a negative width as the flag `-`.
                    ..0 if is_precision => _ = written.pop(),
                    number => written += &number.to_string(),
                },
                _ => written.push(byte.into()),
            }
        }
        let letter = *self.format.split_off_first()?;
        if letter == b'%' {
            return Some(Piece::Literal(b"%"));
        }
        let bits = *letter.is_ascii_alphabetic().then(|| self.arguments.next())??;
        let (layout, length) = written.split_at(written.find(char::is_alphabetic).unwrap_or(written.len()));
        let (length, argument) = self.argument(letter, length, bits)?;
        match letter {
            b'n' => Some(Piece::Literal(b"")),
            _ => is_layout(layout).then(|| Piece::Conversion(format!("%{layout}{length}{}", letter as char), argument)),
        }
    }

    /// With the length to print it by. On the device, `long double` is `double`.
    fn argument<'l>(&mut self, letter: u8, length: &'l str, bits: u64) -> Option<(&'l str, Argument)> {
        Some(match (letter, length) {
            (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B', "" | "h" | "hh") | (b'c', "" | "l") => {
                (length, Argument::Int(bits as c_int))
            }
            (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B', _) => ("ll", Argument::Long(bits as c_longlong)),
            (b'p' | b'n', _) => ("", Argument::Long(bits as c_longlong)),
            (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', _) => ("", Argument::Double(f64::from_bits(bits))),
            // As on AMD's GPUs.
            (b's', _) if bits == 0 => ("", Argument::Text(vec![0])),
            (b's', _) if length.contains(|modifier| modifier != 'h') => {
                let characters = self.next_text(size_of::<wchar_t>()).as_chunks().0.iter();
                ("l", Argument::WideText(characters.map(|&it| wchar_t::from_le_bytes(it)).chain([0]).collect()))
            }
            (b's', _) => ("", Argument::Text([self.next_text(1), &[0]].concat())),
            _ => return None,
        })
    }
}

/// Whether it is flags, a width and a precision, in that order.
fn is_layout(text: &str) -> bool {
    let numbers = text.trim_start_matches(['-', '+', ' ', '#', '\'', '0']);
    numbers.replacen('.', "", 1).bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let start = self.format;
        let Some(rest) = start.strip_prefix(b"%") else {
            return (!start.is_empty()).then(|| Piece::Literal(self.take_while(|&byte| byte != b'%')));
        };
        self.format = rest;
        Some(self.conversion().unwrap_or_else(|| Piece::Literal(&start[..start.len() - self.format.len()])))
    }
}
