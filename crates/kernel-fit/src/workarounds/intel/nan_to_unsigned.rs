//! Intel's runtime converts NaN to the largest unsigned number, where a GPU gives zero.

use kernel_ir::{Cast, Compare, Module, Op};

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        if let (Op::Cast(Cast::FloatToUnsigned), &[x]) = (b.function[value].op, &b.function[value].args[..]) {
            let zero = b.constant(b.ty(x), 0);
            let is_positive = b.compare(Compare::FLt, zero, x);
            b.function[value].args[0] = b.select(is_positive, x, zero);
        }
        None
    });
}
