//! The table by which a kernel follows the host's pointers, where a device has pinned and managed memory at other
//! addresses: see [`kernel_fit::AddressTable`].

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use kernel_fit::AddressTable;
use parking_lot::Mutex;

use super::{Allocation, Kind};
use crate::device::{Device, PerDevice};
use crate::error::Result;

/// The host's memory that kernels may hold pointers to, by id.
static KNOWN: Mutex<BTreeMap<u64, Weak<Allocation>>> = Mutex::new(BTreeMap::new());
/// Changes with that.
static GENERATION: AtomicU64 = AtomicU64::new(0);
/// Each with the generation that it was made for.
static TABLES: PerDevice<Mutex<(u64, Option<Arc<Allocation>>)>> = PerDevice::new(|_| Mutex::default());

fn is_concerned(allocation: &Allocation) -> bool {
    let is_displacing = |device: &Device| device.info.memory.displaces_host_memory();
    allocation.kind != Kind::Device && Device::all().unwrap_or_default().iter().any(is_displacing)
}

pub(super) fn note(allocation: &Arc<Allocation>) {
    if is_concerned(allocation) && KNOWN.lock().insert(allocation.id, Arc::downgrade(allocation)).is_none() {
        GENERATION.fetch_add(1, SeqCst);
    }
}

pub(super) fn forget(allocation: &Allocation) {
    if is_concerned(allocation) && KNOWN.lock().remove(&allocation.id).is_some() {
        GENERATION.fetch_add(1, SeqCst);
    }
}

/// Gives each allocation the shadow that it needs. `None` if `device` has all of them where the host has.
pub fn table(device: &'static Device) -> Result<Option<Arc<Allocation>>> {
    if !device.info.memory.displaces_host_memory() {
        return Ok(None);
    }
    let generation = GENERATION.load(SeqCst);
    if let (made_for, table) = &*TABLES.of(device).lock()
        && *made_for == generation
    {
        return Ok(table.clone());
    }
    // Launches in flight keep the old one.
    let table = make_table(device)?;
    *TABLES.of(device).lock() = (generation, table.clone());
    Ok(table)
}

fn make_table(device: &'static Device) -> Result<Option<Arc<Allocation>>> {
    let known: Vec<_> = KNOWN.lock().values().filter_map(Weak::upgrade).collect();
    let mut entries = Vec::new();
    // The range of one that is no longer registered may have become another's.
    for allocation in known.iter().filter(|it| it.kind != Kind::Registered || !it.freed.load(SeqCst)) {
        let (start, place) = (allocation.address as u64, allocation.view(device)?.address as u64);
        entries.extend((place != start).then(|| (start..start + allocation.size as u64, place)));
    }
    let Some(AddressTable(words)) = AddressTable::new(entries) else { return Ok(None) };
    let table = Allocation::new(device, Kind::Device, size_of_val(&words[..]), 0)?;
    table.write(0, bytemuck::cast_slice(&words)).map(|()| Some(table))
}
