//! A copy of one to three dimensions. Where a queue can do it, it is enqueued. Otherwise the host waits for the
//! stream and does it: between devices, within the host's memory, or for memory that may be on loan.

use std::sync::Arc;

use super::region::Region;
use super::{Extent, Strided, staging};
use crate::device::Device;
use crate::error::Result;
use crate::memory::{Allocation, Kind, copy_now, host_reaches};
use crate::opencl::{Blocking, Queue, Side};
use crate::stream::Stream;

/// Up to this size, the host moves bytes sooner than it could wake a CPU driver's threads.
pub(super) const INLINE_BYTES: usize = 1 << 20;
/// Up to this size, a pageable source is set aside, so that its copy need not be waited for.
const SNAPSHOT_BYTES: usize = 1 << 20;
/// Up to this size, the time stamps of a stream's queue take a GPU about as long as the copy.
const SMALL_BYTES: usize = 64 << 10;
const BOUNCE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct Copy {
    to: Region,
    from: Region,
    extent: Extent,
}

impl Copy {
    /// Checks that neither side leaves its allocation.
    ///
    /// # Safety
    /// A side outside all allocations is host memory that is valid whenever the copy runs.
    pub unsafe fn new(to: Strided, from: Strided, extent: Extent) -> Result<Self> {
        let (to, from) = (Region::new(to, extent)?, Region::new(from, extent)?);
        let is_empty = extent.bytes() == 0 || to.layout == from.layout;
        Ok(Self {
            extent: if is_empty { Extent::linear(0) } else { extent.flattened(&[to.layout, from.layout]) },
            to,
            from,
        })
    }

    /// The target, the source, and the box with its contiguous rows joined.
    pub fn shape(&self) -> ([Strided; 2], Extent) {
        ([self.to.layout, self.from.layout], self.extent)
    }

    pub fn bytes(&self) -> usize {
        self.extent.bytes()
    }

    /// The kinds of the target's and the source's allocations. `None` is pageable memory.
    pub fn kinds(&self) -> [Option<Kind>; 2] {
        [&self.to, &self.from].map(|region| region.allocation.as_ref().map(|allocation| allocation.kind))
    }

