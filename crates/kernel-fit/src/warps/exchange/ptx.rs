//! Warp operations as NVIDIA's own instructions, which since Volta have HIP's meaning for any mask.

use kernel_ir::{Binary, Builder, Compare, Function, Op, Shuffle, Type, Value, Warp};

use super::fold_lanes;
use crate::warps::shape::Shape;
use crate::warps::sites::lanes_of;

/// From this compute capability, lanes wait for each other by mask, and threads that have returned are not counted.
pub const OLDEST: u32 = 70;
const OLDEST_WITH_REDUX: u32 = 80;
pub const WARP_SIZE: u32 = 32;

const BALLOT: &str = "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }";
const BLOCK_COUNT: &str = "{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }";

/// Assumes that all the lanes that have not returned reach each site without a mask.
pub fn run(function: &mut Function, shape: Option<Shape>, capability: u32) {
    function.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let Op::Warp(op) = inst.op else { return None };
        if let Warp::BlockAny | Warp::BlockCount = op {
            let count = instruction(b, BLOCK_COUNT, Type::I32, &inst.args);
            return Some(if op == Warp::BlockAny { b.compare_with(Compare::Ne, count, 0) } else { count });
        }
        let (mask, operands) = (lanes_of(b, inst.args[0]), &inst.args[1..]);
        Some(match op {
            Warp::Shuffle(mode) => shuffle(b, mode, mask, operands),
            Warp::Ballot => lanes_that(b, BALLOT, tested_word(b.function, operands[0]), mask),
            Warp::Match => lanes_that(b, "match.any.sync.b32 %0, %1, %2;", operands[0], mask),
            Warp::Reduce(combine) if capability >= OLDEST_WITH_REDUX => {
                instruction(b, redux(combine), Type::I32, &[operands[0], mask])
            }
            Warp::Reduce(_) => reduce_by_shuffles(b, shape.expect("it has warp operations"), op, mask, operands[0]),
            _ => instruction(b, "bar.warp.sync %0;", Type::Void, &[mask]),
        })
    });
}

/// Keeps the driver from moving accesses past this place. The hardware runs the lanes that are together in step.
pub fn keep_order(b: &mut Builder) {
    instruction(b, "{ .reg .b32 m; activemask.b32 m; bar.warp.sync m; }", Type::Void, &[]);
}

/// All operands are passed as 32 bits.
fn instruction(b: &mut Builder, text: &'static str, ty: Type, operands: &[Value]) -> Value {
    let args: Vec<Value> = operands.iter().map(|&operand| b.resize(operand, Type::I32)).collect();
    b.emit(Op::Ptx { text, pure: false }, ty, &args)
}

/// What is not zero when `condition` holds. Given a bit as 0 or 1, the driver would spend two more instructions on it.
fn tested_word(function: &Function, condition: Value) -> Value {
    match (function[condition].op, &function[condition].args[..]) {
        (Op::Compare(Compare::Ne), &[word, zero])
            if function[word].ty == Type::I32 && function.as_constant(zero) == Some(0) =>
        {
            word
        }
        _ => condition,
    }
}

/// The hardware's answer also covers other groups that happen to run the instruction at the same time.
fn lanes_that(b: &mut Builder, text: &'static str, operand: Value, mask: Value) -> Value {
    let lanes = instruction(b, text, Type::I32, &[operand, mask]);
    let lanes = b.resize(lanes, Type::I64);
    b.binary(Binary::And, lanes, mask)
}

fn shuffle(b: &mut Builder, mode: Shuffle, mask: Value, operands: &[Value]) -> Value {
    let (text, last_lane) = match mode {
        Shuffle::Index => ("shfl.sync.idx.b32 %0, %1, %2, %3, %4;", WARP_SIZE - 1),
        Shuffle::Up => ("shfl.sync.up.b32 %0, %1, %2, %3, %4;", 0),
        Shuffle::Down => ("shfl.sync.down.b32 %0, %1, %2, %3, %4;", WARP_SIZE - 1),
        Shuffle::Xor => ("shfl.sync.bfly.b32 %0, %1, %2, %3, %4;", WARP_SIZE - 1),
    };
    let mut operand = operands[1];
    if mode != Shuffle::Index {
        // The hardware reads five bits, so 32 is the distance 0, at which a lane keeps its value.
        operand = b.binary_with(Binary::UMin, operand, WARP_SIZE.into());
        operand = b.binary_with(Binary::And, operand, (WARP_SIZE - 1).into());
    }
    let (width, whole) = (b.binary_with(Binary::UMin, operands[2], WARP_SIZE.into()), WARP_SIZE.into());
    let whole = b.constant(Type::I32, whole);
    let segment_bits = b.binary(Binary::Sub, whole, width);
    let segment_bits = b.binary_with(Binary::Shl, segment_bits, 8);
    let bounds = b.binary_with(Binary::Or, segment_bits, last_lane.into());
    instruction(b, text, Type::I32, &[operands[0], operand, bounds, mask])
}

fn redux(combine: Binary) -> &'static str {
    match combine {
        Binary::Add => "redux.sync.add.u32 %0, %1, %2;",
        Binary::And => "redux.sync.and.b32 %0, %1, %2;",
        Binary::Or => "redux.sync.or.b32 %0, %1, %2;",
        Binary::Xor => "redux.sync.xor.b32 %0, %1, %2;",
        Binary::UMin => "redux.sync.min.u32 %0, %1, %2;",
        Binary::UMax => "redux.sync.max.u32 %0, %1, %2;",
        Binary::SMin => "redux.sync.min.s32 %0, %1, %2;",
        Binary::SMax => "redux.sync.max.s32 %0, %1, %2;",
        _ => unreachable!("no primitive reduces by {combine:?}"),
    }
}

fn reduce_by_shuffles(b: &mut Builder, shape: Shape, op: Warp, mask: Value, own: Value) -> Value {
    let (yes, width) = (b.constant(Type::Bool, 1), b.constant(Type::I32, WARP_SIZE.into()));
    let group = lanes_that(b, BALLOT, yes, mask);
    fold_lanes(b, shape, op, group, own, |b, lane| shuffle(b, Shuffle::Index, mask, &[own, lane, width]))
}
