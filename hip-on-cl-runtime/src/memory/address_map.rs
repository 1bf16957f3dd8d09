//! Which allocation an address lies in. Addresses are unique in the process, so there is one map for all devices.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use parking_lot::RwLock;

use super::{Allocation, Arenas};
use crate::device::Device;

/// By first address. An allocation that has a shadow on some device is listed there too.
static MAP: RwLock<BTreeMap<usize, Entry>> = RwLock::new(BTreeMap::new());

struct Entry {
    size: usize,
    allocation: Weak<Allocation>,
    /// The program's own reference, until it frees the allocation.
    program: Option<Arc<Allocation>>,
}

#[derive(Clone)]
pub struct Place {
    pub allocation: Arc<Allocation>,
    pub offset: usize,
}

impl Place {
    pub fn address(&self) -> usize {
        self.allocation.address + self.offset
    }

    /// The bytes from here to the allocation's end.
    pub fn room(&self) -> usize {
        self.allocation.size - self.offset
    }
}

/// The place of a byte that the program may use.
pub fn find(address: usize) -> Option<Place> {
    find_for_kernel(address).filter(|place| place.room() > 0 && !place.allocation.freed.load(Relaxed))
}

/// Also finds the address past an allocation's end, and an allocation whose free still waits in a stream.
pub fn find_for_kernel(address: usize) -> Option<Place> {
    let map = MAP.read();
    let (start, entry) = map.range(..=address).next_back().filter(|(start, entry)| address - *start <= entry.size)?;
    Some(Place { allocation: entry.allocation.upgrade()?, offset: address - start })
}

/// Each with the address at which it is listed, in order.
pub(super) fn all() -> Vec<(usize, Arc<Allocation>)> {
    MAP.read().iter().filter_map(|(&start, entry)| Some((start, entry.allocation.upgrade()?))).collect()
}

/// Lists `allocation` at `start`, unless that overlaps another.
pub(super) fn insert(start: usize, allocation: &Arc<Allocation>) -> bool {
    let mut map = MAP.write();
    let overlaps = map.range(..start + allocation.size).next_back().is_some_and(|(at, it)| at + it.size > start);
    if !overlaps {
        map.insert(start, Entry { size: allocation.size, allocation: Arc::downgrade(allocation), program: None });
    }
    !overlaps
}

pub(super) fn remove(start: usize, allocation: &Allocation) {
    let mut map = MAP.write();
    if map.get(&start).is_some_and(|entry| std::ptr::eq(entry.allocation.as_ptr(), allocation)) {
        map.remove(&start);
    }
}

/// Keeps `allocation` alive until the program frees it.
pub(super) fn give_to_program(allocation: Arc<Allocation>) {
    if let Some(entry) = MAP.write().get_mut(&allocation.address) {
        entry.program = Some(allocation);
    }
}

/// Whether an allocation that the program has yet to free starts at `address`.
pub fn is_with_program(address: usize) -> bool {
    MAP.read().get(&address).is_some_and(|entry| entry.program.is_some())
}

/// Ends the program's use of the allocation that starts at `address`, if it is `acceptable`. Of two threads that free
/// one allocation, only one gets it.
pub fn take_from_program(address: usize, acceptable: impl Fn(&Allocation) -> bool) -> Option<Arc<Allocation>> {
    let allocation = MAP.write().get_mut(&address)?.program.take_if(|allocation| acceptable(allocation))?;
    allocation.mark_freed();
    Some(allocation)
}

/// Frees all that the program allocated on `device`.
pub fn free_all(device: &Device) {
    let on_device = |allocation: &mut Arc<Allocation>| allocation.device == device;
    let freed: Vec<_> = MAP.write().values_mut().filter_map(|entry| entry.program.take_if(on_device)).collect();
    freed.into_iter().for_each(|allocation| allocation.mark_freed());
    Arenas::of(device).trim();
}
