//! By default zink tells the Vulkan driver that NaN, infinities and the sign of zero do not matter. It also splits each
//! `mad` into a product and a sum that must stay apart, which halves a GPU's rate. A mode on each operation mends both.

use kernel_ir::{Binary, Flags, Math, Module, Op};

pub fn run(module: &mut Module) {
    module.states_float_modes = true;
    module.rewrite(|b, value| {
        b.function[value].flags.remove(Flags::CONTRACT);
        let (Op::Math(Math::Mad), &[x, y, z]) = (b.function[value].op, &b.function[value].args[..]) else {
            return None;
        };
        let product = b.binary(Binary::FMul, x, y);
        let sum = b.binary(Binary::FAdd, product, z);
        [product, sum].into_iter().for_each(|part| b.function[part].flags.insert(Flags::CONTRACT));
        Some(sum)
    });
}
