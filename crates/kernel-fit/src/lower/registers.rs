//! Sees to it that a block's registers fit a multiprocessor of NVIDIA's, and otherwise leaves their number to ptxas.
//!
//! Told the block's shape, ptxas gives a kernel that must spill anyway only 32 registers, and it spills many times as
//! much. Given a limit instead, it takes a few more than it would have, which can cost a small kernel a resident block.
//! A grid too small to fill the GPU loses none, and with more registers it waits for many loads at once.

use kernel_ir::Module;

use crate::Facts;

const REGISTERS_PER_BLOCK: u32 = 65536;
const MOST_PER_THREAD: u32 = 255;
/// Registers are allocated to four warps at a time.
const THREADS_PER_SHARE: u32 = 128;
const WARP_SIZE: u32 = 32;
const LARGEST_BLOCK: u32 = 1024;
/// Instructions, below which a kernel is unlikely to spill.
const SMALL_KERNEL: usize = 1000;

/// Whether all blocks are resident at once, even if each takes all the registers that it can.
pub fn are_plentiful(grid: [u32; 3], block: [u32; 3], multiprocessors: u32) -> bool {
    let blocks = grid.iter().fold(1, |all: u32, &size| all.saturating_mul(size));
    let threads = block.iter().product::<u32>().next_multiple_of(WARP_SIZE);
    blocks <= multiprocessors * (REGISTERS_PER_BLOCK / MOST_PER_THREAD / threads).max(1)
}

/// Gives the limit per thread that the driver must be told.
pub fn run(module: &mut Module, facts: &Facts, is_cooperative: bool) -> Option<u32> {
    // The occupancy of a cooperative kernel is a promise, made for the registers of the largest block.
    module.work_group.take_if(|_| is_cooperative);
    let threads = module.work_group.map_or(LARGEST_BLOCK, |shape| shape.iter().product());
    let limit = Some(REGISTERS_PER_BLOCK / threads.next_multiple_of(THREADS_PER_SHARE) / 8 * 8);
    let limit = limit.filter(|&limit| limit < MOST_PER_THREAD);
    if limit.is_none() || module.instructions().count() >= SMALL_KERNEL {
        module.work_group = None;
    }
    if facts.spares_registers {
        return limit.or(Some(MOST_PER_THREAD));
    }
    limit.filter(|_| module.work_group.is_none())
}
