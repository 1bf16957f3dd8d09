//! How a device's memory is made, and what of the host's memory its kernels reach.

use cl3::ext::{
    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
};

use crate::probe::{Driver, Probe};
use crate::settings::Settings;

const ADDRESSES: &str = "cl_ext_buffer_device_address";

#[derive(Clone, Debug)]
pub struct Memory {
    pub route: MemoryRoute,
    pub pinned: Pinned,
    pub managed: Managed,
    /// Kernels can use any host address, and the driver takes any pointer as an argument.
    pub kernels_reach_host: bool,
    /// The host can use device addresses.
    pub host_reaches_device: bool,
    /// A kernel reaches only the allocations that are its arguments or are declared to the driver.
    pub needs_declarations: bool,
    /// Large copies of pageable memory are faster through pinned memory of our own.
    pub stages_copies: bool,
    /// An allocation past [`crate::Limits::allocation_bytes`] is given to those who ask with a flag of Intel's.
    pub lifts_size_limit: bool,
}

/// Where device addresses come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryRoute {
    /// `cl_intel_unified_shared_memory`.
    Usm,
    /// Coarse-grained shared virtual memory.
    Svm,
    /// `cl_ext_buffer_device_address`.
    Buffer,
    /// Plain buffers, whose address a kernel reports. Right only on a driver that never moves a buffer.
    ProbedBuffer,
}

/// What `hipHostMalloc` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pinned {
    Heap,
    Usm,
    /// Pages of the host's, which the device reaches at another address, or else through a shadow copy.
    HostBuffer,
    /// A buffer that stays mapped. Where its host address is not `reachable`, kernels work on a shadow copy.
    MappedBuffer {
        reachable: bool,
    },
}

/// What `hipMallocManaged` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Managed {
    LikePinned,
    /// Mapped while the host has it, and unmapped while kernels do.
    Svm,
}

impl Memory {
    pub(crate) fn of(probe: &Probe, settings: &Settings) -> Option<Self> {
        let separate = settings.separate_storage;
        let usm = |query| probe.bits("cl_intel_unified_shared_memory", query) != 0;
        let svm = probe.device.svm_capabilities().unwrap_or(0) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER != 0;
        let route = route(probe, settings.memory_route, usm(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL), svm)?;
        let shares_host = probe.is_cpu() && !separate;
        // Every allocation of NVIDIA's, a mapped buffer too, stays at one address that all kernels can use.
        let one_address_space = probe.driver == Driver::Nvidia && !separate;
        let usm = |query| route == MemoryRoute::Usm && usm(query);

        let pinned = match (shares_host, usm(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL)) {
            (true, _) => Pinned::Heap,
            (false, true) => Pinned::Usm,
            (false, false) if probe.driver == Driver::Mesa && probe.has_final(ADDRESSES) => Pinned::HostBuffer,
            (false, false) => Pinned::MappedBuffer { reachable: one_address_space },
        };
        // Intel's shared allocations would move on page faults, and so need SIGSEGV, which is the program's.
        let is_integrated = pinned == Pinned::Usm && probe.device.host_unified_memory().unwrap_or(false);
        let managed = if shares_host || is_integrated {
            Managed::LikePinned
        } else if svm && (matches!(route, MemoryRoute::Svm | MemoryRoute::Usm) || one_address_space) {
            Managed::Svm
        } else {
            Managed::LikePinned
        };
        Some(Self {
            route,
            pinned,
            managed,
            kernels_reach_host: shares_host,
            host_reaches_device: shares_host && matches!(route, MemoryRoute::Usm | MemoryRoute::Svm),
            needs_declarations: !shares_host && !one_address_space,
            stages_copies: separate || probe.driver == Driver::Nvidia,
            lifts_size_limit: probe.is_intel_gpu(),
        })
    }

    /// Whether kernels find pinned memory at another address than the host does.
    pub fn displaces_host_memory(&self) -> bool {
        matches!(self.pinned, Pinned::HostBuffer | Pinned::MappedBuffer { reachable: false })
    }
}

fn route(probe: &Probe, wanted: Option<MemoryRoute>, usm: bool, svm: bool) -> Option<MemoryRoute> {
    let addresses = probe.has_final(ADDRESSES);
    match wanted {
        // NVIDIA's SVM keeps a second copy on the host, which takes 0.5 ms a megabyte to make, and gets out of step
        // when a kernel reaches it by a plain address. Its buffers never move.
        _ if probe.driver == Driver::Nvidia => Some(MemoryRoute::ProbedBuffer),
        Some(MemoryRoute::Usm) if usm => Some(MemoryRoute::Usm),
        Some(MemoryRoute::Svm) if svm => Some(MemoryRoute::Svm),
        Some(MemoryRoute::Buffer) if addresses => Some(MemoryRoute::Buffer),
        Some(MemoryRoute::Buffer) => Some(MemoryRoute::ProbedBuffer),
        // Intel's driver for CPUs takes half as long again to launch a kernel that has a USM argument.
        _ if svm && probe.is_cpu() => Some(MemoryRoute::Svm),
        _ if usm => Some(MemoryRoute::Usm),
        _ if svm => Some(MemoryRoute::Svm),
        _ => addresses.then_some(MemoryRoute::Buffer),
    }
}
