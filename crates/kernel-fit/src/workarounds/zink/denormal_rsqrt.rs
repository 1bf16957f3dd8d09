//! Vulkan's reciprocal square root takes a denormal float for zero.

use kernel_ir::{Math, Module, Op, Type};
use opencl_devices::Target;

use crate::float::formula;

pub fn run(module: &mut Module, target: &Target) {
    module.rewrite(|b, value| {
        let (Op::Math(Math::Rsqrt), Type::F32) = (b.function[value].op, b.ty(value)) else { return None };
        Some(formula::build(b, target, [b.function[value].args[0]], |[x]| {
            let is_tiny = x.abs().lt(f64::from(f32::MIN_POSITIVE));
            let root = is_tiny.select(x * 2_f64.powi(24), x).math(Math::Rsqrt, []);
            is_tiny.select(root * 2_f64.powi(12), root)
        }))
    });
}
