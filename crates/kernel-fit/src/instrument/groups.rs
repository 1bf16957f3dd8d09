//! Finds the scalars that a GPU accesses at once, such as the members of a `float4`. They are checked as one: all must
//! be inside their array, and the first aligned to the whole.

use std::collections::BTreeMap;

use kernel_ir::{Flags, Function, Op, Value};
use rustc_hash::FxHashMap;

const WIDEST: u32 = 16;

#[derive(Clone, Copy)]
pub struct Member {
    /// The one at the lowest address.
    pub leader: Value,
    /// In bytes, from that.
    pub shift: u32,
    /// Of the group.
    pub bytes: u32,
}

pub fn find(function: &Function) -> FxHashMap<Value, Member> {
    let mut members = FxHashMap::default();
    for block in &function.blocks {
        let mut families = FxHashMap::<_, BTreeMap<i64, (Value, u32)>>::default();
        for &value in &block.body {
            let inst = &function[value];
            if let (Op::Load { align } | Op::Store { align }, Flags::CHECKED) = (inst.op, inst.flags) {
                let (root, offset) = split(function, inst.args[0]);
                families.entry((root, inst.args.len(), inst.location)).or_default().insert(offset, (value, align));
            }
        }
        for mut family in families.into_values() {
            while let Some((start, (leader, align))) = family.pop_first() {
                let mut run = vec![(leader, 0)];
                let mut end = function.accessed_bytes(&function[leader]);
                let mut whole = (1, end);
                while let Some(&(next, _)) = family.get(&(start + i64::from(end))).filter(|_| end < WIDEST) {
                    run.push((next, end));
                    end += function.accessed_bytes(&function[next]);
                    if end.is_power_of_two() && end <= align.min(WIDEST) {
                        whole = (run.len(), end);
                    }
                }
                for &(value, shift) in &run[..whole.0] {
                    family.remove(&(start + i64::from(shift)));
                    members.insert(value, Member { leader, shift, bytes: whole.1 });
                }
            }
        }
    }
    members
}

/// A pointer as another, and a constant number of bytes.
fn split(function: &Function, mut pointer: Value) -> (Value, i64) {
    let mut offset = 0_i64;
    while let Op::Offset { scale } = function[pointer].op
        && let Some(index) = function.as_constant(function[pointer].args[1])
    {
        offset = offset.wrapping_add((index as i64).wrapping_mul(scale.into()));
        pointer = function[pointer].args[0];
    }
    // Room for the additions above.
    (pointer, offset.min(i64::MAX / 2))
}
