//! How many blocks fit on a multiprocessor, and which size fills it best.

use hip_abi::*;

use super::functions::{by_stub, find};
use super::{Out, entry};
use crate::code::Function;
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};

fn resident(blocks: &Out<i32>, function: &Function, threads: i32, shared: usize, flags: u32) -> Result<()> {
    valid(threads > 0 && flags <= hipOccupancyDisableCachingOverride)?;
    blocks.write(function.resident_blocks(Device::current()?, threads as u32, shared) as i32)
}

/// A `limit` of zero is none.
pub fn best(
    grid: &Out<i32>,
    block: &Out<i32>,
    function: &Function,
    shared: impl Fn(u32) -> usize,
    limit: i32,
) -> Result<()> {
    let limit = u32::try_from(limit).or(Err(Error::InvalidValue))?;
    let (threads, blocks) = function.best_block(Device::current()?, shared, if limit == 0 { u32::MAX } else { limit });
    grid.write(blocks as i32).and(block.write(threads as i32))
}

macro_rules! occupancy {
    ($($find:ident($kernel:ty): $resident:ident $resident_with_flags:ident $best:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $resident(blocks: Out<i32>, kernel: $kernel, threads: i32, shared: usize) -> Status {
            entry(|| resident(&blocks, &*$find(kernel)?, threads, shared, hipOccupancyDefault))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $resident_with_flags(
            blocks: Out<i32>, kernel: $kernel, threads: i32, shared: usize, flags: u32,
        ) -> Status {
            entry(|| resident(&blocks, &*$find(kernel)?, threads, shared, flags))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $best(grid: Out<i32>, block: Out<i32>, kernel: $kernel, shared: usize, limit: i32) -> Status {
            entry(|| best(&grid, &block, &*$find(kernel)?, |_| shared, limit))
        }
    )*};
}

occupancy! {
    by_stub(usize):
        hipOccupancyMaxActiveBlocksPerMultiprocessor
        hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
        hipOccupancyMaxPotentialBlockSize;
    find(hipFunction_t):
        hipModuleOccupancyMaxActiveBlocksPerMultiprocessor
        hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
        hipModuleOccupancyMaxPotentialBlockSize;
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
    grid: Out<i32>,
    block: Out<i32>,
    function: hipFunction_t,
    shared: usize,
    limit: i32,
    flags: u32,
) -> Status {
    entry(|| {
        valid(flags <= hipOccupancyDisableCachingOverride)?;
        best(&grid, &block, &*find(function)?, |_| shared, limit)
    })
}
