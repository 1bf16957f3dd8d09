//! The convergent operations, in which threads wait for each other, with HIP's meaning.

use crate::{Binary, Type};

/// A `mask` is an `I64` of the lanes that take part in the operation. Lanes that have returned, or that the block does
/// not have, are not waited for. The constant 0 stands for the lanes that arrive together, as in HIP's calls without
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Warp {
    /// `[mask, value: I32, operand: I32, width: I32]`: the value that another lane passed.
    Shuffle(Shuffle),
    /// `[mask, predicate: Bool]`: the lanes that passed true, as `I64`.
    Ballot,
    /// `[mask, value: I32]`: the lanes that passed the same value, as `I64`.
    Match,
    /// `[mask, value: I32]`: the values of all the lanes, combined.
    Reduce(Binary),
    /// `[mask]`: waits for the lanes, and orders their memory accesses.
    Sync,
    /// `[predicate: Bool]`: a `Barrier` that gives whether any thread passed true.
    BlockAny,
    /// `[predicate: Bool]`: a `Barrier` that gives how many threads passed true, as `I32`.
    BlockCount,
    /// Lets the block's other threads run. Only the runtime makes these, and it has no name.
    Yield,
}

/// How a shuffle's operand names the source, within a segment of `width` lanes. A lane whose source would lie past
/// the segment (or before it, for `Up`) keeps its own value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shuffle {
    Index,
    Up,
    Down,
    Xor,
}

impl Warp {
    /// Each operation, with the name that follows `__hipspv_` in its primitive.
    pub const NAMED: &[(Self, &'static str)] = &[
        (Self::Shuffle(Shuffle::Index), "shuffle"),
        (Self::Shuffle(Shuffle::Up), "shuffle_up"),
        (Self::Shuffle(Shuffle::Down), "shuffle_down"),
        (Self::Shuffle(Shuffle::Xor), "shuffle_xor"),
        (Self::Ballot, "ballot"),
        (Self::Match, "match"),
        (Self::Reduce(Binary::Add), "reduce_add"),
        (Self::Reduce(Binary::And), "reduce_and"),
        (Self::Reduce(Binary::Or), "reduce_or"),
        (Self::Reduce(Binary::Xor), "reduce_xor"),
        (Self::Reduce(Binary::UMin), "reduce_umin"),
        (Self::Reduce(Binary::UMax), "reduce_umax"),
        (Self::Reduce(Binary::SMin), "reduce_smin"),
        (Self::Reduce(Binary::SMax), "reduce_smax"),
        (Self::Sync, "sync_warp"),
        (Self::BlockAny, "barrier_any"),
        (Self::BlockCount, "barrier_count"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|&&(op, _)| op == self).expect("every warp operation is named").1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|&&(_, known)| known == name).map(|&(op, _)| op)
    }

    /// The types of the operands, and of the result.
    pub fn signature(self) -> (&'static [Type], Type) {
        use Type::{Bool, I32, I64, Void};
        match self {
            Self::Shuffle(_) => (&[I64, I32, I32, I32], I32),
            Self::Ballot => (&[I64, Bool], I64),
            Self::Match => (&[I64, I32], I64),
            Self::Reduce(_) => (&[I64, I32], I32),
            Self::Sync => (&[I64], Void),
            Self::Yield => (&[], Void),
            Self::BlockAny => (&[Bool], Bool),
            Self::BlockCount => (&[Bool], I32),
        }
    }
}
