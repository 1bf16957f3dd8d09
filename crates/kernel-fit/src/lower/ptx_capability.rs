//! Tells the code whether the device takes PTX, and drops what it keeps for other devices.

use kernel_ir::{Module, Op, Type, simplify};
use opencl_devices::Target;

pub fn run(module: &mut Module, target: &Target) {
    let capability = target.ptx.unwrap_or(0).into();
    for function in &mut module.functions {
        if function.body().any(|value| function[value].op == Op::PtxCapability) {
            function.rewrite(|b, value| {
                (b.function[value].op == Op::PtxCapability).then(|| b.constant(Type::I32, capability))
            });
            simplify::run(function);
        }
    }
}
