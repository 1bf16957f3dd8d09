//! A device's streams, and the order between them that no event asks for: work in the null stream follows earlier
//! work in the blocking streams, and theirs follows its.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::{Command, Role, Stream};
use crate::device::Device;
use crate::error::Result;
use crate::exit;
use crate::graph::capture;
use crate::memory::Horizon;

#[derive(Default)]
pub struct Streams {
    null: OnceLock<Result<Arc<Stream>>>,
    /// By id.
    others: Mutex<BTreeMap<u64, Arc<Stream>>>,
    /// Those of them that may have work, so that idle streams cost the null stream and device-wide waits nothing.
    busy: Mutex<BTreeMap<u64, Arc<Stream>>>,
}

/// How far a blocking stream and the null stream have waited for each other, in steps.
#[derive(Default)]
pub struct Joins {
    of_null: AtomicU64,
    by_null: AtomicU64,
}

type StreamList = SmallVec<[Arc<Stream>; 4]>;

impl Streams {
    /// The null stream comes last, as it waits for the others.
    pub fn all(&self) -> StreamList {
        self.others.lock().values().chain(self.opened_null()).cloned().collect()
    }

    /// As [`Self::all`], but may leave out idle ones.
    pub fn busy(&self) -> StreamList {
        self.busy_others(|_| true).into_iter().chain(self.opened_null().cloned()).collect()
    }

    fn busy_others(&self, is_wanted: impl Fn(&Stream) -> bool) -> StreamList {
        let mut busy = self.busy.lock();
        busy.retain(|_, stream| {
            // In this order, a step that is being counted is either seen here or lists its stream again.
            stream.is_listed.store(false, SeqCst);
            let is_busy = !stream.is_idle();
            stream.is_listed.store(is_busy, SeqCst);
            is_busy
        });
        busy.values().filter(|stream| is_wanted(stream)).cloned().collect()
    }

    /// To be called once a step is counted.
    pub(super) fn note_busy(&self, stream: &Arc<Stream>) {
        if stream.role != Role::Null && !stream.is_listed.load(SeqCst) {
            let mut busy = self.busy.lock();
            busy.insert(stream.id, stream.clone());
            stream.is_listed.store(true, SeqCst);
        }
    }

    /// Forgets the streams that the program created.
    pub fn forget_created(&self) {
        self.others.lock().retain(|_, stream| stream.role == Role::PerThread);
    }

    fn add(&self, stream: &Arc<Stream>) {
        self.others.lock().insert(stream.id, stream.clone());
    }

    fn opened_null(&self) -> Option<&Arc<Stream>> {
        self.null.get()?.as_ref().ok()
    }
}

/// A thread's own streams, which end with it.
struct ThreadStreams(Vec<Arc<Stream>>);

impl Drop for ThreadStreams {
    fn drop(&mut self) {
        // The main thread's are waited for by `exit`, within its patience.
        if !exit::is_main_thread() && exit::check_drivers().is_ok() {
            self.0.iter().for_each(Stream::destroy);
        }
    }
}

impl Stream {
    pub fn null(device: &'static Device) -> Result<Arc<Self>> {
        device.streams.null.get_or_init(|| Self::new(device, Role::Null, 0, None)).clone()
    }

    pub fn per_thread(device: &'static Device) -> Result<Arc<Self>> {
        thread_local!(static OWN: RefCell<ThreadStreams> = const { RefCell::new(ThreadStreams(Vec::new())) });
        let own = OWN.try_with(|own| {
            let streams = &mut own.borrow_mut().0;
            if let Some(stream) = streams.iter().find(|stream| stream.device == device) {
                return Ok(stream.clone());
            }
            Self::create(device, Role::PerThread, 0).inspect(|stream| streams.push(stream.clone()))
        });
        // In a destructor that runs after the thread's streams have gone, the null stream keeps every order.
        own.unwrap_or_else(|_| Self::null(device))
    }

    pub fn create(device: &'static Device, role: Role, priority: i32) -> Result<Arc<Self>> {
        Self::new(device, role, priority, None).inspect(|stream| device.streams.add(stream))
    }

    /// Streams for the branches of graphs that are launched in this one. They last as long as it does.
    pub fn lanes(&self, count: usize) -> Result<StreamList> {
        let mut lanes = self.lanes.lock();
        while lanes.len() < count {
            let lane = Self::new(self.device, Role::Lane, self.priority, Some(self.attached.clone()));
            lanes.push(lane.inspect(|lane| self.device.streams.add(lane))?);
        }
        Ok(lanes[..count].into())
    }

    /// Waits for its work, as AMD's runtime does.
    pub fn destroy(self: &Arc<Self>) {
        capture::abandon(|stream| stream.id == self.id);
        self.drain();
        std::mem::take(&mut *self.lanes.lock()).iter().for_each(Self::destroy);
        self.attached.release();
        self.device.streams.others.lock().remove(&self.id);
        self.device.streams.busy.lock().remove(&self.id);
    }

    pub fn is_blocking(&self) -> bool {
        matches!(self.role, Role::Blocking | Role::PerThread)
    }

    /// The busy streams that a wait for this one covers too.
    pub(super) fn awaited_streams(&self) -> StreamList {
        if self.role != Role::Null {
            return StreamList::new();
        }
        self.device.streams.busy_others(Self::is_blocking)
    }

    /// Of all that a wait for this stream covers.
    pub(super) fn awaited_horizon(&self) -> Horizon {
        let mut horizon = self.own_horizon();
        if self.role == Role::Null {
            self.device
                .streams
                .all()
                .iter()
                .filter(|it| it.is_blocking())
                .for_each(|it| horizon.merge(&it.own_horizon()));
        }
        horizon
    }

    /// Keeps the order between the null stream and the blocking streams.
    pub(super) fn follow_implicit_order(self: &Arc<Self>) -> Result<()> {
        if let Some(null) = self.device.streams.opened_null().filter(|_| self.is_blocking()) {
            self.follow(null, &self.joins.of_null)?;
        }
        self.follow_blocking_streams()
    }

    /// Makes this stream wait for what must come before `command` in others.
    pub(super) fn follow_others(self: &Arc<Self>, command: &Command) -> Result<()> {
        self.follow_implicit_order()?;
        if let (Role::Null, Command::Copy(copy)) = (self.role, command) {
            // A copy in the null stream is in the null streams of both its devices.
            for peer in copy.devices().filter(|&device| device != self.device) {
                let null = Self::null(peer)?;
                null.follow_blocking_streams()?;
                self.wait_for_stream(&null)?;
            }
        }
        Ok(())
    }

    /// Makes this stream wait for the work that `leader` has now.
    pub fn wait_for_stream(self: &Arc<Self>, leader: &Arc<Self>) -> Result<()> {
        self.follow(leader, &AtomicU64::new(0))
    }

    fn follow_blocking_streams(self: &Arc<Self>) -> Result<()> {
        self.awaited_streams().iter().try_for_each(|stream| self.follow(stream, &stream.joins.by_null))
    }

    /// `followed` counts the steps of `leader` that this stream already waits for.
    fn follow(self: &Arc<Self>, leader: &Arc<Self>, followed: &AtomicU64) -> Result<()> {
        let steps = leader.submitted.load(SeqCst);
        if steps > followed.load(SeqCst).max(leader.completed.load(SeqCst)) {
            self.wait_for(leader.tail_after(steps).map_or_else(|| leader.mark(), Ok)?)?;
            // Only now, or another thread could put its work in front of the wait.
            followed.fetch_max(steps, SeqCst);
        }
        Ok(())
    }
}
