//! How many blocks of a kernel a multiprocessor runs at once. OpenCL does not tell a kernel's registers, so threads and
//! shared memory decide. For a kernel that synchronises its grid the answer is a promise: one block more could hang.

use formats::bundle::Parameter;

use super::Function;
use crate::device::Device;

/// The most shared memory that emulating warps and the driver may add to a block, and to each of its threads.
const ADDED_SHARED: (usize, usize) = (2048, 16);

impl Function {
    pub fn resident_blocks(&self, device: &Device, threads: u32, dynamic_shared: usize) -> u32 {
        if threads > self.max_threads(device) || self.max_dynamic_shared(device) < Some(dynamic_shared) {
            return 0;
        }
        let limits = &device.info.limits;
        let lanes = threads.next_multiple_of(self.warp_size());
        let (resident_threads, added) = if self.kernel().parameters.contains(&Parameter::GridState) {
            (limits.surely_resident_threads, ADDED_SHARED.0 + ADDED_SHARED.1 * lanes as usize)
        } else {
            (limits.resident_threads, 0)
        };
        let shared = self.kernel().static_shared as usize + dynamic_shared + added;
        let by_shared = limits.resident_shared_bytes.checked_div(shared).unwrap_or(usize::MAX);
        ((resident_threads / lanes).min(limits.resident_blocks) as usize).min(by_shared).max(1) as u32
    }

    /// The block size, of at most `limit`, that keeps most threads resident, and the blocks that then fill the device.
    pub fn best_block(&self, device: &Device, dynamic_shared: impl Fn(u32) -> usize, limit: u32) -> (u32, u32) {
        let blocks = |threads| self.resident_blocks(device, threads, dynamic_shared(threads));
        let largest = self.max_threads(device).min(limit);
        let whole_warps = (self.warp_size()..=largest).step_by(self.warp_size() as usize);
        let threads = whole_warps.max_by_key(|&threads| threads * blocks(threads));
        let threads = threads.unwrap_or(largest);
        (threads, blocks(threads) * device.info.limits.multiprocessors)
    }

    fn warp_size(&self) -> u32 {
        self.module.bundle().warp_size.max(1)
    }
}
