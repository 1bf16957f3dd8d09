//! A site is a convergent instruction: a barrier or a warp operation.

use kernel_ir::{BlockId, Builder, Function, Op, Type, Value, Warp};

/// The mask that stands for the lanes that arrive together.
const TOGETHER: u64 = 0;

/// Which threads take part in a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Participants {
    Block,
    /// The lanes that arrive together.
    Together,
    /// The lanes of this mask.
    Named(Value),
    /// The thread only lets the others run.
    Nobody,
}

pub fn participants(function: &Function, value: Value) -> Option<Participants> {
    let inst = &function[value];
    match inst.op {
        op if op.is_barrier() => Some(Participants::Block),
        Op::Warp(Warp::Yield) => Some(Participants::Nobody),
        Op::Warp(_) if function.as_constant(inst.args[0]) == Some(TOGETHER) => Some(Participants::Together),
        Op::Warp(_) => Some(Participants::Named(inst.args[0])),
        _ => None,
    }
}

/// The site of a block, once [`Flow`](super::analysis::Flow) has given each site a block of its own.
pub fn site_in(function: &Function, block: BlockId) -> Option<(Value, Participants)> {
    let &first = function[block].body.first()?;
    Some((first, participants(function, first)?))
}

pub fn has_lane_sites(function: &Function) -> bool {
    function
        .body()
        .any(|value| participants(function, value).is_some_and(|participants| participants != Participants::Block))
}

pub fn emit(b: &mut Builder, op: Warp, args: &[Value]) -> Value {
    b.emit(Op::Warp(op), op.signature().1, args)
}

/// An operation of the lanes that arrive together.
pub fn emit_together(b: &mut Builder, op: Warp, operands: &[Value]) -> Value {
    let mask = b.constant(Type::I64, TOGETHER);
    emit(b, op, &[&[mask], operands].concat())
}

pub fn emit_barrier(b: &mut Builder) -> Value {
    b.emit(Op::Barrier, Type::Void, &[])
}

/// The lanes that a mask stands for, where all the lanes of a warp arrive together.
pub fn lanes_of(b: &mut Builder, mask: Value) -> Value {
    if b.function.as_constant(mask) == Some(TOGETHER) { b.constant(Type::I64, u64::MAX) } else { mask }
}
