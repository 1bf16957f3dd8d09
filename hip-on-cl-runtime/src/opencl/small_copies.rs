//! Copies within a device by a kernel. NVIDIA's driver takes 7.2 µs to enqueue a copy and 4.2 for a launch, and on the GPU
//! a short copy lasts twice as long as a short kernel.

use std::ops::RangeInclusive;

use kernel_fit::{Code, NdRange};
use opencl_devices::MemoryRoute;
use parking_lot::Mutex;

use super::{Context, Kernel, Queue};
use crate::error::Result;

const SOURCE: &str = "kernel void copy(ulong4 at) {
    if (get_global_id(0) < at.z) ((global uint *)at.x)[get_global_id(0)] = ((global const uint *)at.y)[get_global_id(0)];
}";
const WORD: usize = 4;
const GROUP: usize = 256;
/// A smaller one may be a flag that kernels are waiting for, and they may leave no room for another kernel.
const BYTES: RangeInclusive<usize> = 64..=1 << 18;

impl Context {
    /// Builds the kernel where addresses are mere numbers. Later, a driver may load no code beside a running kernel.
    pub fn prepare_small_copies(&'static self) {
        if self.info.memory.route == MemoryRoute::ProbedBuffer
            && let Ok(kernel) = Kernel::build(self, &Code::Source(SOURCE.into()), "", "copy")
        {
            self.copy_kernel.get_or_init(|| Mutex::new(kernel));
        }
    }

    /// Enqueues the copy if the kernel suits it.
    ///
    /// # Safety
    /// The ranges lie apart in this device's own memory, which lives until the copy has run.
    pub unsafe fn copy_by_kernel(&self, queue: &Queue, to: usize, from: usize, bytes: usize) -> Option<Result<()>> {
        let is_suited = BYTES.contains(&bytes) && (to | from | bytes).is_multiple_of(WORD);
        let (mut kernel, words) = (self.copy_kernel.get().filter(|_| is_suited)?.lock(), bytes / WORD);
        let range = NdRange { global: [words.next_multiple_of(GROUP), 1, 1], local: [GROUP, 1, 1] };
        Some(kernel.set_value(0, bytemuck::bytes_of(&[to, from, words, 0])).and_then(|()| kernel.enqueue(queue, range)))
    }
}
