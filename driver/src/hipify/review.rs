//! Finds what no renaming can port.

use std::fmt;

use crate::hipify::tokens::{Kind, Token, begin_with};

/// Something that needs a person.
#[derive(Debug, PartialEq)]
pub struct Finding {
    pub line: usize,
    pub concern: Concern,
    /// The name or keyword that it is about.
    pub subject: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Concern {
    NoTwin,
    Arguments,
    Architecture,
    Assembly,
    WarpSize,
    WarpMask,
    PastedName,
    SingleInitialiser,
    LaunchKept,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let explanation = match self.concern {
            Concern::NoTwin => "has no HIP twin",
            Concern::Arguments => "takes other arguments in HIP",
            Concern::Architecture => "counts as 0 in HIP, so this test takes the path for the oldest GPUs",
            Concern::Assembly => "is inline assembly; rewrite any PTX in C++",
            Concern::WarpSize => "assumes warps of 32 lanes, which hipspv has and many AMD GPUs do not; use warpSize",
            Concern::WarpMask => "uses a 32-bit mask of lanes; hipspv takes those, but HIP's masks have 64 bits",
            Concern::PastedName => "is pasted into a name that cannot be looked up",
            Concern::SingleInitialiser => "is initialised with one value, which fills every element in HIP",
            Concern::LaunchKept => "is kept, since its kernel is not given by name",
        };
        write!(f, "{} {explanation}", self.subject)
    }
}

/// Judges a word by the tokens after it.
type Check = fn(&Token, &[Token]) -> bool;

/// What is of concern in the code that starts with this identifier, whatever the tables say of it.
pub fn concern(tokens: &[Token]) -> Option<Concern> {
    let (word, after) = tokens.split_first()?;
    let checks: [(Check, Concern); 5] = [
        (is_assembly, Concern::Assembly),
        (assumes_warp_size, Concern::WarpSize),
        (uses_narrow_mask, Concern::WarpMask),
        (is_pasted_prefix, Concern::PastedName),
        (has_single_initialiser, Concern::SingleInitialiser),
    ];
    checks.into_iter().find(|(check, _)| check(word, after)).map(|(_, concern)| concern)
}

/// An empty statement is only a barrier for the compiler.
fn is_assembly(word: &Token, after: &[Token]) -> bool {
    word.is_one_of(&["asm", "__asm", "__asm__"])
        && after.iter().skip_while(|token| !token.is("(")).nth(1).is_some_and(|text| !text.is("\"\""))
}

/// `#define WARP_SIZE 32`, `warp_size = 32`, or a lane or warp number taken from `threadIdx.x`.
fn assumes_warp_size(word: &Token, after: &[Token]) -> bool {
    const SPLITS: [&[&str]; 5] = [&["%", "32"], &["/", "32"], &["&", "31"], &["&", "0x1f"], &[">", ">", "5"]];
    if word.is("threadIdx") && begin_with(after, &[".", "x"]) {
        return SPLITS.iter().any(|split| begin_with(&after[2..], split));
    }
    assigned_value(after).is_some_and(|value| value.is_one_of(&["32", "32u", "32U"])) && mentions(word, "warp")
}

/// A warp function with a literal mask or one that returns a mask, or the definition of a full mask.
fn uses_narrow_mask(word: &Token, after: &[Token]) -> bool {
    let is_full_mask = |token: &Token| {
        ["0xffffffff", "0xffffffffu"].iter().any(|mask| token.text.eq_ignore_ascii_case(mask.as_bytes()))
    };
    let takes_mask = word.text.starts_with(b"__") && word.text.ends_with(b"_sync") || word.is("__syncwarp");
    word.is_one_of(&["__activemask", "__ballot_sync", "__match_any_sync", "__match_all_sync"])
        || takes_mask && after.get(1).is_some_and(is_full_mask)
        || assigned_value(after).is_some_and(is_full_mask) && mentions(word, "mask")
}

fn is_pasted_prefix(word: &Token, after: &[Token]) -> bool {
    const PREFIXES: [&str; 6] = ["cuda", "cublas", "cufft", "curand", "cusolver", "cusparse"];
    begin_with(after, &["##"]) && PREFIXES.iter().any(|prefix| word.text.starts_with(prefix.as_bytes()))
}

/// `float4 v{1}` sets only `x` in CUDA, and HIP refuses `float4 v = {0}`.
fn has_single_initialiser(word: &Token, after: &[Token]) -> bool {
    const ELEMENTS: [&str; 7] = ["char", "short", "int", "long", "longlong", "float", "double"];
    let [stem @ .., b'2'..=b'4'] = word.text else { return false };
    let mut rest = after.iter().skip_while(|token| token.kind == Kind::Identifier || token.is("="));
    ELEMENTS.iter().any(|element| stem.strip_prefix(b"u").unwrap_or(stem) == element.as_bytes())
        && rest.next().is_some_and(|token| token.is("{"))
        && rest.next().is_some_and(|token| token.kind == Kind::Number)
        && rest.next().is_some_and(|token| token.is("}"))
}

/// The number after a name in `#define NAME 32`, `NAME (32)` or `NAME = 32`.
fn assigned_value<'a>(after: &'a [Token]) -> Option<&'a Token<'a>> {
    after.iter().take(2).find(|token| !token.is_one_of(&["=", "("])).filter(|token| token.kind == Kind::Number)
}

fn mentions(word: &Token, part: &str) -> bool {
    word.text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
