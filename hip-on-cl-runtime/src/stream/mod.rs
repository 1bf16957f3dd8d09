//! Streams. Each is an in-order OpenCL queue, with a [`backlog`] in front of it for the times when a command needs
//! the host.

mod backlog;
mod command;
mod event;
mod ordering;
mod point;
mod retained;
mod workers;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use backlog::Backlog;
use command::Step;
pub use command::{Command, ValueWait};
pub use event::Event;
use hip_abi as abi;
use opencl_devices::host::DefaultFloatMode;
pub use ordering::Streams;
use parking_lot::Mutex;
use point::Point;
use retained::Retained;

use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::graph::capture;
use crate::memory::{Allocation, Attached, Attachment, Horizon};
use crate::opencl::Queue;
use crate::{completion, profile};

pub struct Stream {
    pub device: &'static Device,
    pub id: u64,
    pub role: Role,
    pub priority: i32,
    pub hints: Mutex<Hints>,
    pub queue: Queue,
    /// Of what has reached the queue.
    pub horizon: Mutex<Horizon>,
    /// A lane has that of its owner.
    pub attached: Arc<Attached>,
    queue_in_caller: OnceLock<Result<Queue>>,
    backlog: Backlog,
    /// Counts steps, each after it has reached the queue or the backlog.
    submitted: AtomicU64,
    /// So many of them are known to have finished.
    completed: AtomicU64,
    /// The latest point, and the count of steps before it.
    tail: Mutex<Option<(u64, Arc<Point>)>>,
    joins: ordering::Joins,
    retained: Retained,
    /// Is in its device's list of busy streams.
    is_listed: AtomicBool,
    lanes: Mutex<Vec<Arc<Stream>>>,
}

/// What a program can set and read back. OpenCL has no use for it.
pub struct Hints {
    pub synchronization_policy: abi::hipSynchronizationPolicy,
    /// A bit for each that the stream may use.
    pub multiprocessors: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The legacy default stream. It and the blocking streams wait for each other.
    Null,
    PerThread,
    Blocking,
    NonBlocking,
    /// Takes a branch of a graph for another stream.
    Lane,
}

impl Stream {
    fn new(device: &'static Device, role: Role, priority: i32, attached: Option<Arc<Attached>>) -> Result<Arc<Self>> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let queue = Queue::new(device.context()?, priority)?;
        if profile::active().is_some() {
            queue.start_timing(device.context()?)?;
        }
        let id = NEXT_ID.fetch_add(1, SeqCst);
        Ok(Arc::new(Self {
            device,
            id,
            role,
            priority,
            hints: Mutex::new(Hints { synchronization_policy: abi::hipSyncPolicyAuto, multiprocessors: Vec::new() }),
            queue,
            horizon: Mutex::default(),
            attached: attached.unwrap_or_else(|| Attached::new(id)),
            queue_in_caller: OnceLock::new(),
            backlog: Backlog::default(),
            submitted: AtomicU64::new(0),
            completed: AtomicU64::new(0),
            tail: Mutex::default(),
            joins: ordering::Joins::default(),
            retained: Retained::default(),
            is_listed: AtomicBool::new(false),
            lanes: Mutex::default(),
        }))
    }

    /// Takes the work of an asynchronous call. As in HIP, pageable memory is the program's again on return.
    pub fn submit(self: &Arc<Self>, command: Command) -> Result<()> {
        let Some(command) = capture::intercept(self, command)? else { return Ok(()) };
        match command {
            Command::Copy(mut copy) if copy.ends_within_call() => {
                let is_immediate = copy.is_quick() && self.role == Role::NonBlocking && self.is_idle();
                let snapshot = if is_immediate { None } else { copy.snapshot_source()? };
                let Some(snapshot) = snapshot else { return self.run(Command::Copy(copy)) };
                self.enqueue(Command::Copy(copy))?;
                self.dispatch(Step::Retain(snapshot))
            }
            command => self.enqueue(command),
        }
    }

