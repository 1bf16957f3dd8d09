//! In-order queues, and markers in them. No command ever waits for the host, so every wait here ends.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use cl3::ext::*;
use opencl_devices::{Device, host};

use super::context::Extensions;
use super::{Class, Context, Object};
use crate::error::{Error, Result, ensure};

/// Of one kind. Further streams share them, as a GPU's share its channels: Mesa starts two threads for each queue.
const MOST_QUEUES: usize = 256;

pub struct Queue {
    pub(super) extensions: Extensions,
    plain: Arc<Object>,
    /// Takes over once something is timed. Time stamps cost a GPU 7 microseconds for each copy.
    timed: OnceLock<Arc<Object>>,
    priority: i32,
    needs_flush: bool,
    checkpoints: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    priority: i32,
    properties: cl_command_queue_properties,
}

/// Completes when all that was before it in its queue has.
pub struct Marker(Object);

/// The moments in a command's life that a driver notes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Moment {
    Enqueued = CL_PROFILING_COMMAND_QUEUED,
    Started = CL_PROFILING_COMMAND_START,
    Ended = CL_PROFILING_COMMAND_END,
}

impl Kind {
    /// Making a queue takes some drivers milliseconds, and some never give back all of its memory. So queues
    /// outlive their streams, to serve later ones.
    fn obtain(self, context: &Context) -> Result<Arc<Object>> {
        let mut made = context.queues.lock();
        let made = made.entry(self).or_default();
        match made.iter().min_by_key(|object| Arc::strong_count(object)) {
            Some(quietest) if Arc::strong_count(quietest) == 1 || made.len() == MOST_QUEUES => Ok(quietest.clone()),
            _ => self.create(&context.object, context.info).inspect(|object| made.push(object.clone())),
        }
    }

    fn create(self, context: &Object, info: &Device) -> Result<Arc<Object>> {
        let mut properties = vec![CL_QUEUE_PROPERTIES.into(), self.properties];
        if info.priorities && self.priority != 0 {
            let hint = if self.priority < 0 { CL_QUEUE_PRIORITY_HIGH_KHR } else { CL_QUEUE_PRIORITY_LOW_KHR };
            properties.extend([CL_QUEUE_PRIORITY_KHR, hint.into()]);
        }
        properties.push(0);
        // SAFETY: the device is the context's, the list ends with a zero, and the new queue is ours.
        host::starting_threads(|| unsafe {
            let raw =
                created!(clCreateCommandQueueWithProperties(context.raw(), info.handle.id(), properties.as_ptr()))?;
            Ok(Arc::new(Object::adopt(raw, Class::Queue)))
        })
    }
}

impl Queue {
    /// A negative `priority` is a high one, as in HIP.
    pub fn new(context: &Context, priority: i32) -> Result<Self> {
        let plain = Kind { priority, properties: 0 }.obtain(context)?;
        Ok(Self::of(plain, priority, context.info, context.extensions))
    }

    /// For a device that [`Device::runs_in_caller`].
    pub fn in_caller(context: &Context) -> Result<Self> {
        let plain = Kind { priority: 0, properties: CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL }.obtain(context)?;
        Ok(Self::of(plain, 0, context.info, context.extensions))
    }

    /// For a context that is not complete yet.
    pub(super) fn in_context(context: &Object, info: &Device, extensions: Extensions) -> Result<Self> {
        Ok(Self::of(Kind { priority: 0, properties: 0 }.create(context, info)?, 0, info, extensions))
    }

    fn of(plain: Arc<Object>, priority: i32, info: &Device, extensions: Extensions) -> Self {
        let (timed, checkpoints) = (OnceLock::new(), AtomicU64::new(0));
        Self { extensions, plain, timed, priority, needs_flush: info.needs_flush, checkpoints }
    }

    fn object(&self) -> &Object {
        self.timed.get().unwrap_or(&self.plain)
    }

    pub(super) fn raw(&self) -> *mut c_void {
        self.object().raw()
    }

