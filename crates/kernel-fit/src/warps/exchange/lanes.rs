//! The arithmetic of warp operations, for the ways of exchange that only offer to read another lane's value.

use kernel_ir::{Binary, Builder, Compare, Shuffle, Type, Value, Warp};

use crate::warps::shape::Shape;

/// The lane that this thread's shuffle reads. It lies in the warp, whatever the operands are.
pub fn source_lane(b: &mut Builder, shape: Shape, mode: Shuffle, operand: Value, width: Value) -> Value {
    let lane = shape.lane(b);
    source_of(b, shape, lane, mode, operand, width)
}

pub fn source_of(b: &mut Builder, shape: Shape, lane: Value, mode: Shuffle, operand: Value, width: Value) -> Value {
    let last_offset = b.binary_with(Binary::Sub, width, 1);
    let last_offset = b.binary_with(Binary::UMin, last_offset, (shape.warp_size - 1).into());
    let (offset, last) = (b.binary(Binary::And, lane, last_offset), b.binary(Binary::Or, lane, last_offset));
    let (source, reach, limit) = match mode {
        Shuffle::Index => {
            let (first, wanted) = (b.binary(Binary::Sub, lane, offset), b.binary(Binary::And, operand, last_offset));
            return b.binary(Binary::Add, first, wanted);
        }
        Shuffle::Up => (b.binary(Binary::Sub, lane, operand), operand, offset),
        Shuffle::Down => (b.binary(Binary::Add, lane, operand), operand, b.binary(Binary::Sub, last, lane)),
        Shuffle::Xor => {
            let source = b.binary(Binary::Xor, lane, operand);
            (source, source, last)
        }
    };
    let is_in_segment = b.compare(Compare::ULe, reach, limit);
    b.select(is_in_segment, source, lane)
}

pub fn has_lane(b: &mut Builder, mask: Value, lane: Value) -> Value {
    let shift = b.resize(lane, b.ty(mask));
    let shifted = b.binary(Binary::LShr, mask, shift);
    b.resize(shifted, Type::Bool)
}

/// A shuffle reads 0 from a lane that the block does not have.
pub fn zero_if_absent(b: &mut Builder, shape: Shape, source: Value, value: Value) -> Value {
    if !shape.has_partial_warp() {
        return value;
    }
    let (present, zero) = (shape.present(b), b.constant(Type::I32, 0));
    let exists = has_lane(b, present, source);
    b.select(exists, value, zero)
}

/// A ballot, match or reduction over the lanes of `group`, by a loop in which all threads `read` every lane.
pub fn fold_lanes(
    b: &mut Builder,
    shape: Shape,
    op: Warp,
    group: Value,
    own: Value,
    read: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let initial = [b.constant(Type::I32, 0), b.constant(op.signature().1, identity(op))];
    let last = b.repeat(&initial, |b, state| {
        let (lane, so_far) = (state[0], state[1]);
        let other = read(b, lane);
        let with_lane = match op {
            Warp::Reduce(combine) => b.binary(combine, so_far, other),
            _ => {
                let counts = match op {
                    Warp::Match => b.compare(Compare::Eq, other, own),
                    _ => b.compare_with(Compare::Ne, other, 0),
                };
                let (vote, shift) = (b.resize(counts, Type::I64), b.resize(lane, Type::I64));
                let vote = b.binary(Binary::Shl, vote, shift);
                b.binary(Binary::Or, so_far, vote)
            }
        };
        let (is_member, next_lane) = (has_lane(b, group, lane), b.binary_with(Binary::Add, lane, 1));
        let next = vec![next_lane, b.select(is_member, with_lane, so_far)];
        (b.compare_with(Compare::ULt, next_lane, shape.warp_size.into()), next)
    });
    last[1]
}

fn identity(op: Warp) -> u64 {
    match op {
        Warp::Reduce(Binary::And | Binary::UMin) => u32::MAX.into(),
        Warp::Reduce(Binary::SMin) => i32::MAX as u64,
        Warp::Reduce(Binary::SMax) => i32::MIN as u64,
        _ => 0,
    }
}
