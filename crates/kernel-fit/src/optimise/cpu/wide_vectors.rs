//! Asks a CPU's driver for vectors several registers wide, where a small loop would otherwise wait for its own results.
//!
//! A GPU hides the latency of `sum += a * b` behind other warps. A core can only overlap it with other threads' sums if
//! those are in the same pass through the loop.

use kernel_ir::analysis::Cfg;
use kernel_ir::{Cast, Flags, Module, Op};
use opencl_devices::Target;

use crate::specialise::WIDEST_VECTOR;
use crate::{Facts, Merging};

/// Registers per value, with the most instructions that a kernel may have for it. A larger one has parallel work of
/// its own, would spill, and would take much longer to build.
const FACTORS: [(u32, usize); 2] = [(4, 80), (2, 200)];

pub fn run(module: &mut Module, merging: Option<&mut Merging>, facts: &Facts, target: &Target) {
    let (Some(width), Some([row, ..])) = (width(module, target), facts.block) else { return };
    // The blocks that it takes to fill whole vectors.
    let blocks = width >> row.trailing_zeros().min(width.ilog2());
    match merging {
        _ if blocks == 1 => {}
        Some(merging) if facts.fills_vectors && blocks <= merging.most_blocks => merging.least_blocks = blocks,
        _ => return,
    }
    module.vector_width = Some(width);
}

/// Threads that wait for each other are left alone: a lock that one lane holds would stall more of them.
pub fn width(module: &Module, target: &Target) -> Option<u32> {
    let is_plain = module.instructions().all(|inst| match inst.op {
        Op::Load { .. } | Op::Store { .. } => !inst.flags.contains(Flags::VOLATILE),
        // These are the built-ins that Intel's library has in no wide form.
        Op::Cast(Cast::FloatToSigned | Cast::FloatToUnsigned) => false,
        op => op.is_pure(),
    });
    let (lanes, size) = (target.cpu?.lanes, module.instructions().count());
    let mut widths = FACTORS.iter().filter(|&&(_, most)| size <= most).map(|(factor, _)| lanes * factor);
    let width = widths.find(|&width| width <= WIDEST_VECTOR && target.sub_groups.sizes.contains(&width))?;
    (is_plain && !module.is_scalar && Cfg::new(module.kernel()).has_loop()).then_some(width)
}
