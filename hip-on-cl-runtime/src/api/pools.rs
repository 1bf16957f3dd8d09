//! Allocation in stream order, and the pools behind it.

use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use super::{In, Out, entry, streams};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::graph::{self, Operation};
use crate::memory::{self, Arenas, Gauge, Kind, Pool, Pools};
use crate::stream::Stream;
use crate::submit::{self, Command};

static POOLS: Handles<Pool> = Handles::new();

/// The same each time.
pub fn handle(pool: &Arc<Pool>) -> hipMemPool_t {
    *pool.state.lock().handle.get_or_insert_with(|| POOLS.insert::<u8>(pool.clone()).addr()) as hipMemPool_t
}

fn find(handle: hipMemPool_t) -> Result<Arc<Pool>> {
    POOLS.get(handle).ok_or(Error::InvalidValue)
}

fn find_stream(handle: hipStream_t) -> Result<Arc<Stream>> {
    streams::find(handle).or(Err(Error::InvalidHandle))
}

/// `None` is the current pool of the stream's device.
fn allocate(pointer: &Out<usize>, bytes: usize, pool: Option<Arc<Pool>>, stream: hipStream_t) -> Result<()> {
    pointer.write(0)?;
    let stream = find_stream(stream)?;
    let pool = pool.unwrap_or_else(|| Pools::of(stream.device).current.lock().clone());
    if bytes == 0 {
        return Ok(());
    }
    if let Some(address) = graph::record_allocation(&stream, pool.device()?, bytes)? {
        return pointer.write(address);
    }
    pointer.write(pool.allocate(bytes, &stream.timeline)?.give_to_program())
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocAsync(pointer: Out<usize>, bytes: usize, stream: hipStream_t) -> Status {
    entry(|| allocate(&pointer, bytes, None, stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocFromPoolAsync(pointer: Out<usize>, bytes: usize, pool: hipMemPool_t, at: hipStream_t) -> Status {
    entry(|| allocate(&pointer, bytes, Some(find(pool)?), at))
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeAsync(address: usize, stream: hipStream_t) -> Status {
    entry(|| {
        let stream = find_stream(stream)?;
        if graph::record(&stream, || graph::find_allocation(address).map(Operation::Free))? {
            return Ok(());
        }
        let allocation = memory::take_from_program(address, |it| it.kind == Kind::Device);
        submit::asynchronous(&stream, Command::Free(allocation.ok_or(Error::InvalidValue)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetDefaultMemPool(pool: Out<hipMemPool_t>, ordinal: i32) -> Status {
    entry(|| pool.write(handle(&Pools::of(Device::get(ordinal)?).default)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetMemPool(pool: Out<hipMemPool_t>, ordinal: i32) -> Status {
    entry(|| pool.write(handle(&Pools::of(Device::get(ordinal).or(Err(Error::InvalidValue))?).current.lock())))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetMemPool(ordinal: i32, pool: hipMemPool_t) -> Status {
    entry(|| {
        let (device, pool) = (Device::get(ordinal).or(Err(Error::InvalidValue))?, find(pool)?);
        ensure(pool.ordinal == device.ordinal, Error::InvalidDevice)?;
        *Pools::of(device).current.lock() = pool;
        Ok(())
    })
}

fn device_at(location: hipMemLocation) -> Result<&'static Device> {
    valid(location.type_ == hipMemLocationTypeDevice)?;
    Device::get(location.id)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolCreate(pool: Out<hipMemPool_t>, properties: In<hipMemPoolProps>) -> Status {
    entry(|| {
        let it = properties.get()?;
        valid(!pool.is_null() && it.allocType == hipMemAllocationTypePinned)?;
        let device = device_at(it.location).or(Err(Error::InvalidValue))?;
        pool.write(handle(&Pool::new(device.ordinal, if it.maxSize == 0 { usize::MAX } else { it.maxSize })))
    })
}

/// Its allocations stay valid until they are freed.
#[unsafe(no_mangle)]
extern "C" fn hipMemPoolDestroy(handle: hipMemPool_t) -> Status {
    entry(|| {
        let pool = find(handle)?;
        let pools = Pools::of(pool.device()?);
        valid(!Arc::ptr_eq(&pool, &pools.default) && POOLS.remove(handle).is_some())?;
        let mut current = pools.current.lock();
        if Arc::ptr_eq(&current, &pool) {
            *current = pools.default.clone();
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolTrimTo(pool: hipMemPool_t, bytes: usize) -> Status {
    entry(|| {
        let pool = find(pool)?;
        pool.keep_at_most(bytes as u64);
        pool.device().map(|device| Arenas::of(device).trim())
    })
}

fn is_reuse_policy(which: hipMemPoolAttr) -> bool {
    (hipMemPoolReuseFollowEventDependencies..=hipMemPoolReuseAllowInternalDependencies).contains(&which)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolGetAttribute(pool: hipMemPool_t, which: hipMemPoolAttr, value: Out<u64>) -> Status {
    entry(|| {
        let pool = find(pool)?;
        let state = pool.state.lock();
        match which {
            _ if is_reuse_policy(which) => value.cast().write(i32::from(!state.forbidden_reuse.contains(&which))),
            hipMemPoolAttrReleaseThreshold => value.write(state.release_threshold),
            hipMemPoolAttrReservedMemCurrent => value.write(state.reserved.current),
            hipMemPoolAttrReservedMemHigh => value.write(state.reserved.high),
            hipMemPoolAttrUsedMemCurrent => value.write(state.used.current),
            hipMemPoolAttrUsedMemHigh => value.write(state.used.high),
            _ => Err(Error::InvalidValue),
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolSetAttribute(pool: hipMemPool_t, which: hipMemPoolAttr, value: In<u8>) -> Status {
    entry(|| {
        let pool = find(pool)?;
        let bytes = value.slice(if is_reuse_policy(which) { size_of::<i32>() } else { size_of::<u64>() })?;
        let value = bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
        let restart = |gauge: &mut Gauge| valid(value == 0).map(|()| gauge.high = 0);
        let mut state = pool.state.lock();
        match which {
            _ if is_reuse_policy(which) => {
                state.forbidden_reuse.retain(|&policy| policy != which);
                state.forbidden_reuse.extend((value == 0).then_some(which));
            }
            hipMemPoolAttrReleaseThreshold => state.release_threshold = value,
            hipMemPoolAttrReservedMemHigh => restart(&mut state.reserved)?,
            hipMemPoolAttrUsedMemHigh => restart(&mut state.used)?,
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolGetAccess(flags: Out<hipMemAccessFlags>, pool: hipMemPool_t, at: In<hipMemLocation>) -> Status {
    entry(|| {
        let (pool, ordinal) = (find(pool)?, device_at(*at.get()?).or(Err(Error::InvalidValue))?.ordinal);
        let given = pool.state.lock().access.get(&ordinal).copied().unwrap_or(hipMemAccessFlagsProtNone);
        flags.write(if ordinal == pool.ordinal { hipMemAccessFlagsProtReadWrite } else { given })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolSetAccess(pool: hipMemPool_t, accesses: In<hipMemAccessDesc>, count: usize) -> Status {
    entry(|| {
        let pool = find(pool)?;
        ensure(count <= Device::all()?.len(), Error::InvalidDevice)?;
        for &hipMemAccessDesc { location, flags } in accesses.slice(count)? {
            let (device, owner) = (device_at(location)?, pool.device()?);
            valid(matches!(
                flags,
                hipMemAccessFlagsProtNone | hipMemAccessFlagsProtRead | hipMemAccessFlagsProtReadWrite
            ))?;
            let is_possible = if flags == hipMemAccessFlagsProtNone {
                device != owner
            } else {
                device == owner || device.reaches(owner)
            };
            ensure(is_possible, Error::InvalidDevice)?;
            pool.state.lock().access.insert(device.ordinal, flags);
        }
        Ok(())
    })
}