    pub fn is_timed(&self) -> bool {
        self.timed.get().is_some()
    }

    /// Makes later markers tell the time. No other thread may be enqueuing.
    pub fn start_timing(&self, context: &Context) -> Result<()> {
        if !self.is_timed() {
            let (timed, earlier) = (
                Kind { priority: self.priority, properties: CL_QUEUE_PROFILING_ENABLE }.obtain(context)?,
                self.marker()?,
            );
            earlier.hold_back(&timed)?;
            self.timed.get_or_init(|| timed);
        }
        Ok(())
    }

    /// Makes sure that what is enqueued will run without a wait.
    pub fn start(&self) -> Result<()> {
        if self.needs_flush { self.flush() } else { Ok(()) }
    }

    fn flush(&self) -> Result<()> {
        // SAFETY: the queue is live.
        unsafe { checked!(clFlush(self.raw())) }
    }

    /// Counts the places in the queue that the host may have waited for: markers, and calls of [`Self::finish`].
    pub fn checkpoints(&self) -> u64 {
        self.checkpoints.load(Relaxed)
    }

    pub fn finish(&self) -> Result<()> {
        self.checkpoints.fetch_add(1, Relaxed);
        // SAFETY: the queue is live.
        unsafe { checked!(clFinish(self.raw())) }.map_err(|_| Error::LaunchFailure)
    }

    pub fn marker(&self) -> Result<Marker> {
        self.checkpoints.fetch_add(1, Relaxed);
        let mut raw = null_mut();
        // SAFETY: the list of events is empty, and the new event is ours.
        let marker = unsafe {
            checked!(clEnqueueMarkerWithWaitList(self.raw(), 0, null(), &raw mut raw))?;
            Marker::adopt(raw)
        };
        // OpenCL asks for this before an event is polled, or waited for in another queue.
        self.flush()?;
        Ok(marker)
    }

    /// Holds later commands back until `marker`, of the same context, completes.
    pub fn wait_for(&self, marker: &Marker) -> Result<()> {
        marker.hold_back(self.object())
    }
}

impl Marker {
    /// # Safety
    /// As for [`Object::adopt`].
    pub(super) unsafe fn adopt(raw: cl_event) -> Self {
        // SAFETY: the caller's promise is the same.
        Self(unsafe { Object::adopt(raw, Class::Event) })
    }

    fn hold_back(&self, queue: &Object) -> Result<()> {
        let events = [self.0.raw()];
        // SAFETY: the list has one live event.
        unsafe { checked!(clEnqueueBarrierWithWaitList(queue.raw(), 1, events.as_ptr(), null_mut())) }
    }

    pub fn is_complete(&self) -> Result<bool> {
        let mut status: cl_int = CL_QUEUED;
        let (query, size) = (CL_EVENT_COMMAND_EXECUTION_STATUS, size_of_val(&status));
        // SAFETY: the driver is told the size of `status`.
        let asked =
            unsafe { checked!(clGetEventInfo(self.0.raw(), query, size, (&raw mut status).cast(), null_mut())) };
        ensure(asked.is_ok() && status >= CL_COMPLETE, Error::LaunchFailure)?;
        Ok(status == CL_COMPLETE)
    }

    pub fn wait(&self) -> Result<()> {
        let events = [self.0.raw()];
        // SAFETY: the list has one live event.
        unsafe { checked!(clWaitForEvents(1, events.as_ptr())) }.map_err(|_| Error::LaunchFailure)
    }

    /// When it completed, in nanoseconds of the device's clock.
    pub fn time(&self) -> Result<u64> {
        self.time_of(Moment::Ended)
    }

    pub fn time_of(&self, moment: Moment) -> Result<u64> {
        let mut time = 0_u64;
        let (query, size) = (moment as cl_profiling_info, size_of_val(&time));
        // SAFETY: the driver is told the size of `time`.
        unsafe { checked!(clGetEventProfilingInfo(self.0.raw(), query, size, (&raw mut time).cast(), null_mut())) }?;
        Ok(time)
    }
}
