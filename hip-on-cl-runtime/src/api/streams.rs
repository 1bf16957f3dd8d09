//! Streams: their handles, waits, and host functions.

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use super::{In, Out, entry, events, graphs};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::graph::{self, Operation};
use crate::stream::{Role, Stream, completion};
use crate::submit::{self, Command, capture};
use crate::{lifecycle, thread};

static STREAMS: Handles<Stream> = Handles::new();

const LEGACY: usize = 1;
const PER_THREAD: usize = 2;

const HIGHEST_PRIORITY: i32 = -1;
const LOWEST_PRIORITY: i32 = 1;

pub fn find(handle: hipStream_t) -> Result<Arc<Stream>> {
    match handle.addr() {
        0 => default(),
        LEGACY => Stream::null(Device::current()?),
        PER_THREAD => submit::per_thread_stream(Device::current()?),
        _ => STREAMS.get(handle).ok_or(Error::ContextIsDestroyed),
    }
}

/// What the null handle stands for, and what calls without a stream use.
pub fn default() -> Result<Arc<Stream>> {
    let device = Device::current()?;
    if thread::PER_THREAD_DEFAULT.get() { submit::per_thread_stream(device) } else { Stream::null(device) }
}

/// The stream of a copy or fill without `Async`, which no graph can take.
pub fn for_synchronous_call() -> Result<Arc<Stream>> {
    default().and_then(|stream| capture::permit_synchronous_work(&stream).map(|()| stream))
}

/// Does the work of a call without `Async`. Work within device memory returns at once, as the host cannot tell.
pub fn run_blocking(command: Command) -> Result<()> {
    let stream = for_synchronous_call()?;
    match &command {
        Command::Copy(copy) if copy.bytes() == 0 => Ok(()),
        Command::Fill(fill) if fill.bytes() == 0 => Ok(()),
        Command::Copy(copy) if copy.may_return_early(stream.device) => submit::asynchronous(&stream, command),
        Command::Fill(fill) if fill.may_return_early(stream.device) => submit::asynchronous(&stream, command),
        _ => submit::synchronous(&stream, command),
    }
}

pub fn forget_all(device: &Device) {
    capture::abandon(|stream| stream.device == device);
    STREAMS.remove_all(|stream| stream.device == device);
}

