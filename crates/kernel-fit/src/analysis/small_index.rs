//! Indices that cannot wrap, since the launch accesses little memory through their pointer.

use kernel_ir::{Cast, Function, Op, Type, Value};

use super::Origins;
use crate::specialise::Facts;

/// The 32-bit index of an `Offset` that the launch shows to lie within ±[`SMALL`](crate::specialise::SMALL), read as
/// signed.
pub fn small_index(function: &Function, offset: Value, origins: &Origins, facts: &Facts) -> Option<Value> {
    let inst = &function[offset];
    let is_small = || facts.all_pointers(origins.of(offset), |pointer| pointer.is_small);
    if !(matches!(inst.op, Op::Offset { scale: 1.. }) && is_small()) {
        return None;
    }
    let index = &function[inst.args[1]];
    let narrow = matches!(index.op, Op::Cast(Cast::ZExt | Cast::SExt)).then(|| index.args[0]);
    narrow.filter(|&narrow| function[narrow].ty == Type::I32)
}
