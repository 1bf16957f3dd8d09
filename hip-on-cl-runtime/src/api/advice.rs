//! Advice, prefetches and attachment, for managed and pinned memory. Advice and prefetches are checked, can be read
//! back for managed memory, and move nothing.

use std::ops::Range;
use std::sync::Arc;

use hip_abi::*;

use super::{In, Out, entry, streams};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::memory::{self, Advice, Allocation, Attachment, Kind};
use crate::stream::Role;

const PAGE: usize = 4096;

/// Advice holds for whole pages of the allocation.
fn pages(address: usize, bytes: usize) -> Result<(Arc<Allocation>, Range<usize>)> {
    let place = memory::find(address).filter(|it| (1..=it.room()).contains(&bytes)).ok_or(Error::InvalidValue)?;
    Ok((place.allocation, place.offset / PAGE..(place.offset + bytes).div_ceil(PAGE)))
}

/// As [`pages`], but `None` for pageable memory that kernels reach, about which nothing is kept.
fn pages_or_pageable(address: usize, bytes: usize) -> Result<Option<(Arc<Allocation>, Range<usize>)>> {
    let is_pageable = address != 0 && bytes != 0 && memory::find(address).is_none();
    if is_pageable && Device::current()?.info.memory.kernels_reach_host {
        Ok(None)
    } else {
        let (allocation, pages) = pages(address, bytes)?;
        valid(allocation.kind != Kind::Device).map(|()| Some((allocation, pages)))
    }
}

fn record(address: usize, bytes: usize, advice: Advice, value: Result<Option<i32>>) -> Result<()> {
    let (pages, value) = (pages_or_pageable(address, bytes)?, value?);
    if let Some((allocation, pages)) = pages {
        allocation.advice.lock().set(advice, pages, value);
    }
    Ok(())
}

fn processor(id: i32) -> Result<i32> {
    if id == hipCpuDeviceId { Ok(id) } else { Device::get(id).map(|_| id) }
}

fn processor_at(location: hipMemLocation) -> Result<i32> {
    match location.type_ {
        hipMemLocationTypeDevice => Ok(location.id),
        hipMemLocationTypeHost..=hipMemLocationTypeHostNumaCurrent => Ok(hipCpuDeviceId),
        _ => Err(Error::InvalidValue),
    }
}

