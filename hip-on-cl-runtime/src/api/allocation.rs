//! Allocating and freeing device, pinned, registered and managed memory.

use hip_abi::*;

use super::{Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::memory::{self, Allocation, Kind};
use crate::opencl::ALIGNMENT;
use crate::stream::completion;
use crate::submit::capture;

/// An empty or failed allocation gives null.
fn allocate(pointer: &Out<usize>, kind: Kind, bytes: usize, flags: u32) -> Result<()> {
    pointer.write(0)?;
    if bytes == 0 { Ok(()) } else { pointer.write(new_address(kind, bytes, flags)?) }
}

fn new_address(kind: Kind, bytes: usize, flags: u32) -> Result<usize> {
    capture::permit_unrecorded_call()?;
    Allocation::new(Device::current()?, kind, bytes, flags).map(Allocation::give_to_program)
}

/// Waits for all work that may use the allocation, and frees it.
fn free(address: usize, acceptable: impl Fn(&Allocation) -> bool, otherwise: Error) -> Result<()> {
    completion::may_wait()?;
    capture::permit_unrecorded_call()?;
    let allocation = memory::take_from_program(address, acceptable).ok_or(otherwise)?;
    let owner = allocation.device;
    let may_use = |device: &&Device| allocation.kind != Kind::Device || *device == owner || device.reaches(owner);
    Device::opened().filter(may_use).try_for_each(completion::drain_device)?;
    allocation.note_free_ended();
    owner.health()
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc(pointer: Out<usize>, bytes: usize) -> Status {
    entry(|| allocate(&pointer, Kind::Device, bytes, 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipExtMallocWithFlags(pointer: Out<usize>, bytes: usize, flags: u32) -> Status {
    entry(|| match flags {
        // The host writes a signal in place.
        hipMallocSignalMemory => valid(bytes == 8).and_then(|()| allocate(&pointer, Kind::Pinned, bytes, flags)),
        ..=hipDeviceMallocContiguous => allocate(&pointer, Kind::Device, bytes, flags),
        _ => Err(Error::InvalidValue),
    })
}

/// Gives the address and the pitch.
fn allocate_rows(width: usize, height: usize, depth: usize) -> Result<(usize, usize)> {
    if [width, height, depth].contains(&0) {
        return Ok((0, 0));
    }
    let pitch = width.checked_next_multiple_of(ALIGNMENT).ok_or(Error::InvalidValue)?;
    let bytes = pitch.checked_mul(height).and_then(|slice| slice.checked_mul(depth)).ok_or(Error::OutOfMemory)?;
    Ok((new_address(Kind::Device, bytes, 0)?, pitch))
}

fn allocate_pitched(pointer: &Out<usize>, pitch: &Out<usize>, width: usize, height: usize) -> Result<()> {
    pointer.write(0).and(pitch.check())?;
    let rows = allocate_rows(width, height, 1)?;
    pointer.write(rows.0).and(pitch.write(rows.1))
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocPitch(pointer: Out<usize>, pitch: Out<usize>, width: usize, height: usize) -> Status {
    entry(|| allocate_pitched(&pointer, &pitch, width, height))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAllocPitch(
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
    element_bytes: u32,
) -> Status {
    entry(|| {
        valid(width != 0 && height != 0 && [4, 8, 16].contains(&element_bytes))?;
        allocate_pitched(&pointer, &pitch, width, height)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc3D(pointer: Out<hipPitchedPtr>, extent: hipExtent) -> Status {
    entry(|| {
        pointer.check()?;
        let (address, pitch) = allocate_rows(extent.width, extent.height, extent.depth)?;
        pointer.write(hipPitchedPtr { ptr: address as _, pitch, xsize: extent.width, ysize: extent.height })
    })
}

/// As AMD's, it takes pinned memory too.
#[unsafe(no_mangle)]
extern "C" fn hipFree(address: usize) -> Status {
    entry(|| match address {
        // Programs free null to get the cost of starting the driver out of the way.
        0 => Device::current()?.context().map(drop),
        _ => free(address, |it| it.kind != Kind::Registered, Error::InvalidValue),
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) -> Status {
    entry(|| {
        let device = Device::current()?;
        free.write_optional(memory::free_bytes(device));
        total.write_optional(device.info.limits.memory_bytes);
        Ok(())
    })
}

const PORTABLE_FLAGS: u32 = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined;

#[unsafe(no_mangle)]
extern "C" fn hipHostMalloc(pointer: Out<usize>, bytes: usize, flags: u32) -> Status {
    const COHERENCE: u32 = hipHostMallocCoherent | hipHostMallocNonCoherent;
    entry(|| {
        pointer.write(0)?;
        valid(flags & !(PORTABLE_FLAGS | COHERENCE | hipHostMallocUncached | hipHostMallocNumaUser) == 0)?;
        valid(flags & COHERENCE != COHERENCE)?;
        allocate(&pointer, Kind::Pinned, bytes, flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostAlloc(pointer: Out<usize>, bytes: usize, flags: u32) -> Status {
    entry(|| {
        valid(flags & !(PORTABLE_FLAGS | hipHostMallocUncached) == 0)?;
        allocate(&pointer, Kind::Pinned, bytes, flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocHost(pointer: Out<usize>, bytes: usize) -> Status {
    entry(|| allocate(&pointer, Kind::Pinned, bytes, 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAllocHost(pointer: Out<usize>, bytes: usize) -> Status {
    hipMallocHost(pointer, bytes)
}

#[unsafe(no_mangle)]
extern "C" fn hipHostFree(address: usize) -> Status {
    entry(|| match address {
        0 => Ok(()),
        _ => free(address, |it| matches!(it.kind, Kind::Pinned | Kind::Managed), Error::InvalidValue),
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeHost(address: usize) -> Status {
    hipHostFree(address)
}

#[unsafe(no_mangle)]
extern "C" fn hipHostRegister(address: usize, bytes: usize, flags: u32) -> Status {
    const FLAGS: u32 = hipHostRegisterPortable
        | hipHostRegisterMapped
        | hipHostRegisterIoMemory
        | hipHostRegisterReadOnly
        | hipExtHostRegisterUncached;
    entry(|| {
        valid(flags & !FLAGS == 0)?;
        ensure(memory::find(address).is_none_or(|it| it.allocation.kind == Kind::Registered), Error::InvalidValue)?;
        // SAFETY: HIP asks the same of the program.
        unsafe { Allocation::register(Device::current()?, address, bytes, flags) }?.give_to_program();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostUnregister(address: usize) -> Status {
    entry(|| {
        valid(address != 0)?;
        free(address, |it| it.kind == Kind::Registered, Error::HostMemoryNotRegistered)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocManaged(pointer: Out<usize>, bytes: usize, flags: u32) -> Status {
    entry(|| {
        pointer.write(0)?;
        valid(bytes != 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost))?;
        allocate(&pointer, Kind::Managed, bytes, flags)
    })
}