    /// The devices whose own memory it touches.
    pub fn devices(&self) -> impl Iterator<Item = &'static Device> {
        self.to.device().into_iter().chain(self.from.device())
    }

    /// Whether even an asynchronous call is done with its host memory on return: that is pageable, or on both sides.
    pub fn ends_within_call(&self) -> bool {
        let kinds = self.kinds();
        kinds.contains(&None) || kinds.iter().all(|kind| matches!(kind, Some(Kind::Pinned | Kind::Registered)))
    }

    /// Whether a blocking call need not wait for it in a stream of `device`.
    pub fn may_return_early(&self, device: &Device) -> bool {
        self.to.is_hidden_from_host(device) && self.from.is_hidden_from_host(device)
    }

    /// Sets a small pageable source aside in pinned memory, which the caller keeps until the copy has run.
    pub fn snapshot_source(&mut self) -> Result<Option<Arc<Allocation>>> {
        let (Some(device), None, 1..=SNAPSHOT_BYTES) = (self.to.device(), &self.from.allocation, self.bytes()) else {
            return Ok(None);
        };
        let snapshot = Allocation::new(device, Kind::Pinned, self.bytes(), 0)?;
        let Extent { width, height, .. } = self.extent;
        let layout = Strided { address: snapshot.address, row_pitch: width, slice_pitch: width * height };
        let packed = Region { allocation: Some(snapshot.clone()), layout };
        let from = std::mem::replace(&mut self.from, packed.clone());
        Self { to: packed, from, extent: self.extent }.run_on_host()?;
        Ok(Some(snapshot))
    }

    pub fn mark_written(&self) -> Result<()> {
        self.to.mark_written(self.extent, Some(&self.from))
    }

    /// Whether the host does it sooner than a queue would.
    pub fn runs_inline(&self) -> bool {
        self.bytes() == 0 || self.bytes() <= INLINE_BYTES && self.is_host_accessible() && !self.is_mirrored()
    }

    /// Whether it cannot simply be left in a queue of `device`.
    pub fn needs_host(&self, device: &Device) -> bool {
        !(self.suits_driver(device) && self.to.suits_queue(device) && self.from.suits_queue(device))
    }

    /// Enqueues a copy that does not need the host.
    pub fn enqueue(&self, queue: &Queue) -> Result<()> {
        if let Some(device) = self.to.device().filter(|&device| self.is_within(device))
            && self.kinds() == [Some(Kind::Device); 2]
            && self.bytes() == self.extent.width
            && let (to, from) = (self.to.layout.address, self.from.layout.address)
            // SAFETY: `new` checked the ranges, `is_within` says that they lie apart, and a free waits for the device.
            && let Some(enqueued) = unsafe { device.context()?.copy_by_kernel(queue, to, from, self.bytes()) }
        {
            return enqueued;
        }
        (0..self.extent.depth).try_for_each(|slice| {
            let [to, from] = [&self.to, &self.from].map(|region| (region.row(slice, 0), region.layout.row_pitch));
            // SAFETY: `new` checked the ranges, and a free waits for the device.
            unsafe { queue.copy_rows(to, from, self.extent.width, self.extent.height) }
        })
    }

    /// Copies after all that is in the stream's queue, and waits.
    pub fn run(&self, stream: &Stream) -> Result<()> {
        let is_small_and_alone = self.bytes() <= SMALL_BYTES && stream.is_idle();
        // NVIDIA's driver keeps all other threads out while such a copy waits for its turn, which may hang on theirs.
        let would_lock = self.is_pageable() && stream.device.info.memory.stages_copies;
        if self.runs_inline() || is_small_and_alone || would_lock || !self.suits_driver(stream.device) {
            stream.finish_queue()?;
            return self.run_on_host();
        }
        if self.extent.bytes() == self.extent.width && self.to.device().is_none() {
            // SAFETY: `new` checked the ranges, and the copy ends within this call.
            return unsafe { stream.queue().copy(self.to.row(0, 0), self.from.row(0, 0), self.bytes(), Blocking::Yes) };
        }
        // A driver may read pageable memory at once, which is right only if no earlier command writes it. None does,
        // unless kernels reach it, and then the driver reads in turn.
        self.enqueue(stream.queue())?;
        stream.queue().finish()
    }

    /// Copies at once, whatever the streams are doing.
    pub fn run_on_host(&self) -> Result<()> {
        if self.bytes() == 0 {
            return Ok(());
        }
        self.to.recall()?;
        self.from.recall()?;
        let device = self.devices().next();
        let is_one_transfer = self.extent.bytes() == self.extent.width && self.devices().count() == 1;
        let is_for_host = is_one_transfer || self.is_host_accessible() || self.wants_staging() || self.mixes_svm();
        match device.filter(|&device| !is_for_host && self.is_within(device)) {
            Some(device) => {
                let queue = &device.context()?.service;
                self.enqueue(queue).and_then(|()| queue.finish())
            }
            None => self.extent.rows().try_for_each(|(slice, row)| self.copy_row(slice, row)),
        }
    }

    fn copy_row(&self, slice: usize, row: usize) -> Result<()> {
        let (to, from, bytes) = (self.to.row(slice, row), self.from.row(slice, row), self.extent.width);
        // SAFETY: `new` checked the ranges, and each copy ends within its call.
        unsafe {
            match (self.to.device(), self.from.device()) {
                _ if self.is_host_accessible() => {
                    std::ptr::copy(from.address as *const u8, to.address as *mut u8, bytes)
                }
                (Some(target), Some(source)) => copy_by_bounce_buffer((target, to), (source, from), bytes)?,
                (Some(device), None) | (None, Some(device)) if self.mixes_svm() => {
                    copy_by_bounce_buffer((device, to), (device, from), bytes)?
                }
                (Some(device), None) | (None, Some(device)) => staging::copy(device, to, from, bytes)?,
                (None, None) => unreachable!("the host reaches its own memory"),
            }
        }
        Ok(())
    }

    fn is_host_accessible(&self) -> bool {
        host_reaches(self.to.row(0, 0)) && host_reaches(self.from.row(0, 0))
    }

    /// Whether a driver would take managed memory that the host has for its own copy of that.
    fn mixes_svm(&self) -> bool {
        let is_managed = [&self.to, &self.from].iter().flat_map(|it| &it.allocation).any(|it| it.moves_in_place());
        is_managed && !self.to.row(0, 0).is_buffer() && !self.from.row(0, 0).is_buffer()
    }

    fn is_mirrored(&self) -> bool {
        self.to.is_mirrored() || self.from.is_mirrored()
    }

    /// Whether it touches `device`'s own memory, no other's, and no byte twice.
    fn is_within(&self, device: &Device) -> bool {
        let overlaps = self.to.layout.address.abs_diff(self.from.layout.address) < self.extent.width;
        self.devices().next().is_some() && self.devices().all(|other| other == device) && !overlaps
    }

    fn suits_driver(&self, device: &Device) -> bool {
        // The host loops over rows faster than a driver takes a command for each.
        let has_rows_for_host = self.extent.bytes() > self.extent.width && self.is_host_accessible();
        self.bytes() > 0 && self.is_within(device) && !self.is_mirrored() && !has_rows_for_host
    }

    fn wants_staging(&self) -> bool {
        self.is_pageable() && self.devices().any(|device| staging::pays(device, self.extent.width))
    }

    fn is_pageable(&self) -> bool {
        self.kinds().iter().any(|kind| matches!(kind, None | Some(Kind::Registered)))
    }
}

/// Copies through memory of the host's own, and waits.
///
/// # Safety
/// Both sides are valid for `bytes`.
unsafe fn copy_by_bounce_buffer(
    to: (&'static Device, Side),
    from: (&'static Device, Side),
    bytes: usize,
) -> Result<()> {
    let mut buffer = vec![0_u8; bytes.min(BOUNCE_BYTES)];
    let middle = Side::host(buffer.as_mut_ptr() as usize);
    // In the order in which a range that overlaps its source is read before it is written.
    let mut offsets: Vec<_> = (0..bytes).step_by(BOUNCE_BYTES).collect();
    if to.1.address > from.1.address {
        offsets.reverse();
    }
    offsets.into_iter().try_for_each(|offset| {
        let length = BOUNCE_BYTES.min(bytes - offset);
        // SAFETY: the piece lies within the caller's ranges, and fits the buffer.
        unsafe {
            copy_now(from.0, middle, from.1.add(offset), length)?;
            copy_now(to.0, to.1.add(offset), middle, length)
        }
    })
}
