//! All that is known of one device.

use std::cmp::Reverse;
use std::fmt;

use crate::probe::{Driver, Probe};
use crate::quirks::compiler_options;
use crate::settings::Settings;
use crate::{Limits, Memory, Target, abilities};

#[derive(Clone, Debug)]
pub struct Device {
    pub handle: opencl3::device::Device,
    pub name: String,
    pub platform: String,
    pub driver_version: String,
    /// What the driver's compiler reads from the environment to avoid its faults.
    pub compiler_options: Option<String>,
    pub kind: Kind,
    pub uuid: [u8; 16],
    pub pci: PciAddress,
    pub error_correction: bool,
    pub limits: Limits,
    pub memory: Memory,
    pub target: Target,
    /// Queues take priorities (`cl_khr_priority_hints`).
    pub priorities: bool,
    pub flushing: Flushing,
    /// A queue can run kernels in the thread that enqueues them (`cl_intel_exec_by_local_thread`).
    pub runs_in_caller: bool,
}

/// Of a queue, without which its commands may not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flushing {
    Needless,
    Cheap,
    /// Each is a submission to the GPU.
    Costly,
}

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    DiscreteGpu,
    IntegratedGpu,
    Cpu,
    Other,
}

/// All zeros for a device that is not on the bus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PciAddress {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
}

impl Device {
    /// The error says why HIP cannot run on it. `stack_bytes` is what its driver's threads were given.
    pub(crate) fn describe(probe: &Probe, settings: &Settings, stack_bytes: usize) -> Result<Self, &'static str> {
        let (handle, name, memory) = (probe.device, probe.name.clone(), usable_memory(probe, settings)?);
        let flushing = match (probe.driver, probe.is_cpu()) {
            (Driver::Nvidia | Driver::Pocl, _) | (Driver::Intel, true) => Flushing::Needless,
            (Driver::Mesa, false) => Flushing::Costly,
            _ => Flushing::Cheap,
        };
        let target = abilities::of(probe, settings);
        Ok(Self {
            handle,
            name,
            platform: probe.platform.clone(),
            driver_version: handle.driver_version().unwrap_or_default(),
            compiler_options: compiler_options::set_for(probe, target.quirks),
            kind: Kind::of(probe),
            uuid: probe.has("cl_khr_device_uuid").then(|| handle.uuid_khr().ok()).flatten().unwrap_or_default(),
            pci: PciAddress::of(probe).unwrap_or_default(),
            error_correction: handle.error_correction_support().unwrap_or(false),
            limits: Limits::of(probe, stack_bytes),
            memory,
            target,
            priorities: probe.has("cl_khr_priority_hints"),
            flushing,
            runs_in_caller: probe.is_cpu() && probe.has("cl_intel_exec_by_local_thread"),
        })
    }

    /// What `HIPSPV_DEVICE` is matched against.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.platform)
    }

    /// Whether it is Mesa's way to a GPU that a device among `all` reaches by its maker's driver.
    pub(crate) fn is_second_way(&self, all: &[Self]) -> bool {
        let is_mesa = |device: &Self| Driver::of(&device.platform) == Driver::Mesa;
        is_mesa(self) && self.pci != PciAddress::default() && all.iter().any(|it| it.pci == self.pci && !is_mesa(it))
    }

    /// Sorts the best first. Drivers for one CPU count its cores differently, so those keep OpenCL's order.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let power = u64::from(self.limits.multiprocessors) * u64::from(self.limits.clock_mhz);
        (self.kind, Reverse(if self.kind == Kind::Cpu { 0 } else { power }))
    }
}

fn usable_memory(probe: &Probe, settings: &Settings) -> Result<Memory, &'static str> {
    let device = probe.device;
    if !(device.available().unwrap_or(false) && device.compiler_available().unwrap_or(false)) {
        return Err("it is unavailable, or has no compiler");
    }
    if device.address_bits().unwrap_or(0) != 64 {
        return Err("its addresses are not 64 bits wide");
    }
    Memory::of(probe, settings).ok_or("its driver gives out no device addresses, which HIP's pointers need")
}

impl Kind {
    pub(crate) fn is_gpu(self) -> bool {
        matches!(self, Self::DiscreteGpu | Self::IntegratedGpu)
    }

    fn of(probe: &Probe) -> Self {
        match (probe.is_gpu(), probe.device.host_unified_memory().unwrap_or(false)) {
            (true, false) => Self::DiscreteGpu,
            (true, true) => Self::IntegratedGpu,
            _ if probe.is_cpu() => Self::Cpu,
            _ => Self::Other,
        }
    }
}

impl PciAddress {
    fn of(probe: &Probe) -> Option<Self> {
        let info = probe.has("cl_khr_pci_bus_info").then(|| probe.device.pcibusinfokhr_intel().ok())??;
        Some(Self { domain: info.pci_domain, bus: info.pci_bus, device: info.pci_device })
    }
}

impl fmt::Display for PciAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04x}:{:02x}:{:02x}.0", self.domain, self.bus, self.device)
    }
}
