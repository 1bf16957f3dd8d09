//! Sets of a kernel's parameters.

use std::ops::{BitOr, BitOrAssign};

/// The first 63 parameters have a bit each. The last bit stands for the rest, and for whatever is not a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ParameterSet(u64);

const NAMED: usize = 63;

impl ParameterSet {
    pub const OTHERS: Self = Self(1 << NAMED);
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(index: usize) -> Self {
        Self(1 << index.min(NAMED))
    }

    /// Never true of a parameter that has no bit of its own.
    pub fn contains(self, index: usize) -> bool {
        index < NAMED && self.intersects(Self::of(index))
    }

    pub fn without(self, index: usize) -> Self {
        if self.contains(index) { Self(self.0 ^ Self::of(index).0) } else { self }
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn has_others(self) -> bool {
        self.intersects(Self::OTHERS)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..NAMED).filter(move |&index| self.contains(index))
    }
}

impl BitOr for ParameterSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ParameterSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for ParameterSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}
