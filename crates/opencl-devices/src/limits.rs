//! A device's sizes, in HIP's terms.

use crate::host::{environment, stacks};
use crate::probe::{Driver, Probe};
use crate::{SharedMemory, rusticl};

/// Programs count on this many, and size their arrays for no more.
const THREADS_PER_BLOCK: u32 = 1024;
/// What CUDA gives to a block that does not ask for more.
const CUDA_SHARED_BYTES: u32 = 48 << 10;
/// Programs count on this much: AMD's GPUs have it, and NVIDIA's from capability 7.5 on.
pub const LEAST_SHARED_BYTES: u32 = 64 << 10;

#[derive(Clone, Debug)]
pub struct Limits {
    pub memory_bytes: usize,
    /// What the driver says of one allocation. Some give more.
    pub allocation_bytes: usize,
    pub constant_bytes: usize,
    pub cache_bytes: usize,
    pub clock_mhz: u32,
    pub multiprocessors: u32,
    pub threads_per_block: u32,
    pub block: [u32; 3],
    pub grid: [u32; 3],
    /// What a block of a CUDA program may use without asking. All that it may use is in [`crate::Target::shared`].
    pub shared_bytes_per_block: usize,
    /// The private memory of all threads of one work-group. More would overflow a stack. llvmpipe keeps it for whole
    /// vectors of threads. `usize::MAX` where the driver refuses by itself.
    pub private_bytes_per_group: usize,
    /// With more, the driver would crash. `usize::MAX` where it refuses by itself.
    pub private_bytes_per_thread: usize,
    pub registers_per_block: u32,
    /// What one multiprocessor runs at the same time.
    pub resident_threads: u32,
    /// Whatever the kernel is, for one that synchronises its grid. Zero where no more than one block is sure.
    pub surely_resident_threads: u32,
    pub resident_blocks: u32,
    pub resident_shared_bytes: usize,
}

impl Limits {
    pub(crate) fn of(probe: &Probe, stack_bytes: usize) -> Self {
        let device = probe.device;
        let (sizes, shared) = (device.max_work_item_sizes().unwrap_or_default(), shared_memory(probe));
        let is_folded = work_group_limit(probe, true).is_some();
        let size_along = |axis| sizes.get(axis).map_or(1, |&size: &usize| size.min(THREADS_PER_BLOCK as usize) as u32);
        let (resident_threads, resident_blocks, resident_shared_bytes) = match probe.compute_capability() {
            Some(capability) => nvidia_multiprocessor(capability),
            // A core runs one block after another.
            None if probe.is_cpu() => (THREADS_PER_BLOCK, 1, shared.promised),
            // OpenCL promises only that the largest block fits.
            None => (THREADS_PER_BLOCK, 16, shared.promised),
        };
        Self {
            memory_bytes: device.global_mem_size().unwrap_or(0) as usize,
            allocation_bytes: device.max_mem_alloc_size().unwrap_or(0) as usize,
            constant_bytes: device.max_constant_buffer_size().unwrap_or(0) as usize,
            cache_bytes: device.global_mem_cache_size().unwrap_or(0) as usize,
            clock_mhz: clock_mhz(probe),
            multiprocessors: multiprocessors(probe),
            threads_per_block: THREADS_PER_BLOCK,
            block: std::array::from_fn(|axis| if is_folded { THREADS_PER_BLOCK } else { size_along(axis) }),
            grid: [i32::MAX as u32, 65535, 65535],
            shared_bytes_per_block: match probe.compute_capability() {
                Some(_) => CUDA_SHARED_BYTES,
                None => CUDA_SHARED_BYTES.max(shared.fixed),
            } as usize,
            private_bytes_per_group: private_bytes(probe, stack_bytes),
            // NVIDIA's Vulkan driver builds nothing with 16 KB, and zink launches it all the same.
            private_bytes_per_thread: if probe.is_zink_on_nvidia() { 15 << 10 } else { usize::MAX },
            registers_per_block: device.registers_per_block_nv().unwrap_or(65536),
            resident_threads,
            // Such kernels are built with few enough registers for the largest block.
            surely_resident_threads: probe.compute_capability().map_or(0, |_| THREADS_PER_BLOCK),
            resident_blocks,
            resident_shared_bytes: resident_shared_bytes as usize,
        }
    }
}

