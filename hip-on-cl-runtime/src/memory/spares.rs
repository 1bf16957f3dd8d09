//! Freed managed memory that the driver moves, kept for the next request. It moves by whole storages, so it cannot be
//! cut from slabs, and a storage takes NVIDIA's driver over a millisecond to make.

use std::collections::VecDeque;

use parking_lot::Mutex;

use super::arena::{Block, block_size, free_bytes};
use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::opencl::Storage;

/// Each holds memory of the host's as well as the device's.
const MOST_BLOCKS: usize = 256;
const MOST_BYTES: usize = 512 << 20;

/// The oldest comes first.
#[derive(Default)]
pub struct Spares(Mutex<VecDeque<Block>>);

impl Spares {
    pub fn allocate(&self, device: &'static Device, size: usize) -> Result<Block> {
        let wanted = block_size(size).ok_or(Error::OutOfMemory)?;
        let mut blocks = self.0.lock();
        let spare = blocks.iter().rposition(|block| block.size() == wanted).and_then(|index| blocks.remove(index));
        drop(blocks);
        let new = || {
            ensure(size <= free_bytes(device), Error::OutOfMemory)
                .and_then(|()| Block::alone(device, wanted, Storage::managed))
        };
        spare.map_or_else(new, Ok)
    }

    pub fn free(&self, block: Block) {
        if block.size() > MOST_BYTES || !block.storage.is_with_host() {
            return;
        }
        let (mut blocks, mut released) = (self.0.lock(), Vec::new());
        blocks.push_back(block);
        while blocks.len() > MOST_BLOCKS || blocks.iter().map(Block::size).sum::<usize>() > MOST_BYTES {
            released.extend(blocks.pop_front());
        }
        // First, since a driver may wait for the device before it frees.
        drop(blocks);
    }

    pub fn trim(&self) {
        let _released = std::mem::take(&mut *self.0.lock());
    }
}
