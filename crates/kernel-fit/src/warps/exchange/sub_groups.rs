//! Warp operations on a device whose sub-groups can be made as wide as a warp.

use kernel_ir::{Binary, Builder, Function, Op, Scope, SubGroup, Type, Value, Warp};

use super::{fold_lanes, source_lane, zero_if_absent};
use crate::warps::shape::Shape;
use crate::warps::sites::lanes_of;

/// Some drivers form sub-groups along x only.
pub fn line_up_with_warps(shape: Shape) -> bool {
    shape.block[0] == shape.threads() || shape.block[0].is_multiple_of(shape.warp_size)
}

/// Assumes that all lanes of a warp reach each site together, as OpenCL demands.
pub fn run(function: &mut Function, shape: Shape, is_cpu: bool) {
    let emit = |b: &mut Builder, op, ty, args: &[Value]| b.emit(Op::SubGroup { op, size: shape.warp_size }, ty, args);
    function.rewrite(|b, value| {
        let (op, args) = match b.function[value].op {
            // Intel's CPU runtime loses threads at a sub-group's barrier that other sub-groups pass by. There a
            // sub-group is one vector, so a fence is enough, with any operation that asks for its size.
            Op::Warp(Warp::Sync) if is_cpu => {
                let lane = shape.lane(b);
                emit(b, SubGroup::Sum, Type::I32, &[lane]);
                return Some(b.emit(Op::Fence(Scope::Block), Type::Void, &[]));
            }
            Op::Warp(Warp::Sync) => return Some(emit(b, SubGroup::Barrier, Type::Void, &[])),
            Op::Warp(op) if !matches!(op, Warp::BlockAny | Warp::BlockCount) => (op, b.function[value].args.clone()),
            _ => return None,
        };
        let (named, present) = (lanes_of(b, args[0]), shape.present(b));
        let group = b.binary(Binary::And, named, present);
        let read = |b: &mut Builder, lane| emit(b, SubGroup::Shuffle, Type::I32, &[args[1], lane]);
        Some(match op {
            Warp::Shuffle(mode) => {
                let source = source_lane(b, shape, mode, args[2], args[3]);
                let value = read(b, source);
                zero_if_absent(b, shape, source, value)
            }
            Warp::Ballot => {
                let (ty, lane) = (Type::int(shape.warp_size), shape.lane(b));
                let [vote, shift] = [args[1], lane].map(|value| b.resize(value, ty));
                let bit = b.binary(Binary::Shl, vote, shift);
                let votes = emit(b, SubGroup::Sum, ty, &[bit]);
                let votes = b.resize(votes, Type::I64);
                b.binary(Binary::And, votes, group)
            }
            _ => fold_lanes(b, shape, op, group, args[1], read),
        })
    });
}
