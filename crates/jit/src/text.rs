//! Code as text, in the place of PTX, which programs keep in C strings.

const HEADING: &[u8] = b"// hipspv device code, in hexadecimal\n";

/// Without a terminator.
pub fn encode(code: &[u8]) -> Vec<u8> {
    let digits = code.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|digit| b"0123456789abcdef"[digit as usize]);
    HEADING.iter().copied().chain(digits).chain(*b"\n").collect()
}

/// Whether these first bytes are those of such a text.
pub fn begins(start: &[u8]) -> bool {
    !start.is_empty() && HEADING.starts_with(&start[..start.len().min(HEADING.len())])
}

/// `None` for anything but such a text. It ends where its digits do.
pub fn decode(text: &[u8]) -> Option<Vec<u8>> {
    let digits = text.strip_prefix(HEADING.trim_ascii_end())?.trim_ascii_start();
    let value = |digit: u8| char::from(digit).to_digit(16).map(|it| it as u8);
    Some(digits.chunks_exact(2).map_while(|pair| Some(value(pair[0])? << 4 | value(pair[1])?)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_comes_back_from_a_c_string() {
        let text = encode(&[0, 0x7f, 0xa0, 0]);
        assert!(!text.contains(&0) && begins(&text[..8]) && begins(&text));
        assert_eq!(decode(&[&text[..], b"\0ff"].concat()), Some(vec![0, 0x7f, 0xa0, 0]));
        assert_eq!(decode(b"// other text"), None);
    }
}
