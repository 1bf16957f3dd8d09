//! Zink gives a constant the type of its first use. If that makes a double of 64 zero bits which also index an array,
//! no Vulkan driver takes its code. So the kernel first compares an integer with zero, and hides the tiny doubles
//! whose bits could be an index.

use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Module, Op, Query, Space, Type};

use crate::opaque::hide_operand;

const LARGEST_INDEX: u64 = 1 << 20;

pub fn run(module: &mut Module) {
    if !module.functions.iter().flat_map(|function| &function.values).any(|inst| inst.ty == Type::F64) {
        return;
    }
    module.rewrite(|b, value| {
        for (place, arg) in b.function[value].args.clone().into_iter().enumerate() {
            if b.ty(arg) == Type::F64 && matches!(b.function.as_constant(arg), Some(1..LARGEST_INDEX)) {
                hide_operand(b, value, place);
            }
        }
        None
    });
    module.kernel_mut().prepend(BlockId::ENTRY, |b| {
        let [width, height] = [0, 1].map(|axis| b.emit(Op::Query(Query::GridSize, axis), Type::I64, &[]));
        let blocks = b.binary(Binary::Mul, width, height);
        let never = b.compare_with(Compare::Eq, blocks, 0);
        let store = |b: &mut Builder| {
            let nowhere = b.cast(Cast::IntToPtr, width, Type::Ptr(Space::Global));
            b.store(nowhere, height);
            Vec::new()
        };
        b.if_else(never, store, |_| Vec::new());
    });
}
