//! Cuts PTX into tokens.

use super::Result;

/// Each token is a word with its dots, as `ld.global.L2::128B`, a number, a string, `<<`, `>>` or one other character.
pub fn tokens(mut text: &str) -> Result<Vec<&str>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").ok_or("a comment in inline PTX does not end")?.1;
        } else {
            let length = match first {
                '"' => text[1..].find('"').ok_or("a string in inline PTX does not end")? + 2,
                _ if first == '%' || is_in_word(first) => word_length(text),
                _ if text.starts_with("<<") || text.starts_with(">>") => 2,
                _ => first.len_utf8(),
            };
            tokens.push(&text[..length]);
            text = &text[length..];
        }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_$.".contains(character)
}

fn word_length(text: &str) -> usize {
    let is_decimal = |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) && word.parse::<f64>().is_ok();
    let mut end = 1;
    loop {
        end += text[end..].chars().take_while(|&it| is_in_word(it)).count();
        let (word, rest) = text.split_at(end);
        if rest.starts_with("::") {
            end += 2;
        } else if rest.starts_with(['+', '-']) && word.strip_suffix(['e', 'E']).is_some_and(is_decimal) {
            end += 1;
        } else {
            return end;
        }
    }
}
