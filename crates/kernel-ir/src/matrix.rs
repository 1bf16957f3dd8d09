//! The operations of matrix units, which 32 neighbouring lanes do together. At 64 lanes, each half of a warp does its
//! own.
//!
//! A matrix is spread over the lanes in *tiles* of eight rows of four words, one word for each lane: lane `l` has word
//! `l % 4` of row `l / 4`. That is the layout of PTX's `mma.sync`.

use std::fmt::{self, Display, Formatter};

use strum::{Display, EnumString};

use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Matrix {
    /// `[words of A…, words of B…, words of C…]`: the words of `A × B + C`.
    MultiplyAdd(Mma),
    /// `[pointer]`: a word from each of 1, 2 or 4 tiles. Lane `8 * i + j` points to row `j` of tile `i`, aligned to 16
    /// bytes. A tile is transposed as 8 by 8 elements of 16 bits.
    Load { tiles: u8, is_transposed: bool },
}

/// A has `rows` rows of `depth` elements, and its tiles go down, then across. B is held transposed, as eight such rows.
/// Of each eight rows of C, a lane has the elements `2 * (l % 4)` and the next in row `l / 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mma {
    pub rows: u8,
    pub depth: u16,
    pub factors: [Element; 2],
    pub sum: Element,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    B1,
    S4,
    U4,
    S8,
    U8,
    S32,
    F16,
    Bf16,
    /// A float whose lowest 13 bits are ignored.
    Tf32,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Plain,
    /// An integer result saturates.
    Saturating,
    /// Single bits are combined by exclusive or, and not multiplied.
    Xor,
}

impl Element {
    pub fn bits(self) -> u32 {
        match self {
            Self::B1 => 1,
            Self::S4 | Self::U4 => 4,
            Self::S8 | Self::U8 => 8,
            Self::F16 | Self::Bf16 => 16,
            Self::S32 | Self::Tf32 | Self::F32 => 32,
            Self::F64 => 64,
        }
    }
}

impl Mma {
    /// `I64` for doubles, and otherwise `I32`.
    pub fn word(self) -> Type {
        Type::int(self.sum.bits().max(32))
    }

    /// How many words of A, of B and of C a lane has.
    pub fn words(self) -> [usize; 3] {
        let (down, bits) = (u32::from(self.rows / 8), self.word().bits());
        let across = u32::from(self.depth) * self.factors[0].bits() / (4 * bits);
        [down * across, across, down * 2 * self.sum.bits() / bits].map(|count| count as usize)
    }

    /// Products of whole floats are ours alone.
    fn exists(self) -> bool {
        let factors = if self.factors == [Element::F32; 2] { [Element::Tf32; 2] } else { self.factors };
        Self { factors, ..self }.first_capability().is_some()
    }

    /// The first compute capability that has the instruction. `None` if none up to 8.0 does.
    pub fn first_capability(self) -> Option<u32> {
        use Element::*;
        let shape = (self.rows, u32::from(self.depth) * self.factors[0].bits());
        let is_integer = match (self.factors, self.sum, self.mode) {
            ([F16, F16], F16 | F32, Mode::Plain) if shape == (16, 128) => return Some(75),
            ([F64, F64], F64, Mode::Plain) => return (shape == (8, 256)).then_some(80),
            ([F16, F16], F16 | F32, Mode::Plain) | ([Bf16, Bf16] | [Tf32, Tf32], F32, Mode::Plain) => false,
            ([S8 | U8, S8 | U8] | [S4 | U4, S4 | U4], S32, Mode::Plain | Mode::Saturating) => true,
            ([B1, B1], S32, Mode::Plain) if shape == (8, 128) => return Some(80),
            ([B1, B1], S32, Mode::Plain | Mode::Xor) => true,
            _ => return None,
        };
        match shape {
            (8, 128) if is_integer => Some(75),
            (16, 128 | 256) => Some(80),
            _ => None,
        }
    }
}

impl Matrix {
    /// The type of each word of the result, and their number.
    pub fn result_words(self) -> (Type, usize) {
        match self {
            Self::MultiplyAdd(mma) => (mma.word(), mma.words()[2]),
            Self::Load { tiles, .. } => (Type::I32, tiles.into()),
        }
    }

    /// A word, or a vector of them.
    pub fn result(self) -> Type {
        match self.result_words() {
            (word, 1) => word,
            (word, lanes) => Type::Vector { bits: word.bits() as u8, lanes: lanes as u8 },
        }
    }

    /// The inverse of `to_string`, which also gives what follows `__hipspv_` in the primitive.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.split('_').collect::<Vec<_>>()[..] {
            ["load", order @ ("tiles" | "transposed"), tiles @ ("1" | "2" | "4")] => {
                Some(Self::Load { tiles: tiles.parse().ok()?, is_transposed: order == "transposed" })
            }
            ["mma", shape, a, b, sum, mode] => {
                let (rows, depth) = shape.strip_prefix('m')?.split_once("n8k")?;
                let (rows, depth, factors) =
                    (rows.parse().ok()?, depth.parse().ok()?, [a.parse().ok()?, b.parse().ok()?]);
                let mma = Mma { rows, depth, factors, sum: sum.parse().ok()?, mode: mode.parse().ok()? };
                mma.exists().then_some(Self::MultiplyAdd(mma))
            }
            _ => None,
        }
    }
}

impl Display for Matrix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::MultiplyAdd(Mma { rows, depth, factors: [a, b], sum, mode }) => {
                write!(f, "mma_m{rows}n8k{depth}_{a}_{b}_{sum}_{mode}")
            }
            Self::Load { tiles, is_transposed: false } => write!(f, "load_tiles_{tiles}"),
            Self::Load { tiles, is_transposed: true } => write!(f, "load_transposed_{tiles}"),
        }
    }
}
