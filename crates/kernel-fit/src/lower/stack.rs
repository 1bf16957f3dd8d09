//! Gives the explicit call stack of a recursive kernel its size, which is only known at launch.

use kernel_ir::{Layout, Module, Op, Type};

/// Programs choose `hipLimitStackSize` for a GPU's frames. Ours are larger, since they also hold what a GPU keeps in
/// registers.
fn with_headroom(limit: u32) -> u32 {
    limit.min(1 << 24).next_multiple_of(8) * 2 + 2048
}

pub fn run(module: &mut Module, limit: u32) {
    let layout = Layout::new(with_headroom(limit), 16);
    for function in &mut module.functions {
        function.rewrite(|b, value| match b.function[value].op {
            Op::Stack => Some(b.emit(Op::Alloca(layout), b.ty(value), &[])),
            Op::StackSize => Some(b.constant(Type::I32, layout.size.into())),
            _ => None,
        });
    }
}
