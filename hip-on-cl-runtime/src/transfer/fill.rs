//! A fill of one to three dimensions.

use super::copy::INLINE_BYTES;
use super::region::Region;
use super::{Extent, Strided};
use crate::device::Device;
use crate::error::{Result, valid};
use crate::memory::host_reaches;
use crate::opencl::{Queue, Side};
use crate::stream::Stream;

#[derive(Clone)]
pub struct Fill {
    to: Region,
    extent: Extent,
    /// The element, repeated.
    pattern: [u8; 8],
    element_size: usize,
}

impl Fill {
    /// Checks that the box lies in one allocation, and consists of whole elements: of 1, 2, 4 or 8 bytes.
    pub fn new(to: Strided, extent: Extent, element: &[u8]) -> Result<Self> {
        let (to, element_size) = (Region::new(to, extent)?, element.len());
        let pattern = std::array::from_fn(|index| element[index % element_size]);
        if extent.bytes() == 0 {
            return Ok(Self { to, extent: Extent::linear(0), pattern, element_size });
        }
        let Strided { address, row_pitch, slice_pitch } = to.layout;
        valid([address, row_pitch, slice_pitch, extent.width].iter().all(|it| it.is_multiple_of(element_size)))?;
        let end = to.row(extent.depth - 1, extent.height - 1).address + extent.width;
        valid(to.allocation.as_ref().is_some_and(|allocation| end <= allocation.address + allocation.size))?;
        Ok(Self { extent: extent.flattened(&[to.layout]), to, pattern, element_size })
    }

    pub fn linear(to: usize, bytes: usize, element: &[u8]) -> Result<Self> {
        Self::new(Strided::rows(to, bytes), Extent::linear(bytes), element)
    }

    /// The target, the box with its contiguous rows joined, and the element.
    pub fn shape(&self) -> (Strided, Extent, &[u8]) {
        (self.to.layout, self.extent, &self.pattern[..self.element_size])
    }

    pub fn bytes(&self) -> usize {
        self.extent.bytes()
    }

    /// The device whose own memory it fills.
    pub fn device(&self) -> Option<&'static Device> {
        self.to.device()
    }

    /// Whether a blocking call need not wait for it in a stream of `device`.
    pub fn may_return_early(&self, device: &Device) -> bool {
        self.to.is_hidden_from_host(device)
    }

    pub fn mark_written(&self) -> Result<()> {
        self.to.mark_written(self.extent, None)
    }

    /// Whether the host does it sooner than a queue would.
    pub fn runs_inline(&self) -> bool {
        self.bytes() == 0 || self.bytes() <= INLINE_BYTES && self.is_host_accessible() && !self.to.is_mirrored()
    }

    /// Whether it cannot simply be left in a queue of `device`.
    pub fn needs_host(&self, device: &Device) -> bool {
        self.device() != Some(device) || self.extent.bytes() > self.extent.width && self.is_host_accessible()
    }

    /// Enqueues a fill of the queue's own device.
    pub fn enqueue(&self, queue: &Queue) -> Result<()> {
        let Extent { width, height, depth } = self.extent;
        if !self.to.row(0, 0).is_buffer() {
            return self.extent.rows().try_for_each(|(slice, row)| self.enqueue_row(queue, self.to.row(slice, row)));
        }
        // OpenCL fills no rectangles, but it copies those of buffers: fill one row, and double the filled rows.
        for slice in 0..depth {
            let rows_from = |row| (self.to.row(slice, row), self.to.layout.row_pitch);
            self.enqueue_row(queue, self.to.row(slice, 0))?;
            for filled in (0..usize::BITS).map(|doublings| 1 << doublings).take_while(|&filled| filled < height) {
                // SAFETY: `new` checked the range, and a free waits for the device.
                unsafe { queue.copy_rows(rows_from(filled), rows_from(0), width, filled.min(height - filled)) }?;
            }
        }
        Ok(())
    }

    fn enqueue_row(&self, queue: &Queue, row: Side) -> Result<()> {
        // Drivers store one pattern at a time, so words are several times faster than bytes.
        let size = self.element_size.max(if (row.address | self.extent.width).is_multiple_of(4) { 4 } else { 1 });
        // SAFETY: `new` checked the range, and a free waits for the device.
        unsafe { queue.fill(row, &self.pattern[..size], self.extent.width) }
    }

    /// Fills after all that is in the stream's queue, and waits.
    pub fn run(&self, stream: &Stream) -> Result<()> {
        stream.finish_queue()?;
        self.run_on_host()
    }

    /// Fills at once, whatever the streams are doing.
    pub fn run_on_host(&self) -> Result<()> {
        self.to.recall()?;
        if let Some(device) = self.device().filter(|_| !self.is_host_accessible()) {
            let queue = &device.context()?.service;
            return self.enqueue(queue).and_then(|()| queue.finish());
        }
        for (slice, row) in self.extent.rows().take(self.bytes()) {
            let start = self.to.row(slice, row).address as *mut u8;
            // SAFETY: `new` checked the range, which the host reaches and the stream's order gives to this fill.
            unsafe { repeat(self.pattern, start, self.extent.width) };
        }
        Ok(())
    }

    fn is_host_accessible(&self) -> bool {
        host_reaches(self.to.row(0, 0))
    }
}

/// Takes no slice, as the program may be reading or writing the row.
///
/// # Safety
/// The host may write `bytes` bytes at `row`.
unsafe fn repeat(pattern: [u8; 8], row: *mut u8, bytes: usize) {
    let (words, rest) = (bytes / pattern.len(), bytes % pattern.len());
    // SAFETY: the words and the rest make up the caller's range, and arrays of bytes need no alignment.
    unsafe {
        (0..words).for_each(|word| row.cast::<[u8; 8]>().add(word).write(pattern));
        row.add(bytes - rest).copy_from_nonoverlapping(pattern.as_ptr(), rest);
    }
}
