//! Intervals of integers, read as signed, and what operations make of them.

use kernel_ir::{Binary, Cast, Compare, Type};

/// Both ends are included. They are wide enough for the exact result of any one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    pub fn exactly(number: impl Into<i128> + Copy) -> Self {
        Self::new(number, number)
    }

    pub fn of_type(ty: Type) -> Self {
        let half = 1i128 << (ty.bits() - 1);
        Self::new(-half, half - 1)
    }

    pub fn is_non_negative(self) -> bool {
        self.low >= 0
    }

    pub fn fits(self, ty: Type) -> bool {
        self.union(Self::of_type(ty)) == Self::of_type(ty)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Where nothing is left the code never runs, and `self` is as true as anything.
    pub fn within(self, other: Self) -> Self {
        let common = Self::new(self.low.max(other.low), self.high.min(other.high));
        if common.low <= common.high { common } else { self }
    }

    /// The result before it wraps, for the operations that can wrap.
    pub fn exact(op: Binary, x: Self, y: Self) -> Option<Self> {
        match op {
            Binary::Add => Some(Self::new(x.low + y.low, x.high + y.high)),
            Binary::Sub => Some(Self::new(x.low - y.high, x.high - y.low)),
            Binary::Mul => Some(x.corners(y, |x, y| x * y)),
            Binary::Shl if y.is_non_negative() && y.high < 63 => Some(x.corners(y, |x, y| x << y)),
            _ => None,
        }
    }

    /// The result of an operation that cannot wrap, if anything is known of it.
    pub fn bounded(op: Binary, ty: Type, x: Self, y: Self) -> Option<Self> {
        use Binary::*;
        let are_non_negative = x.is_non_negative() && y.is_non_negative();
        let is_count = y.is_non_negative() && y.high < ty.bits().into();
        let filled = (1 << (128 - x.high.max(y.high).max(0).leading_zeros())) - 1i128;
        Some(match op {
            SMin => x.corners(y, i128::min),
            SMax => x.corners(y, i128::max),
            UMax if are_non_negative => x.corners(y, i128::max),
            And | UMin if are_non_negative => Self::new(0, x.high.min(y.high)),
            And | UMin if y.is_non_negative() => Self::new(0, y.high),
            And | UMin if x.is_non_negative() => Self::new(0, x.high),
            Or | Xor if are_non_negative => Self::new(0, filled),
            AShr if is_count => x.corners(y, |x, y| x >> y),
            LShr if is_count && (x.is_non_negative() || y.low > 0) => x.unsigned(ty).corners(y, |x, y| x >> y),
            UDiv | SDiv if are_non_negative => x.corners(y, |x, y| x / y.max(1)),
            URem | SRem if are_non_negative => Self::new(0, x.high.min(y.high.max(1) - 1)),
            URem if y.low > 0 => Self::new(0, y.high - 1),
            _ => return None,
        })
    }

    pub fn cast(self, op: Cast, from: Type, to: Type) -> Option<Self> {
        match op {
            Cast::ZExt => Some(self.unsigned(from)),
            Cast::SExt | Cast::Trunc => self.fits(to).then_some(self),
            _ => None,
        }
    }

    /// The outcome of a comparison, if it is always the same.
    pub fn decide(op: Compare, x: Self, y: Self) -> Option<bool> {
        let is_signed_order = x.is_non_negative() && y.is_non_negative();
        let either = |always: bool, never: bool| (always || never).then_some(always);
        match op {
            Compare::ULt | Compare::ULe if !is_signed_order => None,
            Compare::SLt | Compare::ULt => either(x.high < y.low, x.low >= y.high),
            Compare::SLe | Compare::ULe => either(x.high <= y.low, x.low > y.high),
            Compare::Eq | Compare::Ne => (x.high < y.low || y.high < x.low).then_some(op == Compare::Ne),
            _ => None,
        }
    }

    fn unsigned(self, ty: Type) -> Self {
        if self.is_non_negative() { self } else { Self::new(0, ty.mask()) }
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let results = [self.low, self.high].map(|x| [other.low, other.high].map(|y| Self::exactly(op(x, y))));
        results.into_iter().flatten().reduce(Self::union).expect("there are four corners")
    }
}
