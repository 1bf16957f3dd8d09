//! Streams. Each is an in-order OpenCL queue, with a [`backlog`] in front of it for the times when a step needs the
//! host. A stream orders steps and waits for them, and does not know what they do.

mod backlog;
pub mod completion;
mod event;
mod list;
mod ordering;
mod sync_point;
mod waits;
mod workers;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use backlog::Backlog;
pub use event::Event;
use formats::profile_log::Track;
use hip_abi as abi;
use list::StreamList;
pub use list::Streams;
use parking_lot::Mutex;
use sync_point::SyncPoint;

use crate::device::Device;
use crate::error::Result;
use crate::memory::{Allocation, Attachment, Timeline, VectorClock};
use crate::opencl::Queue;
use crate::profile;

pub struct Stream {
    pub device: &'static Device,
    /// That of its timeline.
    pub id: u64,
    pub role: Role,
    pub priority: i32,
    pub hints: Mutex<Hints>,
    pub timeline: Arc<Timeline>,
    queue_in_caller: OnceLock<Result<Queue>>,
    backlog: Backlog,
    /// Counts steps, each after it has reached the queue or the backlog.
    submitted: AtomicU64,
    /// So many of them are known to have finished.
    completed: AtomicU64,
    /// The latest point, and the count of steps before it.
    tail: Mutex<Option<(u64, Arc<SyncPoint>)>>,
    joins: ordering::Joins,
    /// Is in its device's list of busy streams.
    is_listed: AtomicBool,
    auxiliaries: Mutex<Vec<Arc<Stream>>>,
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
    Auxiliary,
}

/// What a stream does at one turn. It runs in the caller, or later in the backlog's thread.
pub trait Step: FnOnce(&Stream) -> Result<()> + Send + 'static {}

impl<F: FnOnce(&Stream) -> Result<()> + Send + 'static> Step for F {}

impl Stream {
    fn new(device: &'static Device, role: Role, priority: i32, owner: Option<&Timeline>) -> Result<Arc<Self>> {
        let queue = Queue::new(device.context()?, priority)?;
        if profile::active().is_some() {
            queue.start_timing(device.context()?)?;
        }
        let timeline = Timeline::new(device, queue, owner);
        Ok(Arc::new(Self {
            device,
            id: timeline.id,
            role,
            priority,
            hints: Mutex::new(Hints { synchronization_policy: abi::hipSyncPolicyAuto, multiprocessors: Vec::new() }),
            timeline,
            queue_in_caller: OnceLock::new(),
            backlog: Backlog::default(),
            submitted: AtomicU64::new(0),
            completed: AtomicU64::new(0),
            tail: Mutex::default(),
            joins: ordering::Joins::default(),
            is_listed: AtomicBool::new(false),
            auxiliaries: Mutex::default(),
        }))
    }

    pub fn queue(&self) -> &Queue {
        &self.timeline.queue
    }

    /// A second queue, whose kernels run within the call that enqueues them.
    pub fn queue_in_caller(&self) -> Result<&Queue> {
        self.queue_in_caller.get_or_init(|| Queue::in_caller(self.device.context()?)).as_ref().map_err(|error| *error)
    }

    /// Its row in a profile.
    pub fn track(&self) -> Track {
        Track::Stream { device: self.device.ordinal, id: self.id, is_null: self.role == Role::Null }
    }

    pub fn is_idle(&self) -> bool {
        self.completed.load(SeqCst) >= self.submitted.load(SeqCst)
    }

    /// Puts `step` after the earlier ones. One that `may_block` never runs in the caller.
    pub fn schedule(self: &Arc<Self>, may_block: bool, step: impl Step) -> Result<()> {
        self.place(may_block, step)?;
        self.count_step();
        Ok(())
    }

    /// Lets go of `allocation` after the stream's earlier work.
    pub fn free(self: &Arc<Self>, allocation: Arc<Allocation>) -> Result<()> {
        self.schedule(false, |stream| {
            stream.timeline.defer_free(allocation);
            Ok(())
        })
    }

    /// Changes who may use managed memory, after the stream's earlier work.
    pub fn attach(self: &Arc<Self>, allocation: Arc<Allocation>, attachment: Attachment) -> Result<()> {
        if !allocation.moves_in_place() || allocation.device != self.device {
            return Ok(());
        }
        self.follow_implicit_order()?;
        self.schedule(false, move |stream| allocation.attach(&stream.timeline, attachment))
    }

    /// Of what has reached its queue.
    pub fn clock(&self) -> VectorClock {
        self.timeline.clock.lock().clone()
    }

    fn place(self: &Arc<Self>, may_block: bool, step: impl Step) -> Result<()> {
        match self.backlog.bypass().filter(|_| !may_block) {
            Some(_turn) => step(self),
            None => self.backlog.push(self, Box::new(step)),
        }
    }

    /// Gives the count of earlier steps.
    fn count_step(self: &Arc<Self>) -> u64 {
        let earlier = self.submitted.fetch_add(1, SeqCst);
        Streams::of(self.device).note_busy(self);
        earlier
    }
}
