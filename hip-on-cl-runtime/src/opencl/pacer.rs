//! Keeps a queue of zink's from running far ahead of the thread that waits for it.
//!
//! That thread wakes when a submission has ended, and marks its command buffer as free. By then zink may have reused
//! the buffer, for the third submission after it or a later one, whose commands it then drops. So each submission is
//! held back, inside the driver, until the thread has reported the last but one.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use cl3::ext::*;

use super::{Class, Object};
use crate::error::Result;

pub(super) struct Pacer {
    context: *mut c_void,
    /// A user event, which completes when the last submission has been reported. Zink would not wait for an event of
    /// the queue's own.
    last_report: Option<Arc<Object>>,
}

// SAFETY: a context may be used from any thread.
unsafe impl Send for Pacer {}

impl Pacer {
    pub fn new(context: &Object) -> Self {
        Self { context: context.raw(), last_report: None }
    }

    /// Flushes `queue`, which is of the pacer's context.
    pub fn submit(&mut self, queue: &Object) -> Result<()> {
        let report = self.report_of(queue)?;
        // SAFETY: the queue is live.
        unsafe { checked!(clFlush(queue.raw())) }?;
        // A report that only its pacer holds has been made.
        let Some(earlier) = self.last_report.replace(report).filter(|it| Arc::strong_count(it) > 1) else {
            return Ok(());
        };
        let events = [earlier.raw()];
        // SAFETY: the list has one live event.
        unsafe { checked!(clEnqueueBarrierWithWaitList(queue.raw(), 1, events.as_ptr(), null_mut())) }
    }

    fn report_of(&self, queue: &Object) -> Result<Arc<Object>> {
        extern "C" fn complete(_: cl_event, _: cl_int, report: *mut c_void) {
            // SAFETY: it is the reference from below, to a user event, and the driver calls once.
            unsafe { cl!(clSetUserEventStatus(Arc::from_raw(report.cast::<Object>()).raw(), CL_COMPLETE)) };
        }
        let mut raw = null_mut();
        // SAFETY: the queue keeps its context alive, both new events are ours, and the library is never unloaded.
        unsafe {
            let report = Arc::new(Object::adopt(created!(clCreateUserEvent(self.context))?, Class::Event));
            checked!(clEnqueueMarkerWithWaitList(queue.raw(), 0, null(), &raw mut raw))?;
            let (end, data) = (Object::adopt(raw, Class::Event), Arc::into_raw(report.clone()).cast_mut().cast());
            checked!(clSetEventCallback(end.raw(), CL_COMPLETE, Some(complete), data)).map(|()| report)
        }
    }
}
