//! A device's sizes, in HIP's terms.

use crate::host::{environment, stacks};
use crate::probe::{Driver, Probe};

/// HIP programs size their arrays for no more than this, and drivers for CPUs allow far more.
const MAX_THREADS_PER_BLOCK: usize = 1024;

#[derive(Clone, Debug)]
pub struct Limits {
    pub memory_bytes: usize,
    pub constant_bytes: usize,
    pub cache_bytes: usize,
    pub clock_mhz: u32,
    pub multiprocessors: u32,
    pub threads_per_block: u32,
    pub block: [u32; 3],
    pub grid: [u32; 3],
    pub shared_bytes_per_block: usize,
    /// The private memory of all threads of one work-group. More would overflow a stack. llvmpipe keeps it for whole
    /// vectors of threads. `usize::MAX` where the driver refuses by itself.
    pub private_bytes_per_group: usize,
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
        let threads = device.max_work_group_size().unwrap_or(1).min(MAX_THREADS_PER_BLOCK);
        let sizes = device.max_work_item_sizes().unwrap_or_default();
        let shared_bytes = device.local_mem_size().unwrap_or(0) as usize;
        let (resident_threads, resident_blocks, resident_shared_bytes) = match probe.compute_capability() {
            Some(capability) => nvidia_multiprocessor(capability),
            // A core runs one block after another.
            None if probe.is_cpu() => (threads as u32, 1, shared_bytes),
            // OpenCL promises only that the largest block fits.
            None => (threads as u32, 16, shared_bytes),
        };
        Self {
            memory_bytes: device.global_mem_size().unwrap_or(0) as usize,
            constant_bytes: device.max_constant_buffer_size().unwrap_or(0) as usize,
            cache_bytes: device.global_mem_cache_size().unwrap_or(0) as usize,
            clock_mhz: clock_mhz(probe),
            multiprocessors: multiprocessors(probe),
            threads_per_block: threads as u32,
            block: std::array::from_fn(|axis| sizes.get(axis).map_or(1, |&size| size.min(threads) as u32)),
            grid: [i32::MAX as u32, 65535, 65535],
            // NVIDIA's driver adds a little to dynamic shared memory, and what a program is told must launch.
            shared_bytes_per_block: shared_bytes - if probe.driver == Driver::Nvidia { 1 << 10 } else { 0 },
            private_bytes_per_group: private_bytes(probe, stack_bytes),
            registers_per_block: device.registers_per_block_nv().unwrap_or(65536),
            resident_threads,
            // Such kernels are built with few enough registers for the largest block.
            surely_resident_threads: probe.compute_capability().map_or(0, |_| MAX_THREADS_PER_BLOCK as u32),
            resident_blocks,
            resident_shared_bytes,
        }
    }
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
            environment::set("libRusticlOpenCL", c"RUST_MIN_STACK", &bytes.to_string());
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
fn nvidia_multiprocessor(capability: u32) -> (u32, u32, usize) {
    match capability {
        ..75 => (2048, 16, 64 << 10),
        75 => (1024, 16, 64 << 10),
        80 => (2048, 32, 164 << 10),
        90..110 => (2048, 32, 228 << 10),
        _ => (1536, 16, 100 << 10),
    }
}
