//! `-ftz=true`: arithmetic on floats takes denormal operands for zero, and gives zero for denormal results.
//!
//! OpenCL's option for this is only a hint, and on a CPU it flushes doubles too, so the code does it itself.

use crate::FLUSHING_ATTRIBUTE;
use crate::llvm::{Builder, FastMath, Module, Opcode, Shape, Value};

/// Both signs' bits in the mask of `llvm.is.fpclass`.
const DENORMAL_CLASSES: i64 = 0x90;

/// These only read or move bits, or promise to keep denormals.
const EXACT_INTRINSICS: [&str; 4] = ["llvm.is.fpclass.", "llvm.copysign.", "llvm.fabs.", "__fmaf_ieee_"];

/// While the functions of the device library are still declarations.
pub fn flush(module: &Module) {
    let functions = module.definitions().filter(|function| function.text_attribute(FLUSHING_ATTRIBUTE).is_some());
    let arithmetic: Vec<Value> = functions.flat_map(Value::body).filter(|&inst| is_arithmetic(inst)).collect();
    for &inst in &arithmetic {
        for (index, operand) in inst.operands().enumerate().filter(|&(_, it)| is_float(it) && !is_arithmetic(it)) {
            inst.set_operand(index, flushed(&Builder::before(module, inst), operand));
        }
    }
    for inst in arithmetic.into_iter().filter(|&inst| is_float(inst) && !is_fused(inst)) {
        let users = inst.users();
        let result = flushed(&Builder::after(module, inst), inst);
        for user in users {
            user.operands()
                .enumerate()
                .filter(|&(_, it)| it == inst)
                .for_each(|(index, _)| user.set_operand(index, result));
        }
    }
}

fn is_float(value: Value) -> bool {
    value.ty().lanes().0.shape() == Shape::Float
}

fn is_arithmetic(value: Value) -> bool {
    use Opcode::*;
    match value.opcode() {
        Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFCmp | LLVMFPExt | LLVMFPTrunc) => true,
        _ => value.called_function().is_some_and(|function| {
            function.is_declaration() && !EXACT_INTRINSICS.iter().any(|name| function.name().starts_with(name))
        }),
    }
}

/// A product that is fused with a sum has no result of its own.
fn is_fused(inst: Value) -> bool {
    let is_sum = |user: &Value| user.is(Opcode::LLVMFAdd) || user.is(Opcode::LLVMFSub);
    inst.is(Opcode::LLVMFMul) && inst.fast_math().contains(FastMath::CONTRACT) && inst.users().iter().all(is_sum)
}

fn flushed<'m>(b: &Builder<'m>, x: Value) -> Value<'m> {
    let classes = x.ty().lanes().0.with_int_lanes(32).constant(DENORMAL_CLASSES);
    let is_denormal = b.call_intrinsic("llvm.is.fpclass", &[x.ty()], &[x, classes]);
    b.select(is_denormal, b.call_intrinsic("llvm.copysign", &[x.ty()], &[x.ty().zero(), x]), x)
}
