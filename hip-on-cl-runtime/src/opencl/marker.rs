//! Markers in a queue.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::{Arc, LazyLock, OnceLock, Weak};
use std::time::Instant;

use cl3::ext::*;

use super::channel::Channel;
use super::{Class, Object};
use crate::error::{Error, Result};

/// Completes when all that was before it in its queue has.
pub struct Marker {
    event: Object,
    failure: Error,
    /// Where success does not show that the GPU is well: the queue, and the count of its commands up to this one.
    doubt: Option<(Weak<Channel>, u64)>,
    /// By [`Moment`], where the host's clock stands in for the device's.
    host_times: Option<[HostTime; 3]>,
}

/// Set when the moment has come.
type HostTime = Arc<OnceLock<u64>>;

/// The moments in a command's life that a driver notes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Moment {
    Enqueued = CL_PROFILING_COMMAND_QUEUED,
    Started = CL_PROFILING_COMMAND_START,
    Ended = CL_PROFILING_COMMAND_END,
}

impl Marker {
    /// # Safety
    /// As for [`Object::adopt`].
    pub(super) unsafe fn adopt(raw: cl_event, channel: &Channel) -> Self {
        // SAFETY: the caller's promise is the same.
        let event = unsafe { Object::adopt(raw, Class::Event) };
        Self { event, failure: channel.failure, doubt: None, host_times: None }
    }

    pub(super) fn enqueue(channel: &Arc<Channel>) -> Result<Self> {
        let mut raw = null_mut();
        // SAFETY: the list of events is empty, and the new event is ours.
        let marker = unsafe {
            checked!(clEnqueueMarkerWithWaitList(channel.for_command(), 0, null(), &raw mut raw))?;
            Self::adopt(raw, channel)
        };
        let doubt = channel.hides_faults().then(|| (Arc::downgrade(channel), channel.commands()));
        // OpenCL asks for this before an event is polled, or waited for in another queue.
        channel.flush()?;
        Ok(Self { doubt, ..marker })
    }

    pub(super) fn timed_by_host(self) -> Result<Self> {
        extern "C" fn note_end(_: cl_event, _: cl_int, time: *mut c_void) {
            // SAFETY: it is the reference from below, and the driver calls once.
            unsafe { Arc::from_raw(time.cast::<OnceLock<u64>>()) }.get_or_init(host_time);
        }
        let (enqueued, ended) = (HostTime::new(host_time().into()), HostTime::default());
        let time = Arc::into_raw(ended.clone()).cast_mut().cast();
        // SAFETY: the event is live, and the library is never unloaded.
        unsafe { checked!(clSetEventCallback(self.event.raw(), CL_COMPLETE, Some(note_end), time)) }?;
        Ok(Self { host_times: Some([enqueued, ended.clone(), ended]), ..self })
    }

    /// Makes one that the host times stand for all since `before`.
    pub(super) fn started_at(mut self, before: &Self) -> Self {
        if let (Some(own), Some(earlier)) = (&mut self.host_times, &before.host_times) {
            own[..2].clone_from_slice(&earlier[..2]);
        }
        self
    }

    pub(super) fn hold_back(&self, queue: &Channel) -> Result<()> {
        let events = [self.event.raw()];
        // SAFETY: the list has one live event.
        let held =
            unsafe { checked!(clEnqueueBarrierWithWaitList(queue.for_command(), 1, events.as_ptr(), null_mut())) };
        // Mesa refuses to wait for a marker that has failed already, and that failure is the cause.
        held.or_else(|error| self.is_complete().and(Err(error)))
    }

    pub fn is_complete(&self) -> Result<bool> {
        let mut status: cl_int = CL_QUEUED;
        let (query, size) = (CL_EVENT_COMMAND_EXECUTION_STATUS, size_of_val(&status));
        // SAFETY: the driver is told the size of `status`.
        let asked =
            unsafe { checked!(clGetEventInfo(self.event.raw(), query, size, (&raw mut status).cast(), null_mut())) };
        if asked.is_ok() && status > CL_COMPLETE {
            return Ok(false);
        }
        self.conclude(asked.is_ok() && status == CL_COMPLETE).map(|()| true)
    }

    pub fn wait(&self) -> Result<()> {
        self.conclude(self.succeeds())
    }

    fn succeeds(&self) -> bool {
        let events = [self.event.raw()];
        // SAFETY: the list has one live event.
        unsafe { checked!(clWaitForEvents(1, events.as_ptr())) }.is_ok()
    }

    /// Mesa learns of a lost GPU when it submits commands, and not when they end. So more must follow, unless
    /// that would wait for later work, whose own wait then asks.
    fn conclude(&self, has_succeeded: bool) -> Result<()> {
        let Some((channel, place)) = self.doubt.as_ref().and_then(|(it, place)| Some((it.upgrade()?, *place))) else {
            return if has_succeeded { Ok(()) } else { Err(self.failure) };
        };
        let is_due = has_succeeded && channel.commands() == place && channel.take_launches();
        if !has_succeeded || is_due && !channel.touch_gpu().and_then(|()| Self::enqueue(&channel))?.succeeds() {
            channel.note_failure();
        }
        if channel.has_failed() { Err(Error::LaunchFailure) } else { Ok(()) }
    }

    /// When it completed, in nanoseconds of the device's clock.
    pub fn time(&self) -> Result<u64> {
        self.time_of(Moment::Ended)
    }

    pub fn time_of(&self, moment: Moment) -> Result<u64> {
        if let Some([enqueued, started, ended]) = &self.host_times {
            return Ok(*match moment {
                Moment::Enqueued => enqueued.wait(),
                Moment::Started => started.wait(),
                Moment::Ended => ended.wait(),
            });
        }
        let mut time = 0_u64;
        let (query, size) = (moment as cl_profiling_info, size_of_val(&time));
        // SAFETY: the driver is told the size of `time`.
        unsafe {
            checked!(clGetEventProfilingInfo(self.event.raw(), query, size, (&raw mut time).cast(), null_mut()))
        }?;
        Ok(time)
    }
}

fn host_time() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}
