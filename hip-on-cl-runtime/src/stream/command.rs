//! All that a stream can be asked to do.

use std::sync::Arc;
use std::time::Duration;

use hip_abi::boundary::status;
use opencl_devices::host::DefaultFloatMode;

use super::{Event, Point, Role, Stream};
use crate::code::{GridBarrier, Launch};
use crate::error::{Result, Status};
use crate::memory::{Allocation, Attachment, Copy, Fill, Horizon, Place};
use crate::{completion, profile, thread};

/// A plain value, checked when it was made. It can be kept, and submitted any number of times.
#[derive(Clone)]
pub enum Command {
    Launch(Launch),
    Copy(Copy),
    Fill(Fill),
    /// Is told how the stream's earlier work went.
    Host(Arc<dyn Fn(Status) + Send + Sync>),
    WaitValue(ValueWait),
    Record(Arc<Event>),
    /// For the event's latest record at the time of submission.
    Wait(Arc<Event>),
    /// Lets go of an allocation after the stream's earlier work.
    Free(Arc<Allocation>),
}

/// Holds a stream until the masked word at a place passes a test against a value.
#[derive(Clone)]
pub struct ValueWait {
    pub place: Place,
    /// 4 or 8.
    pub bytes: usize,
    pub mask: u64,
    pub value: u64,
    /// Takes the word, the value and the mask.
    pub passes: fn(u64, u64, u64) -> bool,
}

/// A command once its events are resolved to points.
pub enum Step {
    Work(Command),
    Mark(Arc<Point>),
    Await(Arc<Point>),
    Retain(Arc<Allocation>),
    Attach(Arc<Allocation>, Attachment),
    StartTiming,
}

impl Command {
    /// Whether, in an idle stream, the caller does it sooner than the queue would.
    pub(super) fn is_quick(&self, stream: &Stream) -> bool {
        match self {
            Self::Launch(launch) => launch.is_quick(stream.device),
            Self::Copy(copy) => copy.is_quick(),
            Self::Fill(fill) => fill.is_quick(),
            _ => false,
        }
    }

    fn needs_host(&self, stream: &Stream) -> bool {
        match self {
            // A polling kernel may hold all threads of Intel's CPU runtime but those that wait for a queue.
            Self::Launch(_) | Self::Copy(_) | Self::Fill(_)
                if stream.role == Role::Lane && stream.device.info.runs_in_caller =>
            {
                true
            }
            Self::Copy(copy) => copy.needs_host(stream.device),
            Self::Fill(fill) => fill.needs_host(stream.device),
            Self::Host(_) | Self::WaitValue(_) => true,
            Self::Launch(launch) => launch.is_cooperative && GridBarrier::needs_host(stream.device),
            Self::Record(_) | Self::Wait(_) | Self::Free(_) => false,
        }
    }

    /// Leaves in the queue a command that does not need the host.
    fn enqueue(&self, stream: &Stream) -> Result<()> {
        match profile::active() {
            None => self.enqueue_untimed(stream),
            Some(profiler) => profiler.enqueue(stream, self, || self.enqueue_untimed(stream)),
        }
    }

    fn enqueue_untimed(&self, stream: &Stream) -> Result<()> {
        match self {
            Self::Launch(launch) => launch.enqueue(stream, &stream.queue),
            Self::Copy(copy) => copy.enqueue(&stream.queue),
            Self::Fill(fill) => fill.enqueue(&stream.queue),
            _ => unreachable!("it needs the host, or has become another step"),
        }?;
        stream.queue.start()
    }

    /// Does it after all that is in the queue, and waits.
    pub(super) fn run(&self, stream: &Stream) -> Result<()> {
        match profile::active() {
            None => self.run_untimed(stream),
            Some(profiler) => profiler.run(stream, self, || self.run_untimed(stream)),
        }
    }

    fn run_untimed(&self, stream: &Stream) -> Result<()> {
        match self {
            Self::Launch(launch) if launch.is_quick(stream.device) => launch.run(stream),
            Self::Copy(copy) => copy.run(stream),
            Self::Fill(fill) => fill.run(stream),
            Self::Host(function) => {
                call(&**function, stream);
                Ok(())
            }
            Self::WaitValue(wait) => {
                stream.queue.finish().and_then(|()| wait.poll())?;
                // Any stream may have written the value.
                *stream.horizon.lock() = Horizon::everything();
                Ok(())
            }
            _ => self.enqueue(stream).and_then(|()| stream.queue.finish()),
        }
    }
}

fn call(function: &dyn Fn(Status), stream: &Stream) {
    if let Err(error) = stream.queue.finish() {
        stream.device.fail(error);
    }
    completion::settle(stream.device, &|| stream.own_horizon());
    // The function may leave another mode behind.
    let _float_mode = DefaultFloatMode::enter();
    thread::IN_HOST_FUNCTION.set(true);
    function(status(stream.device.health()));
    thread::IN_HOST_FUNCTION.set(false);
}

impl ValueWait {
    fn poll(&self) -> Result<()> {
        loop {
            let mut word = [0; 8];
            self.place.allocation.read(self.place.offset, &mut word[..self.bytes])?;
            if (self.passes)(u64::from_le_bytes(word), self.value, self.mask) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}

impl Step {
    /// Whether taking it may block.
    pub fn needs_host(&self, stream: &Stream) -> bool {
        match self {
            Self::Work(command) => command.needs_host(stream),
            Self::Await(point) => point.device != stream.device || !point.is_enqueued(),
            Self::Mark(_) | Self::Retain(_) | Self::Attach(..) => false,
            Self::StartTiming => true,
        }
    }

    pub fn take(self, stream: &Stream) -> Result<()> {
        match self {
            Self::Work(command) if command.needs_host(stream) => command.run(stream),
            Self::Work(command) => command.enqueue(stream),
            Self::StartTiming => stream.queue.start_timing(stream.device.context()?),
            Self::Mark(point) => point.enqueue(stream),
            Self::Await(point) if point.device == stream.device => {
                stream.queue.wait_for(point.marker()?).map(|()| stream.horizon.lock().merge(&point.horizon()))
            }
            Self::Await(point) => point.wait().map(|()| completion::settle(point.device, &|| point.horizon())),
            Self::Attach(allocation, attachment) => allocation.attach(stream, attachment),
            Self::Retain(allocation) => {
                stream.retain(allocation);
                Ok(())
            }
        }
    }
}
