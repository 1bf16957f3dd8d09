//! The runtime's own reads and writes of an allocation. They happen at once, whatever the streams are doing.
//!
//! The program may be writing its memory meanwhile, so no Rust reference ever lies over it.

use super::{Allocation, Kind};
use crate::device::Device;
use crate::error::{Result, valid};
use crate::opencl::{Blocking, Side};

impl Allocation {
    /// Where a transfer finds the byte at `offset`.
    pub fn side(&self, offset: usize) -> Side<'_> {
        Side { storage: self.storage().filter(|_| self.kind == Kind::Device), address: self.address + offset }
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.prepare_access(offset, bytes.len())?;
        // SAFETY: the range was checked, and `bytes` is borrowed for the whole copy.
        unsafe { copy_now(self.device, self.side(offset), Side::host(bytes.as_ptr() as usize), bytes.len()) }
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        self.prepare_access(offset, bytes.len())?;
        // SAFETY: the range was checked, and `bytes` is borrowed for the whole copy.
        unsafe { copy_now(self.device, Side::host(bytes.as_mut_ptr() as usize), self.side(offset), bytes.len()) }
    }

    pub fn read_items<T: bytemuck::Pod>(&self, offset: usize, count: usize) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); count];
        self.read(offset, bytemuck::cast_slice_mut(&mut items)).map(|()| items)
    }

    pub fn clear(&self) -> Result<()> {
        self.recall()?;
        let side = self.side(0);
        if host_reaches(side) {
            // SAFETY: the range is the allocation, and is at this address for the host.
            unsafe { (side.address as *mut u8).write_bytes(0, self.size) };
            return Ok(());
        }
        // Drivers store words several times faster than bytes.
        let pattern: &[u8] = if self.size.is_multiple_of(4) { &[0; 4] } else { &[0] };
        let queue = &self.device.context()?.service;
        // SAFETY: the range is the allocation, and the fill ends within this call.
        unsafe { queue.fill(side, pattern, self.size) }.and_then(|()| queue.finish())
    }

    fn prepare_access(&self, offset: usize, bytes: usize) -> Result<()> {
        valid(offset.checked_add(bytes).is_some_and(|end| end <= self.size))?;
        self.recall()
    }

    /// What host memory holds now. Of a byte that the program is writing, either value serves, as it would for a kernel
    /// that read it in place.
    pub(super) fn snapshot(&self) -> Vec<u8> {
        let mut bytes = Vec::<u8>::with_capacity(self.size);
        // SAFETY: both ranges have `size` bytes, and the copy sets all of the new one's.
        unsafe {
            libc::memcpy(bytes.as_mut_ptr().cast(), self.host_pointer().cast(), self.size);
            bytes.set_len(self.size);
        }
        bytes
    }

    /// Whether host memory still holds `snapshot`.
    pub(super) fn matches(&self, snapshot: &[u8]) -> bool {
        // SAFETY: both ranges have `size` bytes.
        unsafe { libc::memcmp(snapshot[..self.size].as_ptr().cast(), self.host_pointer().cast(), self.size) == 0 }
    }

    /// Writes to host memory only the bytes that differ between two snapshots.
    pub(super) fn write_changes(&self, before: &[u8], after: &[u8]) {
        const LINE: usize = 256;
        let start = self.host_pointer();
        let lines = before.chunks(LINE).zip(after[..self.size].chunks(LINE)).enumerate();
        for (line, (before, after)) in lines.filter(|(_, (before, after))| before != after) {
            for (index, (_, &byte)) in before.iter().zip(after).enumerate().filter(|(_, (old, new))| old != new) {
                // SAFETY: the byte lies in the allocation, and a kernel wrote it, so the program leaves it alone.
                unsafe { start.add(line * LINE + index).write(byte) };
            }
        }
    }

    fn host_pointer(&self) -> *mut u8 {
        assert_ne!(self.kind, Kind::Device, "only host memory has a shadow");
        self.address as *mut u8
    }
}

/// Copies within the host's memory, or between that and `device`'s, and waits.
///
/// # Safety
/// Both sides are valid for `bytes`.
pub unsafe fn copy_now(device: &'static Device, to: Side, from: Side, bytes: usize) -> Result<()> {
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

pub fn host_reaches(side: Side) -> bool {
    side.storage.is_none_or(|storage| storage.context.info.memory.host_reaches_device)
}
