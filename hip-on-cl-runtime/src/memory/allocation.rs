//! A range of memory that the runtime knows. It is released when its last user, be that the program, a command or a
//! graph, lets go. Whoever launches work on it keeps it until that work has finished.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use formats::profile_log::Memory;
use kernel_fit::Descriptor;
use opencl_devices::Managed;
use parking_lot::Mutex;

use super::advice::Advised;
use super::arena::{Arena, Arenas, Block};
use super::mirror::Mirror;
use super::watch::Watch;
use super::{Pool, address_map, host_pointers};
use crate::check;
use crate::device::Device;
use crate::error::{Error, Result, ensure, valid};
use crate::opencl::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Device,
    Pinned,
    Managed,
    /// The program's own memory.
    Registered,
}

impl From<Kind> for Memory {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Pinned | Kind::Registered => Self::Pinned,
            Kind::Managed => Self::Managed,
            Kind::Device => Self::Device,
        }
    }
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
    /// What kernels may be specialised on, if it is a texture or surface object.
    pub descriptor: OnceLock<Arc<Descriptor>>,
    pub advice: Mutex<Advised>,
    /// The program wants every blocking copy and fill of it waited for.
    pub synchronous: AtomicBool,
    pub(super) mirror: Mirror,
    pub(super) freed: AtomicBool,
    pub(super) watch: Watch,
    block: Option<Block>,
}

impl Allocation {
    /// `size` is not zero, and `kind` is not [`Kind::Registered`].
    pub fn new(device: &'static Device, kind: Kind, size: usize, flags: u32) -> Result<Arc<Self>> {
        let (mut block, watch) = Watch::allocate(size, |size| match arena(device, kind) {
            Some(arena) => arena.allocate(device, size),
            None => Arenas::of(device).managed.allocate(device, size),
        })?;
        // Programs count on managed memory starting as zeros, as a GPU's does.
        if std::mem::replace(&mut block.is_used, true) && kind == Kind::Managed {
            // SAFETY: the host reaches the block, which is that large and nobody else's.
            unsafe { (block.address as *mut u8).write_bytes(0, size) };
        }
        // Only memory that the program registered and then freed can be in the way.
        Self::list(device, kind, block.address, size, flags, Some(block), watch)
    }

    /// # Safety
    /// The range stays valid until the program unregisters it.
    pub unsafe fn register(device: &'static Device, address: usize, size: usize, flags: u32) -> Result<Arc<Self>> {
        valid(address != 0 && size != 0 && address.checked_add(size).is_some_and(|end| is_mapped(address, end)))?;
        Self::list(device, Kind::Registered, address, size, flags, None, Watch::default())
    }

    fn list(
        device: &'static Device,
        kind: Kind,
        address: usize,
        size: usize,
        flags: u32,
        block: Option<Block>,
        watch: Watch,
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
            descriptor: OnceLock::new(),
            advice: Mutex::default(),
            synchronous: AtomicBool::new(false),
            mirror: Mirror::default(),
            freed: AtomicBool::new(false),
            watch,
            block,
        });
        ensure(address_map::insert(address, &allocation), Error::HostMemoryAlreadyRegistered)?;
        if allocation.moves_in_place() {
            Mirror::start(&allocation);
        }
        if kind == Kind::Managed {
            host_pointers::note(&allocation);
        }
        Ok(allocation)
    }

    /// Leaves it to the program to free, and gives its address.
    pub fn give_to_program(self: Arc<Self>) -> usize {
        let address = self.address;
        self.freed.store(false, Relaxed);
        check::active().inspect(|checker| self.note_given(checker));
        host_pointers::note(&self);
        address_map::give_to_program(self);
        address
    }

    pub(super) fn mark_freed(&self) {
        check::active().inspect(|checker| self.note_freed(checker));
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
}

/// Whether the process has all of these addresses.
pub fn is_mapped(start: usize, end: usize) -> bool {
    const PAGE: usize = 4096;
    let start = start / PAGE * PAGE;
    // SAFETY: this kind of `msync` only checks the range.
    unsafe { libc::msync(start as *mut _, end - start, libc::MS_ASYNC) == 0 }
}

/// `None` for managed memory that the driver moves, which it does by whole storages.
fn arena(device: &Device, kind: Kind) -> Option<&'static Arena> {
    match kind {
        Kind::Device => Some(&Arenas::of(device).device),
        Kind::Managed if device.info.memory.managed != Managed::LikePinned => None,
        _ => Some(&Arenas::of(device).pinned),
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        address_map::remove(self.address, self);
        host_pointers::forget(self);
        self.mirror.end(self);
        if let Some(pool) = self.pool.get() {
            pool.note_release();
        }
        let release = |(block, device, kind)| match arena(device, kind) {
            Some(arena) => arena.free(device, block),
            None => Arenas::of(device).managed.free(block),
        };
        match self.block.take() {
            Some(block) if self.is_watched() => self.retire(block).into_iter().for_each(release),
            Some(block) => release((block, self.device, self.kind)),
            None => {}
        }
    }
}
