//! The limits and flags that a program can set for a device, and a reset restores.

use std::collections::BTreeSet;

use hip_abi as abi;
use parking_lot::Mutex;

use super::{Device, PerDevice};

pub struct Settings {
    pub flags: u32,
    pub stack_size: usize,
    pub printf_size: usize,
    pub heap_size: usize,
    /// CUDA's limits on launches from kernels. The first is only read back.
    pub sync_depth: usize,
    pub pending_launches: usize,
    pub cache_config: abi::hipFuncCache_t,
    pub enabled_peers: BTreeSet<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flags: abi::hipDeviceScheduleAuto,
            stack_size: 1 << 10,
            printf_size: 8 << 20,
            heap_size: 8 << 20,
            sync_depth: 2,
            pending_launches: 2048,
            cache_config: abi::hipFuncCachePreferNone,
            enabled_peers: BTreeSet::new(),
        }
    }
}

impl Settings {
    pub fn of(device: &Device) -> &'static Mutex<Self> {
        static ALL: PerDevice<Mutex<Settings>> = PerDevice::new(|_| Mutex::default());
        ALL.of(device)
    }
}
