//! Keeps a driver that vectorises across work-items from counting the iterations of a loop over threads.
//!
//! Intel's runs a loop vectoriser and an unroller first. To them the iterations of one lane are a loop with a long
//! stride, which they fill with gathers, or unroll and hoist over the barriers. Both leave a loop alone if they cannot
//! tell when it ends, so its test sees the counter through a zero that no compiler can know.

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, Function, Op};

use crate::opaque::opaque;

/// For the kernel's own loops that step by a vector or more, such as one over the warps of a block.
pub fn long_strides(kernel: &mut Function, lanes: u32) {
    let original = kernel.clone();
    let sources = Sources::new(&original);
    kernel.rewrite(|b, value| {
        let Op::Compare(_) = b.function[value].op else { return None };
        let next = b.function[value].args[0];
        let (Op::Binary(Binary::Add), &[last, step]) = (b.function[next].op, &b.function[next].args[..]) else {
            return None;
        };
        let is_counter = b.function[last].op == Op::Param && !b.function.params().contains(&last);
        let starts_anew = || sources.of(last).iter().all(|&it| it == next || b.function.as_constant(it).is_some());
        if b.function.as_constant(step)? > lanes.into() && is_counter && starts_anew() {
            b.function[value].args[0] = opaque(b, next);
        }
        None
    });
}
