//! What a program has advised about managed memory. It can be read back, and changes nothing else: OpenCL gives no
//! say in where parts of an allocation lie.

use std::ops::Range;

use rangemap::RangeMap;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Advice {
    ReadMostly,
    PreferredLocation,
    /// By this device.
    AccessedBy(i32),
    LastPrefetch,
    CoarseGrain,
}

#[derive(Default)]
pub struct Advised(FxHashMap<Advice, RangeMap<usize, i32>>);

impl Advised {
    /// `range` is not empty. `None` takes the advice back.
    pub fn set(&mut self, advice: Advice, range: Range<usize>, value: Option<i32>) {
        let ranges = self.0.entry(advice).or_default();
        match value {
            Some(value) => ranges.insert(range, value),
            None => ranges.remove(range),
        }
    }

    /// The value that holds for all of `range`.
    pub fn get(&self, advice: Advice, range: &Range<usize>) -> Option<i32> {
        let (covered, value) = self.0.get(&advice)?.get_key_value(&range.start)?;
        (covered.end >= range.end).then_some(*value)
    }
}
