//! How many blocks of a kernel a multiprocessor runs at once. OpenCL does not tell a kernel's registers, so threads and
//! shared memory decide.

use super::Function;
use crate::device::Device;

impl Function {
    pub fn resident_blocks(&self, device: &Device, threads: u32, dynamic_shared: usize) -> u32 {
        if threads > self.max_threads(device) || self.max_dynamic_shared(device) < Some(dynamic_shared) {
            return 0;
        }
        let limits = &device.info.limits;
        let by_threads = (limits.resident_threads / threads.next_multiple_of(self.warp_size())).max(1);
        let shared = self.kernel().static_shared as usize + dynamic_shared;
        let by_shared = limits.resident_shared_bytes.checked_div(shared).unwrap_or(usize::MAX);
        (by_threads.min(limits.resident_blocks) as usize).min(by_shared) as u32
    }

    /// The block size, of at most `limit`, that keeps most threads resident, and the blocks that then fill the device.
    pub fn best_block(&self, device: &Device, dynamic_shared: usize, limit: u32) -> (u32, u32) {
        let largest = self.max_threads(device).min(limit);
        let whole_warps = (self.warp_size()..=largest).step_by(self.warp_size() as usize);
        let threads =
            whole_warps.max_by_key(|&threads| threads * self.resident_blocks(device, threads, dynamic_shared));
        let threads = threads.unwrap_or(largest);
        (threads, self.resident_blocks(device, threads, dynamic_shared) * device.info.limits.multiprocessors)
    }

    fn warp_size(&self) -> u32 {
        self.module.bundle().warp_size.max(1)
    }
}