fn advise(address: usize, bytes: usize, advice: hipMemoryAdvise, id: i32) -> Result<()> {
    let (advice, value) = match advice {
        hipMemAdviseSetReadMostly => (Advice::ReadMostly, Ok(Some(1))),
        hipMemAdviseUnsetReadMostly => (Advice::ReadMostly, Ok(None)),
        hipMemAdviseSetPreferredLocation => (Advice::PreferredLocation, processor(id).map(Some)),
        hipMemAdviseUnsetPreferredLocation => (Advice::PreferredLocation, Ok(None)),
        hipMemAdviseSetAccessedBy => (Advice::AccessedBy(id), processor(id).map(Some)),
        hipMemAdviseUnsetAccessedBy => (Advice::AccessedBy(id), processor(id).map(|_| None)),
        hipMemAdviseSetCoarseGrain => (Advice::CoarseGrain, Ok(Some(1))),
        hipMemAdviseUnsetCoarseGrain => (Advice::CoarseGrain, Ok(None)),
        _ => return Err(Error::InvalidValue),
    };
    record(address, bytes, advice, value)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAdvise(address: usize, bytes: usize, advice: hipMemoryAdvise, id: i32) -> Status {
    entry(|| advise(address, bytes, advice, id))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAdvise_v2(address: usize, bytes: usize, advice: hipMemoryAdvise, at: hipMemLocation) -> Status {
    entry(|| advise(address, bytes, advice, processor_at(at)?))
}

fn prefetch(address: usize, bytes: usize, id: i32, stream: hipStream_t) -> Result<()> {
    record(address, bytes, Advice::LastPrefetch, streams::find(stream).and(processor(id)).map(Some))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPrefetchAsync(address: usize, bytes: usize, id: i32, stream: hipStream_t) -> Status {
    entry(|| prefetch(address, bytes, id, stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPrefetchAsync_v2(
    address: usize,
    bytes: usize,
    to: hipMemLocation,
    flags: u32,
    stream: hipStream_t,
) -> Status {
    entry(|| valid(flags == 0).and_then(|()| prefetch(address, bytes, processor_at(to)?, stream)))
}

fn answer(value: &Out<i32>, room: usize, which: hipMemRangeAttribute, address: usize, bytes: usize) -> Result<()> {
    let (allocation, pages) = pages(address, bytes)?;
    valid(allocation.kind == Kind::Managed || which == hipMemRangeAttributeCoherencyMode)?;
    let advised = allocation.advice.lock();
    let get = |advice| advised.get(advice, &pages);
    if which == hipMemRangeAttributeAccessedBy {
        valid(room > 0 && room.is_multiple_of(size_of::<i32>()))?;
        let ids = (0..Device::all()?.len() as i32).chain([hipCpuDeviceId]).filter_map(|id| get(Advice::AccessedBy(id)));
        let ids = ids.chain(std::iter::repeat(hipInvalidDeviceId)).take(room / size_of::<i32>());
        return ids.enumerate().try_for_each(|(index, id)| value.write_at(index, id));
    }
    valid(room == size_of::<i32>())?;
    value.write(match which {
        hipMemRangeAttributeReadMostly => get(Advice::ReadMostly).unwrap_or(0),
        hipMemRangeAttributePreferredLocation => get(Advice::PreferredLocation).unwrap_or(hipInvalidDeviceId),
        hipMemRangeAttributeLastPrefetchLocation => get(Advice::LastPrefetch).unwrap_or(hipInvalidDeviceId),
        hipMemRangeAttributeCoherencyMode => {
            let is_shared = allocation.kind != Kind::Device && allocation.device.info.memory.kernels_reach_host;
            let is_non_coherent = allocation.kind == Kind::Pinned && allocation.flags & hipHostMallocNonCoherent != 0;
            let is_fine = is_shared && !is_non_coherent && get(Advice::CoarseGrain).is_none();
            (if is_fine { hipMemRangeCoherencyModeFineGrain } else { hipMemRangeCoherencyModeCoarseGrain }) as i32
        }
        _ => return Err(Error::InvalidValue),
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemRangeGetAttribute(
    value: Out<i32>,
    room: usize,
    which: hipMemRangeAttribute,
    address: usize,
    bytes: usize,
) -> Status {
    entry(|| answer(&value, room, which, address, bytes))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemRangeGetAttributes(
    values: In<Out<i32>>,
    rooms: In<usize>,
    attributes: In<hipMemRangeAttribute>,
    count: usize,
    address: usize,
    bytes: usize,
) -> Status {
    entry(|| {
        valid(count > 0)?;
        let (values, rooms, attributes) = (values.slice(count)?, rooms.slice(count)?, attributes.slice(count)?);
        (0..count).try_for_each(|index| answer(&values[index], rooms[index], attributes[index], address, bytes))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamAttachMemAsync(stream: hipStream_t, address: usize, bytes: usize, flags: u32) -> Status {
    entry(|| {
        let stream = streams::find(stream)?;
        let attachment = match flags {
            hipMemAttachGlobal => Attachment::Global,
            hipMemAttachHost => Attachment::Host,
            hipMemAttachSingle if stream.role != Role::Null => Attachment::Stream(stream.id),
            _ => return Err(Error::InvalidValue),
        };
        let Some(place) = memory::find(address) else { return pages_or_pageable(address, bytes).map(drop) };
        valid(place.allocation.kind == Kind::Managed && [0, place.allocation.size].contains(&bytes))?;
        stream.attach(place.allocation, attachment)
    })
}
