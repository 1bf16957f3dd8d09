//! llvmpipe runs a short branch, and the rest of a loop after a `break`, even when no thread takes it. It masks what
//! threads do there, but not a load whose address is the same for all, so `if (p) x = *p` faults on a null pointer.
//! Adding a zero that seems to differ between threads makes it a masked load.

use kernel_ir::analysis::Cfg;
use kernel_ir::{Atomic, Binary, BlockId, Builder, FunctionId, Layout, Module, Op, Query, Space, Type, Value};

pub fn run(module: &mut Module, is_cpu: bool) {
    // Below zink, llvmpipe is always told the size of the group.
    let may_seem_alone = !is_cpu && module.work_group.is_none_or(|size| size == [1; 3]);
    // Or the driver would know that nothing differs.
    module.work_group.take_if(|size| *size == [1; 3]);
    for (index, function) in module.functions.iter_mut().enumerate() {
        let mut own_zero = None;
        if may_seem_alone {
            function.prepend(BlockId::ENTRY, |b| own_zero = Some(private_zero(b)));
        }
        let cfg = Cfg::new(function);
        // A branch that holds a loop is never short.
        let is_safe =
            |block| (index == FunctionId::KERNEL.index() && block == BlockId::ENTRY) || cfg.is_loop_header(block);
        function.rewrite(|b, value| {
            let inst = &b.function[value];
            let is_load = matches!(inst.op, Op::Load { .. } | Op::Atomic(Atomic::Load, _));
            if is_load && b.ty(inst.args[0]) == Type::Ptr(Space::Global) && !is_safe(b.block) {
                let (pointer, zero) = (inst.args[0], own_zero.unwrap_or_else(|| varying_zero(b)));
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

/// Whatever comes from a thread's own array may differ between threads.
fn private_zero(b: &mut Builder) -> Value {
    let array = b.function.add_to_entry(Op::Alloca(Layout::new(8, 4)), Type::Ptr(Space::Private));
    let [stored, loaded] = [1, 2].map(|axis| {
        let size = b.emit(Op::Query(Query::GridSize, axis), Type::I32, &[]);
        let zero = b.binary_with(Binary::LShr, size, 31);
        (b.offset(array, zero, 4), zero)
    });
    b.store(stored.0, stored.1);
    let zero = b.load(Type::I32, loaded.0);
    b.resize(zero, Type::I64)
}
