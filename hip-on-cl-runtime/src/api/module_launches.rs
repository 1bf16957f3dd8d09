//! Launching a kernel by its handle, and the launches that take events, attributes or several devices.

use std::sync::Arc;

use hip_abi::*;

use super::launches::{self, ArgumentList, pack};
use super::{In, cooperative, entry, events, functions, streams};
use crate::code::{Arguments, Function, Launch, Shape};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::stream::Stream;
use crate::submit::{self, Command};

/// Pairs of a key and a pointer, which pass all arguments in one buffer.
pub type Extra = In<In<u8>>;

pub fn arguments(function: &Function, list: &ArgumentList, extra: &Extra) -> Result<Arguments> {
    const BUFFER_POINTER: usize = 1;
    const BUFFER_SIZE: usize = 2;
    const END: usize = 3;
    const CUDA_END: usize = 0;
    if extra.is_null() {
        return pack(function, list);
    }
    valid(list.is_null())?;
    let (mut buffer, mut size) = (None, None);
    for index in (0..).step_by(2) {
        let value = || extra.slice(index + 2).map(|entries| &entries[index + 1]);
        match extra.slice(index + 1)?[index].address() {
            BUFFER_POINTER if buffer.is_none() => buffer = Some(value()?),
            BUFFER_SIZE if size.is_none() => size = value()?.slice(size_of::<usize>())?.first_chunk().copied(),
            END | CUDA_END => break,
            _ => return Err(Error::InvalidValue),
        }
    }
    let (buffer, size) = buffer.zip(size.map(usize::from_ne_bytes)).ok_or(Error::InvalidValue)?;
    let wanted = function.kernel().argument_bytes();
    let mut packed = Arguments::from_slice(buffer.slice(size.min(wanted))?);
    packed.resize(wanted, 0);
    Ok(packed)
}

/// A checked launch of the kernel that `handle` names.
pub fn prepare(
    handle: hipFunction_t,
    shape: Shape,
    list: &ArgumentList,
    extra: &Extra,
    stream: hipStream_t,
) -> Result<(Arc<Stream>, Launch)> {
    let (function, stream) = (functions::find(handle)?, streams::find(stream)?);
    let arguments = arguments(&function, list, extra)?;
    Launch::new(stream.device, function, shape, arguments).map(|launch| (stream, launch)).or(Err(Error::InvalidValue))
}

/// Records each event that is not null beside the launch.
fn submit_between(start: hipEvent_t, (stream, launch): (Arc<Stream>, Launch), stop: hipEvent_t) -> Result<()> {
    let record = |handle: hipEvent_t| {
        let event = (!handle.is_null()).then(|| events::find(handle).or(Err(Error::InvalidValue)));
        event.transpose().map(|event| event.map(Command::Record))
    };
    let commands = [record(start)?, Some(Command::Launch(launch)), record(stop)?];
    commands.into_iter().flatten().try_for_each(|command| submit::asynchronous(&stream, command))
}

pub fn submit((stream, launch): (Arc<Stream>, Launch)) -> Result<()> {
    submit::asynchronous(&stream, Command::Launch(launch))
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipModuleLaunchKernel(
    function: hipFunction_t, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
    shared_bytes: u32, stream: hipStream_t, list: ArgumentList, extra: Extra,
) -> Status {
    let shape = Shape { grid: [grid_x, grid_y, grid_z], block: [x, y, z], shared_bytes: shared_bytes as usize };
    entry(|| submit(prepare(function, shape, &list, &extra, stream)?))
}

/// The threads must make whole blocks, or be fewer than one.
fn shape_of_threads(threads: [u32; 3], block: [u32; 3], shared_bytes: usize) -> Result<Shape> {
    let block: [u32; 3] = std::array::from_fn(|axis| block[axis].min(threads[axis]));
    valid((0..3).all(|axis| threads[axis].checked_rem(block[axis]) == Some(0)))?;
    Ok(Shape { grid: std::array::from_fn(|axis| threads[axis] / block[axis]), block, shared_bytes })
}

/// Its last argument only permits a launch out of order.
#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipExtModuleLaunchKernel(
    function: hipFunction_t, threads_x: u32, threads_y: u32, threads_z: u32, x: u32, y: u32, z: u32,
    shared_bytes: usize, stream: hipStream_t, list: ArgumentList, extra: Extra, start: hipEvent_t, stop: hipEvent_t,
) -> Status {
    entry(|| {
        valid(x.saturating_mul(y).saturating_mul(z) <= Device::current()?.info.limits.threads_per_block)?;
        let shape = shape_of_threads([threads_x, threads_y, threads_z], [x, y, z], shared_bytes)?;
        submit_between(start, prepare(function, shape, &list, &extra, stream)?, stop)
    })
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipHccModuleLaunchKernel(
    function: hipFunction_t, threads_x: u32, threads_y: u32, threads_z: u32, x: u32, y: u32, z: u32,
    shared: usize, stream: hipStream_t, list: ArgumentList, extra: Extra, start: hipEvent_t, stop: hipEvent_t,
) -> Status {
    hipExtModuleLaunchKernel(function, threads_x, threads_y, threads_z, x, y, z, shared, stream, list, extra, start, stop)
}

/// Its last argument only permits a launch out of order.
#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipExtLaunchKernel(
    stub: usize, grid: dim3, block: dim3, list: ArgumentList, shared_bytes: usize, stream: hipStream_t,
    start: hipEvent_t, stop: hipEvent_t,
) -> Status {
    let shape = launches::shape(grid, block, shared_bytes);
    entry(|| submit_between(start, launches::prepare(stub, shape, &list, stream)?, stop))
}

