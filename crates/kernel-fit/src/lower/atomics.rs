//! Floating-point additions, increments and decrements take the device's own instruction where it has one, and a
//! compare-and-swap loop elsewhere. Fences get the scope that the device can give.

use kernel_ir::{Atomic, Binary, Builder, Cast, Module, Op, Scope, Space, Type, Value};
use opencl_devices::{FloatAtomics, Route, Target};

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| {
            // Without fine-grained memory nothing outside the device can watch, and Mesa refuses the scope.
            if let Op::Atomic(_, scope) | Op::Fence(scope) = &mut b.function[value].op
                && target.ptx.is_none()
            {
                *scope = Scope::Device.min(*scope);
            }
            match b.function[value].op {
                Op::Fence(scope) if target.ptx.is_some() => Some(b.emit(ptx_fence(scope), Type::Void, &[])),
                Op::Atomic(Atomic::FAdd, scope) => float_add(b, value, scope, target),
                Op::Atomic(op @ (Atomic::Increment | Atomic::Decrement), scope) => {
                    Some(count(b, value, op, scope, target))
                }
                _ => None,
            }
        });
    }
}

fn ptx_fence(scope: Scope) -> Op {
    let text = match scope {
        Scope::Block => "membar.cta;",
        Scope::Device => "membar.gl;",
        Scope::System => "membar.sys;",
    };
    Op::Ptx { text, pure: false }
}

fn float_add(b: &mut Builder, value: Value, scope: Scope, target: &Target) -> Option<Value> {
    let (ty, pointer, addend) = (b.ty(value), b.function[value].args[0], b.function[value].args[1]);
    let (ability, text, first_capability) = match (b.ty(pointer) == Type::Ptr(Space::Global), ty == Type::F32) {
        (true, true) => (FloatAtomics::GLOBAL_F32, "atom.global.add.f32 %0, [%1], %2;", 20),
        (false, true) => (FloatAtomics::SHARED_F32, "atom.shared.add.f32 %0, [%1], %2;", 20),
        (true, false) => (FloatAtomics::GLOBAL_F64, "atom.global.add.f64 %0, [%1], %2;", 60),
        (false, false) => (FloatAtomics::SHARED_F64, "atom.shared.add.f64 %0, [%1], %2;", 60),
    };
    if target.route == Route::Spirv && target.float_atomics.contains(ability) {
        None
    } else if target.ptx >= Some(first_capability) && (ty == Type::F32 || target.fp64) {
        Some(b.emit(Op::Ptx { text, pure: false }, ty, &[pointer, addend]))
    } else {
        Some(swap_loop(b, pointer, addend, scope))
    }
}

/// Compares bits, so that a NaN ends the loop too.
fn swap_loop(b: &mut Builder, pointer: Value, addend: Value, scope: Scope) -> Value {
    let (float, bits) = (b.ty(addend), Type::int(b.ty(addend).bits()));
    let old = b.atomic_update((pointer, bits, scope), |b, old| {
        let old = b.cast(Cast::Bitcast, old, float);
        let sum = b.binary(Binary::FAdd, old, addend);
        b.cast(Cast::Bitcast, sum, bits)
    });
    b.cast(Cast::Bitcast, old, float)
}

fn count(b: &mut Builder, value: Value, op: Atomic, scope: Scope, target: &Target) -> Value {
    let (pointer, limit) = (b.function[value].args[0], b.function[value].args[1]);
    if target.ptx.is_none() {
        return b.atomic_update((pointer, Type::I32, scope), |b, old| b.atomic_effect(op, old, &[limit]));
    }
    let text = match (b.ty(pointer) == Type::Ptr(Space::Global), op == Atomic::Increment) {
        (true, true) => "atom.global.inc.u32 %0, [%1], %2;",
        (true, false) => "atom.global.dec.u32 %0, [%1], %2;",
        (false, true) => "atom.shared.inc.u32 %0, [%1], %2;",
        (false, false) => "atom.shared.dec.u32 %0, [%1], %2;",
    };
    b.emit(Op::Ptx { text, pure: false }, Type::I32, &[pointer, limit])
}