pub(crate) fn shared_memory(probe: &Probe) -> SharedMemory {
    let local = probe.device.local_mem_size().unwrap_or(0).try_into().unwrap_or(u32::MAX);
    let Some(capability) = probe.compute_capability() else {
        return SharedMemory { promised: local.max(LEAST_SHARED_BYTES), ..SharedMemory::of(local) };
    };
    // What CUDA gives to a kernel that asks.
    let most = match capability {
        ..70 => CUDA_SHARED_BYTES,
        70..75 => 96 << 10,
        75 => 64 << 10,
        _ => nvidia_multiprocessor(capability).2 - (1 << 10),
    };
    // NVIDIA's driver keeps a little for itself.
    SharedMemory { promised: most.max(LEAST_SHARED_BYTES), fixed: most - 4, with_argument: local - (1 << 10) }
}

/// Without `large_groups`, a device is taken to have the limit of Iris Xe.
pub(crate) fn work_group_limit(probe: &Probe, large_groups: bool) -> Option<u32> {
    let most = probe.device.max_work_group_size().unwrap_or(1).min(if large_groups { usize::MAX } else { 512 });
    (most < THREADS_PER_BLOCK as usize).then_some(most as u32)
}

/// Also asks for the stacks that a driver has yet to make.
fn private_bytes(probe: &Probe, stack_bytes: usize) -> usize {
    /// For the driver's own frames, and for values that it spills.
    const SPARE_FRACTION: usize = 16;
    const QUEUE_STACK_BYTES: usize = 64 << 20;
    let stack_bytes = match probe.driver {
        _ if !probe.is_cpu() => return usize::MAX,
        // It allocates a stack for each group that needs more than its threads have.
        Driver::Intel => stacks::WANTED_BYTES,
        // With one core, kernels run in the thread of their queue, which Rust's library starts.
        Driver::Mesa if llvmpipe_threads() == 1 => {
            let bytes = stack_bytes.min(QUEUE_STACK_BYTES);
            environment::set(rusticl::LIBRARY, c"RUST_MIN_STACK", &bytes.to_string());
            bytes
        }
        _ => stack_bytes,
    };
    stack_bytes - stack_bytes / SPARE_FRACTION
}

/// llvmpipe reports eight units, however many threads it runs.
fn llvmpipe_threads() -> u32 {
    const MOST: u32 = 32;
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    std::env::var("LP_NUM_THREADS").ok().and_then(|text| text.parse().ok()).unwrap_or_else(cores).clamp(1, MOST)
}

/// Programs divide `clock64` by it. On a CPU that counts nanoseconds, whatever rate the driver reports.
fn clock_mhz(probe: &Probe) -> u32 {
    probe.device.max_clock_frequency().ok().filter(|&rate| rate > 0 && !probe.is_cpu()).unwrap_or(1000)
}

/// Intel's GPUs count execution units, though a block runs on a sub-slice of several.
fn multiprocessors(probe: &Probe) -> u32 {
    if probe.driver == Driver::Mesa && probe.is_cpu() {
        return llvmpipe_threads();
    }
    let groups_units = probe.is_gpu() && probe.has("cl_intel_device_attribute_query");
    let per_group = groups_units.then(|| probe.device.device_num_eus_per_sub_slice_intel().ok()).flatten();
    (probe.device.max_compute_units().unwrap_or(1) / per_group.unwrap_or(1).max(1)).max(1)
}

/// Threads, blocks and bytes of shared memory, by compute capability. No query gives them.
fn nvidia_multiprocessor(capability: u32) -> (u32, u32, u32) {
    match capability {
        ..70 => (2048, 16, 64 << 10),
        70..75 => (2048, 32, 96 << 10),
        75 => (1024, 16, 64 << 10),
        80 => (2048, 32, 164 << 10),
        90..110 => (2048, 32, 228 << 10),
        _ => (1536, 16, 100 << 10),
    }
}
