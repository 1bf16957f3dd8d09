//! Cleans up after other passes, so that they can build naively. Real optimisation is LLVM's job before, and the
//! driver's after. It never duplicates or merges control flow, so threads reconverge where they did before.

mod control_flow;
mod dead_code;
mod evaluate;
mod fold;

pub use control_flow::sort_blocks;
pub use evaluate::evaluate;

use crate::Function;

/// Each iteration feeds the next; two or three settle real kernels.
const MAX_ITERATIONS: usize = 8;

/// Leaves no unreachable block, and the blocks in reverse postorder. The function's parameters stay.
pub fn run(function: &mut Function) {
    for _ in 0..MAX_ITERATIONS {
        fold::run(function);
        let mut changed = control_flow::decide_branches(function);
        control_flow::sort_blocks(function);
        changed |= control_flow::remove_trivial_params(function);
        if !changed {
            break;
        }
    }
    dead_code::run(function);
    control_flow::merge_chains(function);
    control_flow::sort_blocks(function);
}
