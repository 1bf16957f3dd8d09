//! What kernels are tuned for. Few targets serve all devices, so one machine can fill the cache for another.

use std::env;

use hip_abi::*;
use library_support::{check, device_facts};

use crate::bindings::{HIPFFT_SETUP_FAILED, VkTarget};
use crate::error::{Error, Result, explained};

pub const VARIABLE: &str = "HIPSPV_FFT_TARGET";

impl VkTarget {
    fn new(is_nvidia: bool, kibibytes: u32) -> Self {
        // Elsewhere a quick sine may have only 11 bits. Of NVIDIA's GPUs, those with most shared memory have quick
        // doubles too.
        let computes_double_sines = is_nvidia && kibibytes >= 160;
        Self { shared_bytes: kibibytes << 10, computes_float_sines: is_nvidia, computes_double_sines }
    }

    pub fn of_device(ordinal: i32) -> Result<Self> {
        match env::var(VARIABLE) {
            Ok(name) if !name.is_empty() => Self::named(&name).ok_or_else(|| {
                let advice = "is not nvidia:KIB or generic:KIB, with 32 to 256 KiB of shared memory";
                explained(HIPFFT_SETUP_FAILED, format_args!("{VARIABLE}={name} {advice}"))
            }),
            _ => Self::measured(ordinal).or(Err(Error(HIPFFT_SETUP_FAILED))),
        }
    }

    fn measured(ordinal: i32) -> library_support::Result<Self> {
        let (facts, mut bytes) = (device_facts(ordinal)?, 0);
        // SAFETY: it writes one integer.
        check(unsafe { hipDeviceGetAttribute(&raw mut bytes, hipDeviceAttributeSharedMemPerBlockOptin, ordinal) })?;
        let kibibytes = bytes as u32 >> 10;
        Ok(match facts.ptx_capability {
            // 32 KiB is a CPU's first cache, and the most that some devices have, whatever the runtime reports.
            0 => Self::new(false, if facts.is_cpu || kibibytes < 64 { 32 } else { 64 }),
            _ => Self::new(true, kibibytes),
        })
    }

    fn named(name: &str) -> Option<Self> {
        let (family, size) = name.split_once(':')?;
        let kibibytes = size.parse().ok().filter(|it| (32..=256).contains(it))?;
        ["nvidia", "generic"].contains(&family).then(|| Self::new(family == "nvidia", kibibytes))
    }

    pub fn name(&self) -> String {
        format!("{}:{}", if self.computes_float_sines { "nvidia" } else { "generic" }, self.shared_bytes >> 10)
    }
}
