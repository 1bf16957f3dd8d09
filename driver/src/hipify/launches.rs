//! Kernel launches: `kernel<<<grid, block>>>(arguments)`.

use crate::hipify::port::Edit;
use crate::hipify::tokens::{Kind, Token, begin_with};

/// A launch, as indices of tokens.
pub struct Launch {
    /// The first `<`.
    opening: usize,
    /// The first `>`.
    closing: usize,
    /// How many values stand between the two.
    settings: usize,
}

impl Launch {
    /// The launch whose `<<<` is at `opening`, if there is one.
    pub fn at(tokens: &[Token], opening: usize) -> Option<Self> {
        if !begin_with(&tokens[opening..], &["<", "<", "<"]) || tokens[opening.checked_sub(1)?].is("operator") {
            return None;
        }
        let (mut depth, mut settings) = (0, 1);
        for (at, token) in tokens.iter().enumerate().skip(opening + 3) {
            match token.text {
                b">" if depth == 0 && begin_with(&tokens[at..], &[">", ">", ">", "("]) => {
                    return Some(Self { opening, closing: at, settings });
                }
                b"(" | b"[" | b"{" => depth += 1,
                b")" | b"]" | b"}" => depth -= 1,
                b"," if depth == 0 => settings += 1,
                b";" => break,
                _ => {}
            }
        }
        None
    }

    /// Editors split the brackets into `<< <` and `>> >`. nvcc accepts that, and clang does not.
    pub fn join_brackets(&self, tokens: &[Token]) -> Vec<Edit> {
        let joined = |(at, text): (usize, &str)| {
            let range = tokens[at].start..tokens[at + 2].end();
            (range.len() > 3).then(|| Edit::new(range, text))
        };
        [(self.opening, "<<<"), (self.closing, ">>>")].into_iter().filter_map(joined).collect()
    }

    /// The edits that make this a call of `hipLaunchKernelGGL`, or `None` if the kernel is not given by its name.
    pub fn as_call(&self, tokens: &[Token]) -> Option<Vec<Edit>> {
        let kernel = &tokens[kernel_start(&tokens[..self.opening])?..self.opening];
        // A macro would split a template's arguments at their commas.
        let (before, after) =
            if kernel.iter().any(|token| token.is(",")) { ("HIP_KERNEL_NAME(", ")") } else { ("", "") };
        let defaults = ", 0".repeat(4usize.saturating_sub(self.settings));
        let separator = if tokens.get(self.closing + 4)?.is(")") { "" } else { ", " };
        let span = |first: usize, last: usize| tokens[first].start..tokens[last].end();
        Some(vec![
            Edit::new(kernel[0].start..kernel[0].start, format!("hipLaunchKernelGGL({before}")),
            Edit::new(span(self.opening, self.opening + 2), format!("{after}, ")),
            Edit::new(span(self.closing, self.closing + 3), format!("{defaults}{separator}")),
        ])
    }
}

/// Where the qualified name, with any template arguments, that ends `tokens` begins.
fn kernel_start(tokens: &[Token]) -> Option<usize> {
    let name = if tokens.last()?.is(">") { template_opening(tokens)? } else { tokens.len() }.checked_sub(1)?;
    match &tokens[..name] {
        _ if tokens[name].kind != Kind::Identifier => None,
        [.., outer, joint] if joint.is_one_of(&["::", "##", ".", "->"]) && is_name_part(outer) => {
            kernel_start(&tokens[..name - 1])
        }
        [.., joint] if joint.is("::") => Some(name - 1),
        [.., joint] if joint.is_one_of(&[".", "->", "template"]) => None,
        _ => Some(name),
    }
}

fn is_name_part(token: &Token) -> bool {
    token.is(">") || token.kind == Kind::Identifier && !token.is_one_of(&["do", "else"])
}

/// The `<` that matches the last token.
fn template_opening(tokens: &[Token]) -> Option<usize> {
    let (mut angles, mut parentheses) = (0, 0);
    tokens.iter().rposition(|token| {
        match token.text {
            b")" => parentheses += 1,
            b"(" => parentheses -= 1,
            b">" if parentheses == 0 => angles += 1,
            b"<" if parentheses == 0 => angles -= 1,
            _ => {}
        }
        angles == 0
    })
}
