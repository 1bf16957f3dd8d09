//! Questions to a driver. One that it cannot answer counts as "no" or zero.

use std::ffi::CStr;

use cl3::ext::version_major;
use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, Device};
use opencl3::platform::get_platforms;

use crate::quirks::{Affected, Quirks, parse_version};

/// The implementations whose behaviour differs from what queries tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Driver {
    Intel,
    Mesa,
    Nvidia,
    Pocl,
    Other,
}

pub struct Probe {
    pub device: Device,
    pub name: String,
    pub platform: String,
    pub driver: Driver,
    extensions: String,
}

impl Probe {
    pub fn all() -> Vec<Self> {
        let mut probes = Vec::new();
        for platform in get_platforms().unwrap_or_default() {
            let (ids, platform) = (platform.get_devices(CL_DEVICE_TYPE_ALL), platform.name().unwrap_or_default());
            for device in ids.unwrap_or_default().into_iter().map(Device::new) {
                let (name, extensions) = (device.name().unwrap_or_default(), device.extensions().unwrap_or_default());
                let (name, driver) = (name.trim().to_owned(), Driver::of(&platform));
                probes.push(Self { device, name, platform: platform.clone(), driver, extensions });
            }
        }
        probes
    }

    pub fn has(&self, extension: &str) -> bool {
        self.extensions.split_whitespace().any(|name| name == extension)
    }

    /// A draft, whose version is below 1, may have other names and values.
    pub fn has_final(&self, extension: &str) -> bool {
        let is_it =
            |name: &[u8]| CStr::from_bytes_until_nul(name).is_ok_and(|it| it.to_bytes() == extension.as_bytes());
        let all = self.device.extensions_with_version().unwrap_or_default();
        all.iter().any(|it| is_it(&it.name) && version_major(it.version) >= 1)
    }

    pub fn is_gpu(&self) -> bool {
        self.device.dev_type().unwrap_or(0) & CL_DEVICE_TYPE_GPU != 0
    }

    /// A simulator claims to be every type, and shares nothing with the host as a CPU does.
    pub fn is_cpu(&self) -> bool {
        self.device.dev_type().unwrap_or(0) & CL_DEVICE_TYPE_CPU != 0 && !self.is_gpu()
    }

    pub fn is_intel_gpu(&self) -> bool {
        self.driver == Driver::Intel && self.is_gpu()
    }

    /// Rusticl on a Vulkan driver.
    pub fn is_zink(&self) -> bool {
        self.driver == Driver::Mesa && self.name.starts_with("zink")
    }

    /// The chip that radeonsi names after itself, such as `navi21`.
    pub fn radeon_chip(&self) -> Option<&str> {
        (self.driver == Driver::Mesa && !self.is_zink()).then_some(())?;
        self.name.split_once("(radeonsi, ")?.1.split(',').next()
    }

    /// Zink's name ends with that of the Vulkan driver.
    pub fn is_zink_on_nvidia(&self) -> bool {
        self.is_zink() && self.name.contains("NVIDIA_PROPRIETARY")
    }

    pub fn quirks(&self) -> Quirks {
        use Affected::{Llvmpipe, Mesa, MesaGpu, Nvidia, Zink, ZinkOnNvidia};
        let drivers: &[Affected] = match (self.driver, self.is_cpu()) {
            (Driver::Intel, true) => &[Affected::IntelCpu],
            (Driver::Intel, false) if self.is_gpu() => &[Affected::IntelGpu],
            (Driver::Mesa, true) => &[Mesa, Llvmpipe],
            (Driver::Mesa, false) if !self.is_zink() => &[Mesa, MesaGpu],
            (Driver::Mesa, false) if self.name.contains("MESA_LLVMPIPE") => &[Mesa, MesaGpu, Zink, Llvmpipe],
            (Driver::Mesa, false) if self.is_zink_on_nvidia() => &[Mesa, MesaGpu, Zink, ZinkOnNvidia, Nvidia],
            (Driver::Mesa, false) => &[Mesa, MesaGpu, Zink],
            (Driver::Nvidia, _) => &[Nvidia],
            (Driver::Pocl, true) => &[Affected::Pocl, Affected::PoclCpu],
            (Driver::Pocl, false) => &[Affected::Pocl],
            (Driver::Intel | Driver::Other, _) => &[],
        };
        Quirks::of(drivers, parse_version(&self.device.driver_version().unwrap_or_default()))
    }

    /// A bit field that `extension` defines.
    pub fn bits(&self, extension: &str, query: u32) -> u64 {
        let bytes = self.has(extension).then(|| self.device.get_data(query).ok()).flatten();
        bytes.and_then(|bytes| bytes.try_into().ok()).map_or(0, u64::from_ne_bytes)
    }

    /// NVIDIA's, as major * 10 + minor.
    pub fn compute_capability(&self) -> Option<u32> {
        (self.driver == Driver::Nvidia).then_some(())?;
        Some(self.device.compute_capability_major_nv().ok()? * 10 + self.device.compute_capability_minor_nv().ok()?)
    }
}

impl Driver {
    pub fn of(platform: &str) -> Self {
        [
            ("Intel", Self::Intel),
            ("rusticl", Self::Mesa),
            ("NVIDIA", Self::Nvidia),
            ("Portable Computing Language", Self::Pocl),
        ]
        .into_iter()
        .find(|(name, _)| platform.starts_with(name))
        .map_or(Self::Other, |(_, driver)| driver)
    }
}
