//! Gives floating-point operations a GPU's results. See docs/floating-point.md.

mod arithmetic;
mod built_ins;
mod formula;
mod fused;
mod half;
mod half_conversion;
mod library;
mod native;
mod rounding;
mod significands;
mod special_values;
mod whole_numbers;
mod wide;

use kernel_ir::Module;

use crate::Target;

/// Each pass may write operations that a later one mends.
pub fn run(module: &mut Module, target: &Target) {
    half::run(module, target);
    native::run(module, target);
    library::run(module, target);
    rounding::run(module, target);
    fused::run(module, target);
    special_values::run(module, target);
    whole_numbers::run(module, target);
    built_ins::run(module, target);
}
