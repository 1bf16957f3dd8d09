//! llvmpipe runs a short branch, and the rest of a loop after a `break`, even when no thread takes it. It masks what
//! threads do there, but not a load whose address is the same for all, so `if (p) x = *p` faults on a null pointer.
//! Adding a zero that seems to differ between threads makes it a masked load.

use kernel_ir::analysis::Cfg;
use kernel_ir::{Binary, BlockId, Builder, FunctionId, Module, Op, Query, Space, Type, Value};

pub fn run(module: &mut Module) {
    // Or the driver would know that nothing differs.
    module.work_group.take_if(|size| *size == [1; 3]);
    for (index, function) in module.functions.iter_mut().enumerate() {
        let cfg = Cfg::new(function);
        // A branch that holds a loop is never short.
        let is_safe =
            |block| (index == FunctionId::KERNEL.index() && block == BlockId::ENTRY) || cfg.is_loop_header(block);
        function.rewrite(|b, value| {
            let inst = &b.function[value];
            if matches!(inst.op, Op::Load { .. }) && b.ty(inst.args[0]) == Type::Ptr(Space::Global) && !is_safe(b.block)
            {
                let (pointer, zero) = (inst.args[0], varying_zero(b));
                b.function[value].args[0] = b.offset(pointer, zero, 1);
            }
            None
        });
    }
}

fn varying_zero(b: &mut Builder) -> Value {
    let [x, y, z] = [0, 1, 2].map(|axis| b.emit(Op::Query(Query::ThreadIndex, axis), Type::I32, &[]));
    let grid = b.emit(Op::Query(Query::GridSize, 0), Type::I32, &[]);
    let zero = b.binary_with(Binary::AShr, grid, 31);
    let thread = [y, z].into_iter().fold(x, |sum, index| b.binary(Binary::Or, sum, index));
    let product = b.binary(Binary::And, thread, zero);
    b.resize(product, Type::I64)
}
