//! Launches whose blocks are all resident at once, so that the grid can synchronise.

use std::sync::Arc;

use hip_abi::*;

use super::launches::{self, ArgumentList};
use super::{In, entry, module_launches};
use crate::code::{Launch, Shape};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::stream::Stream;
use crate::submit::{self, Command};

pub fn submit((stream, launch): (Arc<Stream>, Launch)) -> Result<()> {
    submit::asynchronous(&stream, Command::Launch(launch.cooperative(stream.device)?))
}

/// Too much shared memory makes the launch too large here, where other launches call it an invalid value.
fn prepare(stub: usize, shape: Shape, list: &ArgumentList, stream: hipStream_t) -> Result<(Arc<Stream>, Launch)> {
    let (stream, mut launch) = launches::prepare(stub, Shape { shared_bytes: 0, ..shape }, list, stream)?;
    launch.shape = shape;
    Ok((stream, launch))
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchCooperativeKernel(
    stub: usize,
    grid: dim3,
    block: dim3,
    list: ArgumentList,
    shared_bytes: u32,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(prepare(stub, launches::shape(grid, block, shared_bytes as usize), &list, stream)?))
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipModuleLaunchCooperativeKernel(
    function: hipFunction_t, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
    shared_bytes: u32, stream: hipStream_t, list: ArgumentList,
) -> Status {
    let shape = Shape { grid: [grid_x, grid_y, grid_z], block: [x, y, z], shared_bytes: shared_bytes as usize };
    entry(|| {
        valid(super::streams::find(stream).is_ok())?;
        submit(module_launches::prepare(function, shape, &list, &In::NULL, stream)?)
    })
}

/// OpenCL has no atomics between devices, so only a launch on one can be served. Its stream orders it as the flags ask.
fn only_launch<T>(all: &In<T>, count: usize, flags: u32) -> Result<&T> {
    const FLAGS: u32 = hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync;
    valid((1..=Device::all()?.len()).contains(&count) && flags & !FLAGS == 0)?;
    ensure(count == 1, Error::NotSupported)?;
    all.get()
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchCooperativeKernelMultiDevice(all: In<hipLaunchParams>, count: i32, flags: u32) -> Status {
    entry(|| {
        let it = only_launch(&all, count as usize, flags)?;
        let shape = launches::shape(it.gridDim, it.blockDim, it.sharedMem);
        // SAFETY: `it` is the caller's.
        let list = unsafe { launches::list_in_struct(it.args) };
        submit(prepare(it.func.addr(), shape, &list, it.stream)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleLaunchCooperativeKernelMultiDevice(
    all: In<hipFunctionLaunchParams>,
    count: u32,
    flags: u32,
) -> Status {
    entry(|| {
        let it = only_launch(&all, count as usize, flags)?;
        let (grid, block) = ([it.gridDimX, it.gridDimY, it.gridDimZ], [it.blockDimX, it.blockDimY, it.blockDimZ]);
        let shape = Shape { grid, block, shared_bytes: it.sharedMemBytes as usize };
        // SAFETY: `it` is the caller's.
        let list = unsafe { launches::list_in_struct(it.kernelParams) };
        submit(module_launches::prepare(it.function, shape, &list, &In::NULL, it.hStream)?)
    })
}
