//! In-order queues, and markers in them. No command ever waits for the host, so every wait here ends.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cl3::ext::*;
use opencl_devices::Device;

use super::context::Extensions;
use super::{Context, Object};
use crate::error::{Error, Result, ensure};

/// So many queues outlive their streams, to serve later ones.
const MAX_KEPT: usize = 64;

pub struct Queue {
    pub(super) extensions: Extensions,
    object: Arc<Object>,
    needs_flush: bool,
    checkpoints: AtomicU64,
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

impl Queue {
    /// A negative `priority` is a high one, as in HIP.
    pub fn new(context: &Context, priority: i32) -> Result<Self> {
        let mut made = context.queues.lock();
        // Making a queue takes some drivers milliseconds, and some never give back all of its memory.
        let spare = made.iter().find(|(level, object)| *level == priority && Arc::strong_count(object) == 1);
        if let Some((_, object)) = spare {
            return Ok(Self::of(object.clone(), context.info, context.extensions));
        }
        let queue = Self::in_context(context.object.raw, context.info, context.extensions, Some(priority))?;
        if made.len() < MAX_KEPT {
            made.push((priority, queue.object.clone()));
        }
        Ok(queue)
    }

    /// With no `priority` it serves no stream, and times nothing.
    pub(super) fn in_context(
        context: cl_context,
        info: &Device,
        extensions: Extensions,
        priority: Option<i32>,
    ) -> Result<Self> {
        // Any stream may get a timed event.
        let mut properties = vec![CL_QUEUE_PROPERTIES.into(), priority.map_or(0, |_| CL_QUEUE_PROFILING_ENABLE)];
        if let Some(priority) = priority.filter(|&priority| info.priorities && priority != 0) {
            let hint = if priority < 0 { CL_QUEUE_PRIORITY_HIGH_KHR } else { CL_QUEUE_PRIORITY_LOW_KHR };
            properties.extend([CL_QUEUE_PRIORITY_KHR, hint.into()]);
        }
        properties.push(0);
        let raw = created!(clCreateCommandQueueWithProperties(context, info.handle.id(), properties.as_ptr()))?;
        let object = Object { raw, release: |raw| cl!(clReleaseCommandQueue(raw)) };
        Ok(Self::of(Arc::new(object), info, extensions))
    }

    fn of(object: Arc<Object>, info: &Device, extensions: Extensions) -> Self {
        Self { extensions, object, needs_flush: info.needs_flush, checkpoints: AtomicU64::new(0) }
    }

    pub(super) fn raw(&self) -> *mut c_void {
        self.object.raw
    }

    /// Makes sure that what is enqueued will run without a wait.
    pub fn start(&self) -> Result<()> {
        if self.needs_flush { checked!(clFlush(self.raw())) } else { Ok(()) }
    }

    /// Counts the places in the queue that the host may have waited for: markers, and calls of [`Self::finish`].
    pub fn checkpoints(&self) -> u64 {
        self.checkpoints.load(Relaxed)
    }

    pub fn finish(&self) -> Result<()> {
        self.checkpoints.fetch_add(1, Relaxed);
        checked!(clFinish(self.raw())).map_err(|_| Error::LaunchFailure)
    }

    pub fn marker(&self) -> Result<Marker> {
        self.checkpoints.fetch_add(1, Relaxed);
        let mut raw = null_mut();
        checked!(clEnqueueMarkerWithWaitList(self.raw(), 0, null(), &raw mut raw))?;
        let marker = Marker::adopt(raw);
        // OpenCL asks for this before an event is polled, or waited for in another queue.
        checked!(clFlush(self.raw()))?;
        Ok(marker)
    }

    /// Holds later commands back until `marker`, of the same context, completes.
    pub fn wait_for(&self, marker: &Marker) -> Result<()> {
        checked!(clEnqueueBarrierWithWaitList(self.raw(), 1, &raw const marker.0.raw, null_mut()))
    }
}

impl Marker {
    pub(super) fn adopt(raw: cl_event) -> Self {
        Self(Object { raw, release: |raw| cl!(clReleaseEvent(raw)) })
    }

    pub fn is_complete(&self) -> Result<bool> {
        let mut status: cl_int = CL_QUEUED;
        let (query, size) = (CL_EVENT_COMMAND_EXECUTION_STATUS, size_of_val(&status));
        let asked = checked!(clGetEventInfo(self.0.raw, query, size, (&raw mut status).cast(), null_mut()));
        ensure(asked.is_ok() && status >= CL_COMPLETE, Error::LaunchFailure)?;
        Ok(status == CL_COMPLETE)
    }

    pub fn wait(&self) -> Result<()> {
        checked!(clWaitForEvents(1, &raw const self.0.raw)).map_err(|_| Error::LaunchFailure)
    }

    /// When it completed, in nanoseconds of the device's clock.
    pub fn time(&self) -> Result<u64> {
        self.time_of(Moment::Ended)
    }

    pub fn time_of(&self, moment: Moment) -> Result<u64> {
        let mut time = 0_u64;
        let (query, size) = (moment as cl_profiling_info, size_of_val(&time));
        checked!(clGetEventProfilingInfo(self.0.raw, query, size, (&raw mut time).cast(), null_mut()))?;
        Ok(time)
    }
}