    /// Puts `command` after the stream's earlier work, and does not wait.
    pub fn enqueue(self: &Arc<Self>, command: Command) -> Result<()> {
        self.device.health()?;
        self.limit_queue();
        self.follow_others(&command)?;
        if self.is_idle() && command.is_quick(self) {
            return command.run(self);
        }
        match command {
            Command::Record(event) => event.record(self),
            Command::Wait(event) => event.latest().map_or(Ok(()), |point| self.wait_for(point)),
            Command::Free(allocation) => self.dispatch(Step::Retain(allocation)),
            command => self.dispatch(Step::Work(command)),
        }
    }

    /// Takes the work of a synchronous call: as [`Self::enqueue`] and a wait, with fewer calls to the driver.
    pub fn run(self: &Arc<Self>, command: Command) -> Result<()> {
        let Some(command) = capture::intercept(self, command)? else { return Ok(()) };
        completion::may_wait()?;
        self.device.health()?;
        // Waiting for each in turn needs no markers, and lets a driver for CPUs put this thread to work.
        self.awaited_streams().iter().for_each(Self::drain);
        self.follow_others(&command)?;
        let earlier = self.submitted.load(SeqCst);
        if let Some(_turn) = self.backlog.bypass() {
            self.completing(earlier, || command.run(self))?;
        } else {
            self.dispatch(Step::Work(command))?;
            self.drain();
        }
        completion::observe(self.device, &|| self.awaited_horizon())
    }

    pub fn synchronize(self: &Arc<Self>) -> Result<()> {
        capture::permit_stream_wait(self)?;
        completion::may_wait()?;
        self.awaited_streams().iter().for_each(Self::drain);
        self.drain();
        completion::observe(self.device, &|| self.awaited_horizon())
    }

    /// [`Error::NotReady`] while there is work left.
    pub fn query(self: &Arc<Self>) -> Result<()> {
        capture::permit_stream_wait(self)?;
        for stream in self.awaited_streams().iter().chain([self]) {
            ensure(stream.is_done()?, Error::NotReady)?;
        }
        completion::poll(self.device, &|| self.awaited_horizon())
    }

    /// Changes who may use managed memory, after the stream's earlier work.
    pub fn attach(self: &Arc<Self>, allocation: Arc<Allocation>, attachment: Attachment) -> Result<()> {
        if !allocation.moves_in_place() || allocation.device != self.device {
            return Ok(());
        }
        self.follow_implicit_order()?;
        self.dispatch(Step::Attach(allocation, attachment))
    }

    fn own_horizon(&self) -> Horizon {
        self.horizon.lock().clone()
    }

    /// Waits for this stream's own work. A failure becomes the device's fault.
    pub fn drain(self: &Arc<Self>) {
        let earlier = self.submitted.load(SeqCst);
        if self.completed.load(SeqCst) >= earlier {
            return;
        }
        // Threads that end and libraries that are closed wait here too, outside any call.
        let _float_mode = DefaultFloatMode::enter();
        let finished = if self.backlog.is_empty() {
            self.completing(earlier, || self.queue.finish())
        } else {
            self.mark().and_then(|point| point.wait()).and_then(|()| self.completing(earlier, || self.finish_queue()))
        };
        if let Err(error) = finished {
            self.device.fail(error);
        }
    }

    /// Whether this stream's own work has finished.
    pub fn is_done(self: &Arc<Self>) -> Result<bool> {
        /// Even in an empty queue, a new marker takes a moment to complete.
        const GRACE: Duration = Duration::from_micros(500);
        let earlier = self.submitted.load(SeqCst);
        if self.completed.load(SeqCst) >= earlier {
            return Ok(true);
        }
        let known = self.tail_after(earlier);
        let deadline = Instant::now() + if known.is_some() { Duration::ZERO } else { GRACE };
        let point = known.map_or_else(|| self.mark(), Ok)?;
        while !point.is_complete()? {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            std::thread::sleep(GRACE / 25);
        }
        self.completed.fetch_max(earlier, SeqCst);
        Ok(true)
    }

    /// A second queue, whose kernels run within the call that enqueues them.
    pub fn queue_in_caller(&self) -> Result<&Queue> {
        self.queue_in_caller.get_or_init(|| Queue::in_caller(self.device.context()?)).as_ref().map_err(|error| *error)
    }

