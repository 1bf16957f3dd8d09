//! After a store to a thread's own variable, Mesa forgets what it knew of that variable, but not of a pointer that it
//! cannot trace to one. A second load through `c ? &a : &b` so gives the value of the first. It keeps volatile ones.

use kernel_ir::{Flags, Function, Module, Op, Space, Type, Value};

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let inst = &b.function[value];
        let is_access = matches!(inst.op, Op::Load { .. } | Op::Store { .. });
        if is_access && b.ty(inst.args[0]) == Type::Ptr(Space::Private) && !is_in_variable(b.function, inst.args[0]) {
            b.function[value].flags |= Flags::VOLATILE;
        }
        None
    });
}

fn is_in_variable(function: &Function, mut pointer: Value) -> bool {
    while let Op::Offset { .. } = function[pointer].op {
        pointer = function[pointer].args[0];
    }
    matches!(function[pointer].op, Op::Alloca(_))
}
