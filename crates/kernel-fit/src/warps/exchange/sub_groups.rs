//! Warp operations on a device whose sub-groups can be made as wide as a warp. A wider one runs several warps,
//! which may part: Vega has 64 lanes.

use kernel_ir::{Binary, Builder, Function, Op, Scope, SubGroup, Type, Value, Warp};
use opencl_devices::Target;

use super::{fold_lanes, source_lane, zero_if_absent};
use crate::warps::shape::Shape;
use crate::warps::sites::lanes_of;

/// Some drivers form sub-groups along x only.
pub fn line_up_with_warps(shape: Shape) -> bool {
    shape.block[0] == shape.threads() || shape.block[0].is_multiple_of(shape.warp_size)
}

/// Assumes that all lanes of a warp reach each site together, as OpenCL demands.
pub fn run(function: &mut Function, shape: Shape, target: &Target) {
    let size = target.sub_groups.size_for(shape.warp_size).expect("the plan has asked");
    let emit = |b: &mut Builder, op, ty, args: &[Value]| b.emit(Op::SubGroup { op, size }, ty, args);
    let are_non_uniform = target.sub_groups.are_non_uniform;
    // The place of this warp's lane 0 in its sub-group.
    let first_lane = |b: &mut Builder, ty| {
        let rank = shape.rank(b);
        let rank = b.resize(rank, ty);
        b.binary_with(Binary::And, rank, (size - shape.warp_size).into())
    };
    function.rewrite(|b, value| {
        let (op, args) = match b.function[value].op {
            // Intel's CPU runtime loses threads at a sub-group's barrier that other sub-groups pass by. There a
            // sub-group is one vector, so a fence is enough, with any operation that asks for its size.
            Op::Warp(Warp::Sync) if target.is_cpu => {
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
        let read = |b: &mut Builder, lane| {
            if !are_non_uniform {
                return emit(b, SubGroup::Shuffle, Type::I32, &[args[1], lane]);
            }
            let first = first_lane(b, Type::I32);
            let lane = b.binary(Binary::Or, first, lane);
            emit(b, SubGroup::NonUniformShuffle, Type::I32, &[args[1], lane])
        };
        Some(match op {
            Warp::Shuffle(mode) => {
                let source = source_lane(b, shape, mode, args[2], args[3]);
                let value = read(b, source);
                zero_if_absent(b, shape, source, value)
            }
            Warp::Ballot if are_non_uniform => {
                let (all, first) = (emit(b, SubGroup::Ballot, Type::I64, &[args[1]]), first_lane(b, Type::I64));
                let votes = b.binary(Binary::LShr, all, first);
                b.binary(Binary::And, votes, group)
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
