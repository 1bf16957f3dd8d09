//! Making communicators, asking about them, and ending them.

use std::ptr::null_mut;
use std::sync::Arc;

use hip_abi::boundary::entry;
use library_support::{check, current_device};

use super::{COMMUNICATORS, In, Out, find, no_such_communicator};
use crate::abi::*;
use crate::communicator::Communicator;
use crate::error::{Result, valid};
use crate::group::{self, Group, Join, Slot, Split};
use crate::transport::{Applicant, Id};

const MOST_RANKS: i32 = 1 << 16;
const CONFIG_MAGIC: u32 = 0xcafe_beef;

/// How `ncclConfig_t` begins in every version. The rest tunes the vendors' kernels and networks.
#[repr(C)]
struct Config {
    size: usize,
    magic: u32,
    version: u32,
    blocking: i32,
}

fn check_config(config: &In<Config>) -> Result {
    let Ok(config) = config.get() else { return Ok(()) };
    valid(config.magic == CONFIG_MAGIC, "the configuration is not from NCCL_CONFIG_INITIALIZER")?;
    valid(matches!(config.blocking, 0 | 1 | i32::MIN), "the configuration's `blocking` is not 0 or 1")
}

/// Lets `call` ask the group for communicators, and gives out a handle for each slot that it returns.
fn create(handles: &Out<ncclComm_t>, call: impl FnOnce(&mut Group) -> Result<Vec<Option<Arc<Slot>>>>) -> Result {
    let mut slots = Vec::new();
    group::add(|group| handles.check().and_then(|()| call(group)).map(|made| slots = made))?;
    let handle = |slot: Option<_>| slot.map_or(null_mut(), |slot| COMMUNICATORS.insert(slot));
    handles.write_slice(&Vec::from_iter(slots.into_iter().map(handle)))
}

fn join(group: &mut Group, id: Id, rank: i32, size: i32, device: i32) -> Result<Option<Arc<Slot>>> {
    valid((0..size).contains(&rank), "the rank is not one of the communicator's")?;
    valid(size <= MOST_RANKS, "a communicator has at most 65,536 ranks")?;
    let (applicant, slot) = (Applicant::new(id, rank as usize, size as usize)?, Arc::<Slot>::default());
    group.joins.push(Join { applicant, device, slot: slot.clone() });
    Ok(Some(slot))
}

#[unsafe(no_mangle)]
extern "C" fn ncclGetUniqueId(id: Out<ncclUniqueId>) -> ncclResult_t {
    entry(|| id.write(Id::fresh().encode()))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommInitAll(handles: Out<ncclComm_t>, count: i32, devices: In<i32>) -> ncclResult_t {
    entry(|| {
        create(&handles, |group| {
            let (mut known, id) = (0, Id::fresh());
            // SAFETY: it writes one integer.
            check(unsafe { hip_abi::hipGetDeviceCount(&raw mut known) })?;
            valid((0..=MOST_RANKS).contains(&count), "the count of devices is negative, or too great")?;
            let devices = devices.slice(count as usize).map_or_else(|_| Vec::from_iter(0..count), <[i32]>::to_vec);
            valid(devices.iter().all(|device| (0..known).contains(device)), "there is no such device")?;
            (0..).zip(devices).map(|(rank, device)| join(group, id, rank, count, device)).collect()
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommInitRank(handle: Out<ncclComm_t>, size: i32, id: ncclUniqueId, rank: i32) -> ncclResult_t {
    ncclCommInitRankConfig(handle, size, id, rank, In::NULL)
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommInitRankConfig(
    handle: Out<ncclComm_t>,
    size: i32,
    id: ncclUniqueId,
    rank: i32,
    config: In<Config>,
) -> ncclResult_t {
    entry(|| init_rank(&handle, size, rank, Id::decode(&id), &config))
}

/// Further ids spread the work of the vendors' bootstrap. Here the first is enough.
#[unsafe(no_mangle)]
extern "C" fn ncclCommInitRankScalable(
    handle: Out<ncclComm_t>,
    size: i32,
    rank: i32,
    id_count: i32,
    ids: In<ncclUniqueId>,
    config: In<Config>,
) -> ncclResult_t {
    let id = valid(id_count > 0, "there is no id").and_then(|()| Id::decode(ids.get()?));
    entry(|| init_rank(&handle, size, rank, id, &config))
}

fn init_rank(handle: &Out<ncclComm_t>, size: i32, rank: i32, id: Result<Id>, config: &In<Config>) -> Result {
    create(handle, |group| {
        check_config(config)?;
        Ok(vec![join(group, id?, rank, size, current_device()?)?])
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommSplit(
    parent: ncclComm_t,
    colour: i32,
    key: i32,
    handle: Out<ncclComm_t>,
    config: In<Config>,
) -> ncclResult_t {
    entry(|| {
        create(&handle, |group| {
            let (parent, slot) = (find(parent)?, Arc::<Slot>::default());
            check_config(&config)?;
            parent.endpoint().health()?;
            group.splits.push(Split { parent, colour, key, slot: slot.clone() });
            Ok(vec![(colour != NCCL_SPLIT_NOCOLOR).then_some(slot)])
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommFinalize(handle: ncclComm_t) -> ncclResult_t {
    entry(
        || if handle.is_null() { Ok(()) } else { group::add(|group| find(handle).map(|it| group.finalized.push(it))) },
    )
}

/// `None` for a null handle, and for one whose communicator was never made.
fn take(handle: ncclComm_t) -> Result<Option<Arc<Communicator>>> {
    if handle.is_null() {
        return Ok(None);
    }
    Ok(COMMUNICATORS.remove(handle).ok_or_else(no_such_communicator)?.get().cloned())
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommDestroy(handle: ncclComm_t) -> ncclResult_t {
    entry(|| group::add(|group| take(handle).map(|it| group.destroyed.extend(it))))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommAbort(handle: ncclComm_t) -> ncclResult_t {
    entry(|| take(handle).map(|it| it.iter().for_each(|it| it.abort())))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommGetAsyncError(handle: ncclComm_t, status: Out<ncclResult_t>) -> ncclResult_t {
    entry(|| status.write(find(handle)?.endpoint().health().map_or_else(|error| error.status, |()| ncclSuccess)))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommCount(handle: ncclComm_t, size: Out<i32>) -> ncclResult_t {
    entry(|| size.write(find(handle)?.endpoint().size() as i32))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommUserRank(handle: ncclComm_t, rank: Out<i32>) -> ncclResult_t {
    entry(|| rank.write(find(handle)?.endpoint().rank() as i32))
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommCuDevice(handle: ncclComm_t, device: Out<i32>) -> ncclResult_t {
    entry(|| device.write(find(handle)?.device().ordinal))
}
