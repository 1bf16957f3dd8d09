//! The buffer in which a grid leaves its launches, in the layout of include/cuda/detail/launch_queue.h and
//! spirv-lower/device-library/launches.hip.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_read_unaligned};
use opencl_devices::complain;
use parking_lot::Mutex;

use super::Command;
use crate::code::{Function, Launch, Module, Shape};
use crate::device::{Device, PerDevice, Settings};
use crate::error::{Error, Result, ensure, valid};
use crate::memory::{Allocation, Kind};
use crate::transfer::{Copy, Extent, Fill, Strided};

/// For each of `cudaLimitDevRuntimePendingLaunchCount`. A GPU frees slots as children end, and here all wait for their
/// parent. So there is room for 128 times as many, with arguments of 64 bytes.
const BYTES_PER_SLOT: usize = 16 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    capacity: u64,
    end: u64,
    count: u64,
    limits: [u64; 5],
    ordinal: u32,
    device_count: u32,
    multiprocessors: u32,
    shared_per_block: u32,
    most_shared_per_block: u32,
    resident_threads: u32,
    resident_blocks: u32,
    resident_shared: u32,
    grid: [u32; 3],
    block: [u32; 3],
    cache_config: u32,
    kernel_count: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    bytes: u64,
    order: u64,
    kind: u32,
    is_tail: u32,
    kernel: u32,
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
    _padding: u64,
}

const UNUSED: u32 = 0;
const LAUNCH: u32 = 1;
const COPY: u32 = 2;
const FILL: u32 = 3;

/// The buffers that no launch is using.
#[derive(Default)]
pub struct LaunchQueues(Mutex<Vec<Arc<Allocation>>>);

pub(super) struct LaunchQueue {
    pub memory: Arc<Allocation>,
    /// That of an empty one.
    header: Header,
    functions: Arc<[Arc<Function>]>,
}

impl LaunchQueues {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<LaunchQueues> = PerDevice::new(|_| LaunchQueues::default());
        ALL.of(device)
    }

    pub(super) fn take(&self, device: &'static Device, module: &Arc<Module>) -> Result<LaunchQueue> {
        let functions = module.all_functions();
        let header = header(device, functions.len())?;
        let spare = self.0.lock().pop().filter(|memory| memory.size as u64 >= header.capacity);
        let memory = spare.map_or_else(|| Allocation::new(device, Kind::Device, header.capacity as usize, 0), Ok)?;
        let limits = Vec::from_iter(functions.iter().map(|function| {
            let (kernel, dynamic_shared) = (function.kernel(), function.max_dynamic_shared(device).unwrap_or(0));
            [function.max_threads(device), kernel.static_shared, dynamic_shared as u32, kernel.private_bytes]
        }));
        memory.write(0, &[bytes_of(&header), cast_slice(&limits)].concat())?;
        Ok(LaunchQueue { memory, header, functions })
    }

    pub(super) fn give_back(&self, queue: LaunchQueue) {
        self.0.lock().push(queue.memory);
    }

    pub fn reset(&self) {
        self.0.lock().clear();
    }
}

fn header(device: &Device, kernels: usize) -> Result<Header> {
    let (settings, limits) = (Settings::of(device).lock(), &device.info.limits);
    let Settings { stack_size, printf_size, heap_size, sync_depth, pending_launches, cache_config, .. } = *settings;
    let end = (size_of::<Header>() + kernels * size_of::<[u32; 4]>()).next_multiple_of(size_of::<Record>());
    let room = pending_launches.saturating_mul(BYTES_PER_SLOT).min(limits.allocation_bytes / 4);
    Ok(Header {
        capacity: (end + room) as u64,
        end: end as u64,
        count: 0,
        limits: [stack_size, printf_size, heap_size, sync_depth, pending_launches].map(|it| it as u64),
        ordinal: device.ordinal as u32,
        device_count: Device::all()?.len() as u32,
        multiprocessors: limits.multiprocessors,
        shared_per_block: limits.shared_bytes_per_block as u32,
        most_shared_per_block: device.info.target.shared.promised,
        resident_threads: limits.resident_threads,
        resident_blocks: limits.resident_blocks,
        resident_shared: limits.resident_shared_bytes as u32,
        grid: limits.grid,
        block: limits.block,
        cache_config,
        kernel_count: kernels as u32,
    })
}

impl LaunchQueue {
    /// Empties it, and gives the commands in the order to run them in. No kernel may be using it.
    pub fn take_commands(&self) -> Result<Vec<Command>> {
        let mut found = Header::zeroed();
        self.memory.read(0, bytemuck::bytes_of_mut(&mut found))?;
        if found.end > self.header.capacity {
            let (count, slots) = (found.count, self.header.limits[4]);
            complain!(
                "a grid has launched more than the {count} children that it has room for: \
                 raise cudaLimitDevRuntimePendingLaunchCount, which is {slots}"
            );
            return Err(Error::LaunchOutOfResources);
        }
        let mut bytes = vec![0; found.end.saturating_sub(self.header.end) as usize];
        if bytes.is_empty() {
            return Ok(Vec::new());
        }
        self.memory.read(self.header.end as usize, &mut bytes)?;
        self.memory.write(0, bytes_of(&self.header))?;
        let mut records = records(&bytes).ok_or(Error::LaunchFailure)?;
        records.sort_by_key(|(record, _)| (record.is_tail, record.order));
        records.into_iter().map(|(record, arguments)| self.command(&record, arguments)).collect()
    }

    fn command(&self, record: &Record, arguments: &[u8]) -> Result<Command> {
        if record.kind == LAUNCH {
            let function = self.functions.get(record.kernel as usize).ok_or(Error::LaunchFailure)?;
            let arguments = arguments.get(..function.kernel().argument_bytes()).ok_or(Error::InvalidValue)?;
            let shape = Shape { grid: record.grid, block: record.block, shared_bytes: record.shared_bytes as usize };
            return Launch::new(self.memory.device, function.clone(), shape, arguments.into()).map(Command::Launch);
        }
        let words = arguments.get(..size_of::<[[usize; 3]; 3]>()).ok_or(Error::LaunchFailure)?;
        let [to, from, [width, height, depth]]: [[usize; 3]; 3] = pod_read_unaligned(words);
        let [to, from] =
            [to, from].map(|[address, row_pitch, slice_pitch]| Strided { address, row_pitch, slice_pitch });
        let extent = Extent { width, height, depth };
        if record.kind == FILL {
            return Fill::new(to, extent, &[from.address as u8]).map(Command::Fill);
        }
        ensure(record.kind == COPY, Error::LaunchFailure)?;
        // SAFETY: a copy with a side outside all allocations is dropped here, and never runs.
        let copy = unsafe { Copy::new(to, from, extent) }?;
        valid(!copy.kinds().contains(&None)).map(|()| Command::Copy(copy))
    }
}

/// Those in use, each with its arguments. `None` if a stray write has damaged one.
fn records(mut bytes: &[u8]) -> Option<Vec<(Record, &[u8])>> {
    let mut records = Vec::new();
    while !bytes.is_empty() {
        let record: Record = pod_read_unaligned(bytes.get(..size_of::<Record>())?);
        let arguments = bytes.split_off(..record.bytes as usize)?.get(size_of::<Record>()..)?;
        records.extend((record.kind != UNUSED).then_some((record, arguments)));
    }
    Some(records)
}
