//! The caching allocator. Drivers take up to milliseconds for an allocation, and launch slower when there are many,
//! so small blocks are cut from slabs, and freed blocks wait for the next request of their size.

use std::collections::BTreeMap;
use std::sync::Arc;

use opencl_devices::complain;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Timeline;
use super::spares::Spares;
use crate::device::{Device, PerDevice};
use crate::error::{Error, Result, ensure};
use crate::opencl::{ALIGNMENT, Context, Storage};

/// GPUs' runtimes round each allocation up to this or more, and code counts on it: rocPRIM 5's merge writes that far.
const GRANULE: usize = 512;
const SLAB: usize = 2 << 20;
const LARGEST_IN_SLAB: usize = SLAB / 8;
/// An arena keeps at most this fraction of the device's memory unused.
const CACHE_FRACTION: usize = 16;

pub struct Arenas {
    pub device: Arena,
    pub pinned: Arena,
    pub(super) managed: Spares,
}

pub struct Arena {
    make_storage: MakeStorage,
    state: Mutex<State>,
}

type MakeStorage = fn(&'static Context, usize) -> Result<Storage>;

#[derive(Default)]
struct State {
    /// By size.
    cached: BTreeMap<usize, Vec<Block>>,
    cached_bytes: usize,
    used_bytes: usize,
    /// The part of the newest slab that was never handed out.
    uncut: Option<Block>,
}

pub struct Block {
    pub storage: Arc<Storage>,
    pub address: usize,
    /// An allocation has had it before.
    pub is_used: bool,
    size: usize,
}

impl Default for Arenas {
    fn default() -> Self {
        let arena = |make_storage| Arena { make_storage, state: Mutex::default() };
        Self { device: arena(Storage::on_device), pinned: arena(Storage::pinned), managed: Spares::default() }
    }
}

impl Arenas {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Arenas> = PerDevice::new(|_| Arenas::default());
        ALL.of(device)
    }

    /// Gives all unused memory back to the driver.
    pub fn trim(&self) {
        self.device.trim();
        self.pinned.trim();
        self.managed.trim();
    }
}

/// OpenCL does not tell what other processes use.
pub fn free_bytes(device: &Device) -> usize {
    device.info.limits.memory_bytes.saturating_sub(Arenas::of(device).device.used_bytes())
}

impl Block {
    /// A block with a storage to itself, for at least `size` bytes and one more.
    pub fn alone(device: &'static Device, size: usize, make_storage: MakeStorage) -> Result<Self> {
        let (context, size) = (device.context()?, size.checked_add(2 * ALIGNMENT).ok_or(Error::OutOfMemory)?);
        let storage = make_storage(context, size).or_else(|_| {
            // Stream-ordered frees may be waiting for their streams.
            Timeline::all(device).iter().for_each(|timeline| timeline.release_deferred());
            Arenas::of(device).trim();
            make_storage(context, size).inspect_err(|_| explain_limit(device, size))
        })?;
        // Drivers may refuse to align so far.
        let address = storage.address.next_multiple_of(ALIGNMENT);
        Ok(Self { address, is_used: false, size: size - 2 * ALIGNMENT, storage: Arc::new(storage) })
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    fn cut(&mut self, size: usize) -> Option<Self> {
        self.size = self.size.checked_sub(size)?;
        self.address += size;
        Some(Self { storage: self.storage.clone(), address: self.address - size, is_used: false, size })
    }
}

fn explain_limit(device: &Device, size: usize) {
    let (name, limit) = (&device.info.name, device.info.limits.allocation_bytes);
    if size > limit && !device.info.memory.lifts_size_limit {
        complain!("cannot allocate {} MiB: the driver of {name} gives at most {} MiB at once", size >> 20, limit >> 20);
    }
}

/// The size of the block for a request. It is always larger, so that a pointer past the end of one allocation never
/// points to the start of the next.
pub(super) fn block_size(size: usize) -> Option<usize> {
    let step = if size < LARGEST_IN_SLAB { (size.next_power_of_two() / 8).max(GRANULE) } else { 64 << 10 };
    size.checked_add(1)?.checked_next_multiple_of(step)
}

impl Arena {
    pub fn allocate(&self, device: &'static Device, size: usize) -> Result<Block> {
        let size = block_size(size).ok_or(Error::OutOfMemory)?;
        let ready = self.state.lock().take(size);
        if let Some(block) = ready {
            return Ok(block);
        }
        // Some drivers promise any amount, and fail only when it is touched.
        ensure(size <= device.info.limits.memory_bytes.saturating_sub(self.used_bytes()), Error::OutOfMemory)?;
        let mut block = Block::alone(device, if size <= LARGEST_IN_SLAB { SLAB } else { size }, self.make_storage)?;
        let wanted = block.cut(size).expect("a new storage is large enough");
        let mut state = self.state.lock();
        state.used_bytes += size;
        if size <= LARGEST_IN_SLAB {
            state.uncut = Some(block);
        }
        Ok(wanted)
    }

    pub fn free(&self, device: &Device, block: Block) {
        let limit = device.info.limits.memory_bytes / CACHE_FRACTION;
        let is_large = block.size > LARGEST_IN_SLAB;
        let mut state = self.state.lock();
        state.used_bytes -= block.size;
        state.cached_bytes += block.size;
        state.cached.entry(block.size).or_default().push(block);
        if is_large && state.cached_bytes > limit {
            drop(state);
            self.trim();
        }
    }

    pub fn used_bytes(&self) -> usize {
        self.state.lock().used_bytes
    }

    fn trim(&self) {
        // Dropped after the lock is released, since a driver may wait for the device before it frees.
        let _unused = self.state.lock().take_unused_storages();
    }
}

impl State {
    fn take(&mut self, size: usize) -> Option<Block> {
        let block =
            self.take_cached(size).or_else(|| self.uncut.as_mut().filter(|_| size <= LARGEST_IN_SLAB)?.cut(size))?;
        self.used_bytes += block.size;
        Some(block)
    }

    fn take_cached(&mut self, size: usize) -> Option<Block> {
        let (&found, blocks) = self.cached.range_mut(size..=size.saturating_add(size / 8)).next()?;
        let block = blocks.pop();
        if blocks.is_empty() {
            self.cached.remove(&found);
        }
        self.cached_bytes -= found;
        block
    }

    /// The cached blocks of storages in which no block is in use.
    fn take_unused_storages(&mut self) -> Vec<Block> {
        let mut cached_blocks = FxHashMap::<usize, usize>::default();
        for block in self.cached.values().flatten() {
            *cached_blocks.entry(block.storage.address).or_default() += 1;
        }
        let is_unused = |block: &mut Block| cached_blocks[&block.storage.address] == Arc::strong_count(&block.storage);
        let unused: Vec<_> = self.cached.values_mut().flat_map(|blocks| blocks.extract_if(.., is_unused)).collect();
        self.cached.retain(|_, blocks| !blocks.is_empty());
        self.cached_bytes -= unused.iter().map(|block| block.size).sum::<usize>();
        unused
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_aligned_larger_than_its_request_and_wastes_little() {
        for size in (0..30).flat_map(|shift| [(1 << shift) - 1, 1 << shift, (1 << shift) + 1]) {
            let block = block_size(size).unwrap();
            assert!(block > size && block.is_multiple_of(GRANULE), "{size}");
            assert!(block - size <= (size / 4).max(GRANULE), "{size}");
        }
        assert_eq!(block_size(usize::MAX), None);
    }
}
