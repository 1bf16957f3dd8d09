//! The passes that only make a kernel faster. They use what a launch proves, which no compiler knows ahead of time,
//! and put the code in the form that each kind of driver optimises best.

pub mod aliasing;
mod arithmetic;
mod barriers;
pub mod constants;
pub mod displacements;
mod first_rounds;
mod merged_blocks;
mod ptx_math;
mod ragged_rows;
mod split_indices;
mod thread_loops;
mod top_tests;
pub mod vectors;
mod wide_indices;
pub mod wide_vectors;
mod wrapping_counters;

use formats::bundle::Kernel;
use kernel_ir::Module;

use crate::analysis::Overlaps;
use crate::{Error, Facts, Geometry, Merging, Target};

/// The passes that follow the one for warps, since they take barriers in OpenCL's sense.
pub fn run(
    module: &mut Module,
    kernel: &Kernel,
    overlaps: &Overlaps,
    facts: &Facts,
    target: &Target,
) -> Result<Geometry, Error> {
    if target.ptx.is_some() {
        module.functions.iter_mut().for_each(wrapping_counters::run);
        module.functions.iter_mut().for_each(ptx_math::pair_sines);
        if kernel.is_fast_math {
            module.functions.iter_mut().for_each(ptx_math::flush_denormals);
        }
    }
    barriers::run(module.kernel_mut(), overlaps);
    arithmetic::run(module.kernel_mut(), facts);
    if !target.is_cpu {
        displacements::run(module.kernel_mut(), facts);
    }
    vectors::run(module, &kernel.parameters, overlaps, facts, target);
    if target.ptx.is_some() {
        first_rounds::run(module.kernel_mut());
    }
    let merging = if target.is_cpu { for_cpu(module, facts, target)? } else { None };
    Ok(Geometry { work_group: module.block_size, merging })
}

fn for_cpu(module: &mut Module, facts: &Facts, target: &Target) -> Result<Option<Merging>, Error> {
    module.is_scalar = ragged_rows::prevail(module, target);
    if !module.is_scalar {
        thread_loops::cut_strided_loops(module, facts, target);
    }
    let mut merging = merged_blocks::run(module, facts, target);
    wide_vectors::run(module, merging.as_mut(), facts, target);
    split_indices::run(module.kernel_mut(), facts);
    wide_indices::run(module.kernel_mut(), facts);
    thread_loops::run(module, facts, target)?;
    if target.cpu.is_some_and(|cpu| !cpu.has_scalar_code) {
        top_tests::run(module.kernel_mut());
    }
    Ok(merging)
}
