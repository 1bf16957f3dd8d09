//! A range of memory that the runtime knows. It is released when its last user, be that the program, a command or a
//! graph, lets go. Whoever launches work on it keeps it until that work has finished.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use opencl_devices::Managed;
use parking_lot::Mutex;

use super::advice::Advised;
use super::arena::{Arena, Block};
use super::mirror::Mirror;
use super::{Pool, address_map};
use crate::device::Device;
use crate::error::{Error, Result, ensure, valid};
use crate::opencl::{Blocking, Side, Storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Device,
    Pinned,
    Managed,
    /// The program's own memory.
    Registered,
}

pub struct Allocation {
    pub address: usize,
    pub size: usize,
    pub kind: Kind,
    pub device: &'static Device,
    /// Of the call that made it.
    pub flags: u32,
    /// Never used twice.
    pub id: u64,
    pub pool: OnceLock<Arc<Pool>>,
    pub advice: Mutex<Advised>,
    /// The program wants every blocking copy and fill of it waited for.
    pub synchronous: AtomicBool,
    pub(super) mirror: Mirror,
    pub(super) freed: AtomicBool,
    block: Option<Block>,
}

impl Allocation {
    /// `size` is not zero, and `kind` is not [`Kind::Registered`].
    pub fn new(device: &'static Device, kind: Kind, size: usize, flags: u32) -> Result<Arc<Self>> {
        let block = match arena(device, kind) {
            Some(arena) => arena.allocate(device, size)?,
            None if size > device.free_bytes() => return Err(Error::OutOfMemory),
            None => Block::alone(device, size, Storage::managed)?,
        };
        // Only memory that the program registered and then freed can be in the way.
        Self::list(device, kind, block.address, size, flags, Some(block))
    }

    /// # Safety
    /// The range stays valid until the program unregisters it.
    pub unsafe fn register(device: &'static Device, address: usize, size: usize, flags: u32) -> Result<Arc<Self>> {
        valid(address != 0 && size != 0 && address.checked_add(size).is_some_and(|end| is_mapped(address, end)))?;
        Self::list(device, Kind::Registered, address, size, flags, None)
    }

    fn list(
        device: &'static Device,
        kind: Kind,
        address: usize,
        size: usize,
        flags: u32,
        block: Option<Block>,
    ) -> Result<Arc<Self>> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let allocation = Arc::new(Self {
            address,
            size,
            kind,
            device,
            flags,
            id: NEXT_ID.fetch_add(1, Relaxed),
            pool: OnceLock::new(),
            advice: Mutex::default(),
            synchronous: AtomicBool::new(false),
            mirror: Mirror::default(),
            freed: AtomicBool::new(false),
            block,
        });
        ensure(address_map::insert(address, &allocation), Error::HostMemoryAlreadyRegistered)?;
        if allocation.moves_in_place() {
            Mirror::start(&allocation);
        }
        Ok(allocation)
    }

    /// Leaves it to the program to free, and gives its address.
    pub fn give_to_program(self: Arc<Self>) -> usize {
        let address = self.address;
        self.freed.store(false, Relaxed);
        address_map::give_to_program(self);
        address
    }

    pub(super) fn mark_freed(&self) {
        self.freed.store(true, Relaxed);
        if let Some(pool) = self.pool.get() {
            pool.note_free(self.size);
        }
        // The program may register the same range again while a graph still holds this.
        if self.kind == Kind::Registered {
            address_map::remove(self.address, self);
        }
    }

    pub fn storage(&self) -> Option<&Storage> {
        self.block.as_ref().map(|block| &*block.storage)
    }

    /// Whether its own storage must be handed back and forth between host and device.
    pub fn moves_in_place(&self) -> bool {
        self.kind == Kind::Managed && self.storage().is_some_and(Storage::is_handed_over)
    }

    /// Where a transfer finds the byte at `offset`.
    pub(super) fn side(&self, offset: usize) -> Side<'_> {
        Side { storage: self.storage().filter(|_| self.kind == Kind::Device), address: self.address + offset }
    }

    /// Writes at once, whatever the streams are doing.
    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.prepare_access(offset, bytes.len())?;
        // SAFETY: the range was checked, and `bytes` is borrowed for the whole copy.
        unsafe { copy_now(self.device, self.side(offset), Side::host(bytes.as_ptr() as usize), bytes.len()) }
    }

    /// Reads at once, whatever the streams are doing.
    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        self.prepare_access(offset, bytes.len())?;
        // SAFETY: the range was checked, and `bytes` is borrowed for the whole copy.
        unsafe { copy_now(self.device, Side::host(bytes.as_mut_ptr() as usize), self.side(offset), bytes.len()) }
    }

    fn prepare_access(&self, offset: usize, bytes: usize) -> Result<()> {
        valid(offset.checked_add(bytes).is_some_and(|end| end <= self.size))?;
        self.recall()
    }
}

/// Whether the process has all of these addresses.
fn is_mapped(start: usize, end: usize) -> bool {
    const PAGE: usize = 4096;
    let start = start / PAGE * PAGE;
    // SAFETY: this kind of `msync` only checks the range.
    unsafe { libc::msync(start as *mut _, end - start, libc::MS_ASYNC) == 0 }
}

/// Copies within the host's memory, or between that and `device`'s, and waits.
///
/// # Safety
/// Both sides are valid for `bytes`.
pub(super) unsafe fn copy_now(device: &'static Device, to: Side, from: Side, bytes: usize) -> Result<()> {
    if bytes == 0 || (host_reaches(to) && host_reaches(from)) {
        // SAFETY: the caller vouches for both ranges, and they are at these addresses for the host.
        unsafe { std::ptr::copy(from.address as *const u8, to.address as *mut u8, bytes) };
        return Ok(());
    }
    let queue = &device.context()?.service;
    // A blocking write may only have been staged, and other queues must see it.
    let blocking = if to.storage.is_some() { Blocking::No } else { Blocking::Yes };
    // SAFETY: the caller vouches for both ranges, and the copy ends within this call.
    unsafe { queue.copy(to, from, bytes, blocking) }?;
    if blocking == Blocking::No { queue.finish() } else { Ok(()) }
}

pub(super) fn host_reaches(side: Side) -> bool {
    side.storage.is_none_or(|storage| storage.context.info.memory.host_reaches_device)
}

/// `None` for managed memory that the driver moves, which it does by whole storages.
fn arena(device: &Device, kind: Kind) -> Option<&Arena> {
    match kind {
        Kind::Device => Some(&device.arenas.device),
        Kind::Managed if device.info.memory.managed != Managed::LikePinned => None,
        _ => Some(&device.arenas.pinned),
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        address_map::remove(self.address, self);
        self.mirror.end(self);
        if let Some(pool) = self.pool.get() {
            pool.note_release();
        }
        if let (Some(block), Some(arena)) = (self.block.take(), arena(self.device, self.kind)) {
            arena.free(self.device, block);
        }
    }
}
