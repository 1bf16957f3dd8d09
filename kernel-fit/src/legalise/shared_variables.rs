//! PoCL 3 has clang optimise OpenCL C as if one thread ran it, with local variables as static ones. One that is only
//! accessed at constant places, and written before it is read, silently becomes private. An offset that clang cannot
//! know to be zero prevents that, and costs nothing once the driver knows the size of the work-group.

use kernel_ir::{Binary, Module, Op, Query, Type};

use crate::{Route, Target};

pub fn run(module: &mut Module, target: &Target) {
    if !target.is_cpu || target.route != Route::Source {
        return;
    }
    module.kernel_mut().rewrite(|b, value| {
        let inst = b.function[value].clone();
        let Op::SharedVariable(_) = inst.op else { return None };
        let (start, size) = (b.push(inst), b.emit(Op::Query(Query::BlockSize, 0), Type::I64, &[]));
        let zero = b.binary_with(Binary::LShr, size, 31);
        Some(b.offset(start, zero, 1))
    });
}
