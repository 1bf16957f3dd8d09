//! Sees to it that a block's registers fit a multiprocessor of NVIDIA's, and otherwise leaves their number to ptxas.
//!
//! Told the block's shape, ptxas gives a kernel that must spill anyway only 32 registers, and it spills many times as
//! much. Given a limit instead, it takes up to half as many again as it would have, which can cost a resident block. So
//! a kernel gets the shape until it is known to spill. A grid too small to fill the GPU loses no block, and with more
//! registers it waits for many loads at once.

use formats::bundle::{Kernel, Parameter};
use kernel_ir::Module;

use crate::Facts;

const REGISTERS_PER_BLOCK: u32 = 65536;
const MOST_PER_THREAD: u32 = 255;
/// Registers are allocated to four warps at a time.
const THREADS_PER_SHARE: u32 = 128;
const WARP_SIZE: u32 = 32;
const LARGEST_BLOCK: u32 = 1024;
/// ptxas takes no lower limit.
const FEWEST_PER_THREAD: u32 = 24;

/// Whether all blocks are resident at once, even if each takes all the registers that it can.
pub fn are_plentiful(grid: [u32; 3], block: [u32; 3], multiprocessors: u32) -> bool {
    let blocks = grid.iter().fold(1, |all: u32, &size| all.saturating_mul(size));
    let threads = block.iter().product::<u32>().next_multiple_of(WARP_SIZE);
    blocks <= multiprocessors * (REGISTERS_PER_BLOCK / MOST_PER_THREAD / threads).max(1)
}

/// Gives the limit per thread that the driver must be told.
pub fn run(module: &mut Module, kernel: &Kernel, facts: &Facts) -> Option<u32> {
    // The occupancy of a cooperative kernel is a promise, made for the registers of the largest block.
    let is_cooperative = kernel.parameters.contains(&Parameter::GridState);
    module.work_group.take_if(|_| is_cooperative);
    let largest = kernel.max_threads.filter(|_| !is_cooperative).unwrap_or(LARGEST_BLOCK);
    let share = |threads: u32| REGISTERS_PER_BLOCK / threads.next_multiple_of(THREADS_PER_SHARE) / 8 * 8;
    let threads = module.work_group.map_or(largest, |shape| shape.iter().product());
    // As nvcc does, it ignores bounds that cannot be met.
    let asked = kernel
        .max_threads
        .zip(kernel.min_blocks)
        .map(|(threads, blocks)| share(threads.next_multiple_of(WARP_SIZE) * blocks));
    let asked = asked.filter(|&asked| asked >= FEWEST_PER_THREAD && !facts.spares_registers);
    let limit = share(threads).min(asked.unwrap_or(u32::MAX)).min(MOST_PER_THREAD);
    // A small block may have all registers anyway.
    let needs_limit = limit < MOST_PER_THREAD;
    module.work_group.take_if(|_| !needs_limit || facts.spills || asked.is_some());
    (facts.spares_registers || asked.is_some() || needs_limit && module.work_group.is_none()).then_some(limit)
}
