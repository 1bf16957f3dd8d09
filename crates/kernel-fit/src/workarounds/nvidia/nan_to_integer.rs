//! NVIDIA's GPUs convert NaN to the top bit, from a double or to 64 bits. The IR asks for zero, as HIP does, and a CUDA
//! source has chosen for itself.

use kernel_ir::{Cast, Compare, Module, Op};

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let (Op::Cast(Cast::FloatToSigned | Cast::FloatToUnsigned), &[x]) = (inst.op, &inst.args[..]) else {
            return None;
        };
        (b.ty(x).bits() == 64 || inst.ty.bits() == 64).then(|| {
            let (is_nan, zero, converted) = (b.compare(Compare::FNe, x, x), b.constant(inst.ty, 0), b.push(inst));
            b.select(is_nan, zero, converted)
        })
    });
}
