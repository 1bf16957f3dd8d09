//! Copies of a run of bytes. Each pointer's allocation says where it lies, so the direction is only checked.

use hip_abi::*;

use super::{Out, entry, streams};
use crate::code::registry;
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::submit::{self, Command};
use crate::transfer::{Copy, Extent, Strided};

pub fn check_direction(direction: hipMemcpyKind) -> Result<()> {
    ensure(direction <= hipMemcpyDefault || direction == hipMemcpyDeviceToDeviceNoCU, Error::InvalidMemcpyDirection)
}

/// A checked copy between the program's pointers.
pub fn strided(to: Strided, from: Strided, extent: Extent) -> Result<Copy> {
    // SAFETY: HIP asks the program to keep the host memory of a copy valid until that has run.
    unsafe { Copy::new(to, from, extent) }
}

pub fn linear(to: usize, from: usize, bytes: usize, direction: hipMemcpyKind) -> Result<Copy> {
    check_direction(direction)?;
    strided(Strided::rows(to, bytes), Strided::rows(from, bytes), Extent::linear(bytes))
}

pub fn run(copy: Copy) -> Result<()> {
    streams::run_blocking(Command::Copy(copy))
}

pub fn submit(copy: Copy, stream: hipStream_t) -> Result<()> {
    submit::asynchronous(&streams::find(stream)?, Command::Copy(copy))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy(to: usize, from: usize, bytes: usize, direction: hipMemcpyKind) -> Status {
    entry(|| run(linear(to, from, bytes, direction)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyAsync(
    to: usize,
    from: usize,
    bytes: usize,
    direction: hipMemcpyKind,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(linear(to, from, bytes, direction)?, stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyWithStream(
    to: usize,
    from: usize,
    bytes: usize,
    direction: hipMemcpyKind,
    stream: hipStream_t,
) -> Status {
    entry(|| submit::synchronous(&streams::find(stream)?, Command::Copy(linear(to, from, bytes, direction)?)))
}

macro_rules! in_one_direction {
    ($($blocking:ident $asynchronous:ident: $direction:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $blocking(to: usize, from: usize, bytes: usize) -> Status {
            entry(|| run(linear(to, from, bytes, $direction)?))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $asynchronous(to: usize, from: usize, bytes: usize, stream: hipStream_t) -> Status {
            entry(|| submit(linear(to, from, bytes, $direction)?, stream))
        }
    )*};
}

in_one_direction! {
    hipMemcpyHtoD hipMemcpyHtoDAsync: hipMemcpyHostToDevice;
    hipMemcpyDtoH hipMemcpyDtoHAsync: hipMemcpyDeviceToHost;
    hipMemcpyDtoD hipMemcpyDtoDAsync: hipMemcpyDeviceToDevice;
}

fn between_peers(to: usize, to_device: i32, from: usize, from_device: i32, bytes: usize) -> Result<Copy> {
    Device::get(to_device).and(Device::get(from_device))?;
    linear(to, from, bytes, hipMemcpyDeviceToDevice)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyPeer(to: usize, to_device: i32, from: usize, from_device: i32, bytes: usize) -> Status {
    entry(|| run(between_peers(to, to_device, from, from_device, bytes)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyPeerAsync(
    to: usize,
    to_device: i32,
    from: usize,
    from_device: i32,
    bytes: usize,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(between_peers(to, to_device, from, from_device, bytes)?, stream))
}

/// The address of a range within a variable of the current device.
fn in_symbol(symbol: usize, offset: usize, bytes: usize) -> Result<usize> {
    let (address, size) = registry::variable(symbol, Device::current()?)?;
    valid(offset.checked_add(bytes).is_some_and(|end| end <= size)).map(|()| address + offset)
}

pub fn to_symbol(symbol: usize, from: usize, bytes: usize, offset: usize, direction: hipMemcpyKind) -> Result<Copy> {
    ensure(!matches!(direction, hipMemcpyHostToHost | hipMemcpyDeviceToHost), Error::InvalidMemcpyDirection)?;
    linear(in_symbol(symbol, offset, bytes)?, from, bytes, direction)
}

pub fn from_symbol(to: usize, symbol: usize, bytes: usize, offset: usize, direction: hipMemcpyKind) -> Result<Copy> {
    ensure(!matches!(direction, hipMemcpyHostToHost | hipMemcpyHostToDevice), Error::InvalidMemcpyDirection)?;
    linear(to, in_symbol(symbol, offset, bytes)?, bytes, direction)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyToSymbol(symbol: usize, from: usize, bytes: usize, offset: usize, way: hipMemcpyKind) -> Status {
    entry(|| run(to_symbol(symbol, from, bytes, offset, way)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyFromSymbol(to: usize, symbol: usize, bytes: usize, offset: usize, way: hipMemcpyKind) -> Status {
    entry(|| run(from_symbol(to, symbol, bytes, offset, way)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyToSymbolAsync(
    symbol: usize,
    from: usize,
    bytes: usize,
    offset: usize,
    direction: hipMemcpyKind,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(to_symbol(symbol, from, bytes, offset, direction)?, stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyFromSymbolAsync(
    to: usize,
    symbol: usize,
    bytes: usize,
    offset: usize,
    direction: hipMemcpyKind,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(from_symbol(to, symbol, bytes, offset, direction)?, stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolAddress(address: Out<usize>, symbol: usize) -> Status {
    entry(|| address.check().and_then(|()| address.write(registry::variable(symbol, Device::current()?)?.0)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolSize(bytes: Out<usize>, symbol: usize) -> Status {
    entry(|| bytes.check().and_then(|()| bytes.write(registry::variable(symbol, Device::current()?)?.1)))
}
