//! Linear scan allocation of slots, of which there may be any number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::{BlockId, Type, Value};

/// A value lives in no block outside these.
pub struct Interval {
    pub value: Value,
    pub ty: Type,
    pub first: BlockId,
    pub last: BlockId,
}

/// Numbers each type's slots from zero. Intervals of one type have the same slot only if they share no block.
pub fn allocate(mut intervals: Vec<Interval>) -> impl Iterator<Item = (Interval, u32)> {
    intervals.sort_by_key(|it| (it.first, it.value));
    // By type, each slot with the last block of its present value.
    let mut taken: FxHashMap<Type, BinaryHeap<Reverse<(BlockId, u32)>>> = FxHashMap::default();
    intervals.into_iter().map(move |interval| {
        let taken = taken.entry(interval.ty).or_default();
        let has_free = taken.peek().is_some_and(|&Reverse((end, _))| end < interval.first);
        let slot = has_free.then(|| taken.pop()).flatten().map_or(taken.len() as u32, |Reverse((_, slot))| slot);
        taken.push(Reverse((interval.last, slot)));
        (interval, slot)
    })
}
