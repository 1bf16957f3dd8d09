//! Events.

use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use super::{Out, entry, streams};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::graph::{self, Operation};
use crate::stream::Event;
use crate::submit::{self, Command, capture};

static EVENTS: Handles<Event> = Handles::new();

pub fn find(handle: hipEvent_t) -> Result<Arc<Event>> {
    EVENTS.get(handle).ok_or(Error::InvalidHandle)
}

pub fn handle_of(event: &Arc<Event>) -> Option<hipEvent_t> {
    event.handle.get().map(|&handle| handle as hipEvent_t).filter(|&handle| EVENTS.get(handle).is_some())
}

fn create(handle: &Out<hipEvent_t>, flags: u32) -> Result<()> {
    const RELEASES: u32 = hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    handle.check()?;
    valid(flags & !(RELEASES | hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess) == 0)?;
    valid((flags & RELEASES).count_ones() <= 1)?;
    valid(flags & hipEventInterprocess == 0 || flags & hipEventDisableTiming != 0)?;
    let event = Event::new(Device::current()?, flags);
    handle.write(*event.handle.get_or_init(|| EVENTS.insert::<u8>(event.clone()).addr()) as hipEvent_t)
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreate(handle: Out<hipEvent_t>) -> Status {
    entry(|| create(&handle, hipEventDefault))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreateWithFlags(handle: Out<hipEvent_t>, flags: u32) -> Status {
    entry(|| create(&handle, flags))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventDestroy(handle: hipEvent_t) -> Status {
    let unknown = if handles::was_issued(handle) { Error::ContextIsDestroyed } else { Error::InvalidHandle };
    entry(|| EVENTS.remove(handle).map(drop).ok_or(unknown))
}

fn record(event: hipEvent_t, stream: hipStream_t, flags: u32) -> Result<()> {
    let (event, stream) = (find(event)?, streams::find(stream)?);
    valid(flags == hipEventRecordDefault || flags == hipEventRecordExternal)?;
    ensure(event.device == stream.device, Error::InvalidHandle)?;
    // An external record is made at each launch of the graph, and joins no streams.
    if flags == hipEventRecordExternal && graph::record(&stream, || Ok(Operation::Record(event.clone())))? {
        return Ok(());
    }
    submit::asynchronous(&stream, Command::Record(event))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventRecord(event: hipEvent_t, stream: hipStream_t) -> Status {
    entry(|| record(event, stream, hipEventRecordDefault))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventRecordWithFlags(event: hipEvent_t, stream: hipStream_t, flags: u32) -> Status {
    entry(|| record(event, stream, flags))
}

fn find_uncaptured(handle: hipEvent_t) -> Result<Arc<Event>> {
    find(handle).and_then(|event| capture::permit_event_wait(&event).map(|()| event))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventQuery(event: hipEvent_t) -> Status {
    entry(|| find_uncaptured(event)?.query())
}

#[unsafe(no_mangle)]
extern "C" fn hipEventSynchronize(event: hipEvent_t) -> Status {
    entry(|| find_uncaptured(event)?.synchronize())
}

#[unsafe(no_mangle)]
extern "C" fn hipEventElapsedTime(milliseconds: Out<f32>, start: hipEvent_t, stop: hipEvent_t) -> Status {
    entry(|| {
        milliseconds.check()?;
        milliseconds.write(find(stop)?.milliseconds_since(&*find(start)?)?)
    })
}