fn create(handle: &Out<hipStream_t>, flags: u32, priority: i32) -> Result<Arc<Stream>> {
    handle.check()?;
    let role = match flags {
        hipStreamDefault => Role::Blocking,
        hipStreamNonBlocking => Role::NonBlocking,
        _ => return Err(Error::InvalidValue),
    };
    let stream = Stream::create(Device::current()?, role, priority.clamp(HIGHEST_PRIORITY, LOWEST_PRIORITY))?;
    handle.write(STREAMS.insert(stream.clone())).map(|()| stream)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreate(handle: Out<hipStream_t>) -> Status {
    entry(|| create(&handle, hipStreamDefault, 0).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithFlags(handle: Out<hipStream_t>, flags: u32) -> Status {
    entry(|| create(&handle, flags, 0).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithPriority(handle: Out<hipStream_t>, flags: u32, priority: i32) -> Status {
    entry(|| create(&handle, flags, priority).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipExtStreamCreateWithCUMask(handle: Out<hipStream_t>, words: u32, mask: In<u32>) -> Status {
    entry(|| {
        valid(words > 0)?;
        let mask = mask.slice(words as usize)?;
        create(&handle, hipStreamDefault, 0)?.hints.lock().multiprocessors = mask.to_vec();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipExtStreamGetCUMask(handle: hipStream_t, words: u32, mask: Out<u32>) -> Status {
    entry(|| {
        let stream = find(handle)?;
        let count = stream.device.info.limits.multiprocessors;
        let all: Vec<_> = (0..count).step_by(32).map(|first| u32::MAX >> (first + 32).saturating_sub(count)).collect();
        valid(words as usize >= all.len())?;
        let asked: Vec<_> = stream.hints.lock().multiprocessors.iter().zip(&all).map(|(a, b)| a & b).collect();
        let chosen = if asked.iter().any(|&word| word != 0) { asked } else { all };
        (0..words as usize).try_for_each(|index| mask.write_at(index, chosen.get(index).copied().unwrap_or(0)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamDestroy(handle: hipStream_t) -> Status {
    entry(|| {
        completion::may_wait()?;
        let unknown = if handle.addr() <= PER_THREAD { Error::InvalidHandle } else { Error::ContextIsDestroyed };
        submit::destroy(&STREAMS.remove(handle).ok_or(unknown)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamQuery(handle: hipStream_t) -> Status {
    entry(|| submit::query(&find(handle)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamSynchronize(handle: hipStream_t) -> Status {
    entry(|| {
        find(handle).and_then(|stream| capture::permit_unrecorded_call().and_then(|()| submit::synchronize(&stream)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWaitEvent(handle: hipStream_t, event: hipEvent_t, flags: u32) -> Status {
    entry(|| {
        let (event, stream) = (events::find(event)?, find(handle).or(Err(Error::InvalidHandle))?);
        valid(flags == hipEventWaitDefault || flags == hipEventWaitExternal)?;
        if flags == hipEventWaitExternal && graph::record(&stream, || Ok(Operation::Wait(event.clone())))? {
            return Ok(());
        }
        submit::asynchronous(&stream, Command::Wait(event))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamAddCallback(
    handle: hipStream_t,
    callback: Option<extern "C" fn(usize, hipError_t, usize)>,
    data: usize,
    flags: u32,
) -> Status {
    entry(|| {
        let (callback, number) = (callback.filter(|_| flags == 0).ok_or(Error::InvalidValue)?, handle.addr());
        submit::asynchronous(&find(handle)?, Command::Host(Arc::new(move |status| callback(number, status, data))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchHostFunc(handle: hipStream_t, function: hipHostFn_t, data: *mut c_void) -> Status {
    entry(|| {
        let stream = find(handle)?;
        if graph::record(&stream, || graphs::host(&hipHostNodeParams { fn_: function, userData: data }))? {
            return Ok(());
        }
        submit::asynchronous(&stream, host_function(function, data)?)
    })
}

/// It is not called once the device has failed.
pub fn host_function(function: hipHostFn_t, data: *mut c_void) -> Result<Command> {
    let (function, data) = (function.ok_or(Error::InvalidValue)?, data as usize);
    Ok(Command::Host(Arc::new(move |status| {
        if status == hipSuccess {
            // SAFETY: the program gave the two for this very call.
            unsafe { function(data as *mut c_void) }
        }
    })))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetFlags(handle: hipStream_t, flags: Out<u32>) -> Status {
    entry(|| {
        valid(!handle.is_null() || thread::PER_THREAD_DEFAULT.get())?;
        flags.write(if find(handle)?.role == Role::NonBlocking { hipStreamNonBlocking } else { hipStreamDefault })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetPriority(handle: hipStream_t, priority: Out<i32>) -> Status {
    entry(|| priority.write(find(handle)?.priority))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetDevice(handle: hipStream_t, device: Out<hipDevice_t>) -> Status {
    entry(|| device.write(find(handle)?.device.ordinal as i32))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetStreamDeviceId(handle: hipStream_t) -> i32 {
    lifecycle::start().and_then(|_| find(handle)).map_or(-1, |stream| stream.device.ordinal as i32)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetId(handle: hipStream_t, id: Out<u64>) -> Status {
    entry(|| id.write(find(handle)?.id))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetAttribute(handle: hipStream_t, which: hipStreamAttrID, value: Out<i32>) -> Status {
    entry(|| {
        let stream = find(handle)?;
        value.write(match which {
            hipLaunchAttributeSynchronizationPolicy => stream.hints.lock().synchronization_policy as i32,
            hipLaunchAttributePriority => stream.priority,
            _ => return Err(Error::InvalidValue),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamSetAttribute(handle: hipStream_t, which: hipStreamAttrID, value: In<u32>) -> Status {
    entry(|| {
        let (stream, policy) = (find(handle)?, *value.get()?);
        valid(which == hipLaunchAttributeSynchronizationPolicy)?;
        valid((hipSyncPolicyAuto..=hipSyncPolicyBlockingSync).contains(&policy))?;
        stream.hints.lock().synchronization_policy = policy;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) -> Status {
    entry(|| {
        least.write_optional(LOWEST_PRIORITY);
        greatest.write_optional(HIGHEST_PRIORITY);
        Ok(())
    })
}