    /// Waits for what has reached the queue, but not for the backlog.
    pub fn finish_queue(&self) -> Result<()> {
        if self.is_idle() && self.backlog.is_empty() { Ok(()) } else { self.queue.finish() }
    }

    /// Keeps `allocation` until what is now in the queue has finished.
    pub fn retain(&self, allocation: Arc<Allocation>) {
        if self.retained.is_full(self.device) {
            self.release_retained();
        }
        self.retained.push(allocation);
    }

    /// Waits for the queue, if that gives memory back.
    pub fn release_retained(&self) {
        let retained = self.retained.take();
        if !retained.is_empty() {
            let _ = self.queue.finish();
        }
    }

    /// An allocation that was freed in this stream, which later work here can have at once.
    pub fn reuse_retained(&self, fits: impl Fn(&Allocation) -> bool) -> Option<Arc<Allocation>> {
        self.retained.take_one(fits)
    }

    /// A driver keeps kilobytes for each command, so a program that never waits is made to, as on a GPU.
    fn limit_queue(self: &Arc<Self>) {
        const MAX_STEPS: u64 = 1 << 15;
        let unfinished = self.submitted.load(SeqCst).saturating_sub(self.completed.load(SeqCst));
        if unfinished >= MAX_STEPS && self.backlog.is_empty() && completion::may_wait().is_ok() {
            self.drain();
        }
    }

    pub fn is_idle(&self) -> bool {
        self.completed.load(SeqCst) >= self.submitted.load(SeqCst)
    }

    /// Runs `wait`, which ends no sooner than the first `earlier` steps and all that is in the queue.
    fn completing(&self, earlier: u64, wait: impl FnOnce() -> Result<()>) -> Result<()> {
        let retained = self.retained.take();
        let result = wait();
        match result {
            Ok(()) => _ = self.completed.fetch_max(earlier, SeqCst),
            Err(_) => retained.into_iter().for_each(|allocation| self.retained.push(allocation)),
        }
        result
    }

    fn dispatch(self: &Arc<Self>, step: Step) -> Result<()> {
        self.place(step)?;
        self.count_step();
        Ok(())
    }

    /// Gives the count of earlier steps.
    fn count_step(self: &Arc<Self>) -> u64 {
        let earlier = self.submitted.fetch_add(1, SeqCst);
        self.device.streams.note_busy(self);
        earlier
    }

    fn place(self: &Arc<Self>, step: Step) -> Result<()> {
        match self.backlog.bypass().filter(|_| !step.needs_host(self)) {
            Some(_turn) => step.take(self),
            None => self.backlog.push(self, step),
        }
    }

    /// Makes later points tell the time.
    fn start_timing(self: &Arc<Self>) -> Result<()> {
        if self.queue.is_timed() {
            return Ok(());
        }
        match self.backlog.monopolise() {
            Some(_alone) => Step::StartTiming.take(self),
            None => self.backlog.push(self, Step::StartTiming),
        }
    }

    /// A point after all work so far.
    fn mark(self: &Arc<Self>) -> Result<Arc<Point>> {
        let (earlier, point) = (self.submitted.load(SeqCst), Point::new(self.device));
        self.place(Step::Mark(point.clone()))?;
        *self.tail.lock() = Some((earlier, point.clone()));
        Ok(point)
    }

    /// A point that a wait for the stream outlasts.
    fn mark_as_step(self: &Arc<Self>) -> Result<Arc<Point>> {
        let (earlier, point) = (self.submitted.load(SeqCst), self.mark()?);
        if self.count_step() == earlier {
            *self.tail.lock() = Some((earlier + 1, point.clone()));
        }
        Ok(point)
    }

    /// An existing point that is after the first `steps` steps.
    fn tail_after(&self, steps: u64) -> Option<Arc<Point>> {
        self.tail.lock().as_ref().filter(|(before, _)| *before >= steps).map(|(_, point)| point.clone())
    }

    fn wait_for(self: &Arc<Self>, point: Arc<Point>) -> Result<()> {
        self.dispatch(Step::Await(point))
    }
}