/// Every attribute is a hint, but the one that asks for a cooperative launch.
fn submit_with(attributes: &In<hipLaunchAttribute>, count: u32, prepared: (Arc<Stream>, Launch)) -> Result<()> {
    let attributes = attributes.slice(count as usize)?;
    valid(attributes.iter().all(|it| (1..hipLaunchAttributeMax).contains(&it.id)))?;
    // SAFETY: the attribute's kind says which member of the union counts.
    let asks = |it: &hipLaunchAttribute| unsafe { it.__bindgen_anon_1.value.cooperative } != 0;
    if attributes.iter().any(|it| it.id == hipLaunchAttributeCooperative && asks(it)) {
        return cooperative::submit(prepared);
    }
    submit(prepared)
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchKernelExC(config: In<hipLaunchConfig_t>, stub: usize, list: ArgumentList) -> Status {
    entry(|| {
        let it = config.get().or(Err(Error::InvalidConfiguration))?;
        let shape = launches::shape(it.gridDim, it.blockDim, it.dynamicSmemBytes);
        // SAFETY: the caller passed the attributes with their count.
        let attributes = unsafe { In::from_raw(it.attrs) };
        submit_with(&attributes, it.numAttrs, launches::prepare(stub, shape, &list, it.stream)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvLaunchKernelEx(
    config: In<HIP_LAUNCH_CONFIG>,
    function: hipFunction_t,
    list: ArgumentList,
    extra: Extra,
) -> Status {
    entry(|| {
        let it = config.get()?;
        let (grid, block) = ([it.gridDimX, it.gridDimY, it.gridDimZ], [it.blockDimX, it.blockDimY, it.blockDimZ]);
        let shape = Shape { grid, block, shared_bytes: it.sharedMemBytes as usize };
        // SAFETY: the caller passed the attributes with their count.
        let attributes = unsafe { In::from_raw(it.attrs) };
        submit_with(&attributes, it.numAttrs, prepare(function, shape, &list, &extra, it.hStream)?)
    })
}

/// One launch of one shape on each of several devices.
#[unsafe(no_mangle)]
extern "C" fn hipExtLaunchMultiKernelMultiDevice(all: In<hipLaunchParams>, count: i32, flags: u32) -> Status {
    const FLAGS: u32 = hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync;
    entry(|| {
        valid((1..=Device::all()?.len() as i32).contains(&count) && flags & !FLAGS == 0)?;
        let mut prepared: Vec<(Arc<Stream>, Launch)> = Vec::new();
        for it in all.slice(count as usize)? {
            let shape = launches::shape(it.gridDim, it.blockDim, it.sharedMem);
            // SAFETY: `it` is the caller's.
            let list = unsafe { launches::list_in_struct(it.args) };
            let (stream, launch) = launches::prepare(it.func.addr(), shape, &list, it.stream)?;
            valid(prepared.iter().all(|(other, like)| other.device != stream.device && like.shape == shape))?;
            prepared.push((stream, launch));
        }
        let streams: Vec<_> = prepared.iter().map(|(stream, _)| stream.clone()).collect();
        let wait_unless = |flag| streams.iter().filter(|_| flags & flag == 0).try_for_each(submit::synchronize);
        wait_unless(hipCooperativeLaunchMultiDeviceNoPreSync)?;
        prepared.into_iter().try_for_each(submit)?;
        wait_unless(hipCooperativeLaunchMultiDeviceNoPostSync)
    })
}
