//! Intel's runtime takes a denormal modulo itself to be itself.

use kernel_ir::{Math, Module, Op};
use opencl_devices::Target;

use crate::float::formula::{self, Expr};

pub fn run(module: &mut Module, target: &Target) {
    module.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
        (Op::Math(Math::Fmod), &[x, y]) => Some(formula::build(b, target, [x, y], modulo)),
        _ => None,
    });
}

fn modulo([x, y]: [Expr; 2]) -> Expr {
    let rest = x.math(Math::Fmod, [y]);
    rest.abs().eq(y.abs()).select(x.sign().as_float(), rest)
}
