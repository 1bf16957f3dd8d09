//! A device's streams: making them, finding the busy ones, and destroying them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::{Role, Stream};
use crate::device::{Device, PerDevice};
use crate::error::Result;

#[derive(Default)]
pub struct Streams {
    null: OnceLock<Result<Arc<Stream>>>,
    /// By id.
    others: Mutex<BTreeMap<u64, Arc<Stream>>>,
    /// Those of them that may have work, so that idle streams cost the null stream and device-wide waits nothing.
    busy: Mutex<BTreeMap<u64, Arc<Stream>>>,
}

pub type StreamList = SmallVec<[Arc<Stream>; 4]>;

impl Streams {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Streams> = PerDevice::new(|_| Streams::default());
        ALL.of(device)
    }

    /// The null stream comes last, as it waits for the others.
    pub fn all(&self) -> StreamList {
        self.others.lock().values().chain(self.opened_null()).cloned().collect()
    }

    /// As [`Self::all`], but may leave out idle ones.
    pub fn busy(&self) -> StreamList {
        self.busy_others(|_| true).into_iter().chain(self.opened_null().cloned()).collect()
    }

    pub(super) fn busy_others(&self, is_wanted: impl Fn(&Stream) -> bool) -> StreamList {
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

    pub(super) fn opened_null(&self) -> Option<&Arc<Stream>> {
        self.null.get()?.as_ref().ok()
    }
}

impl Stream {
    pub fn null(device: &'static Device) -> Result<Arc<Self>> {
        Streams::of(device).null.get_or_init(|| Self::new(device, Role::Null, 0, None)).clone()
    }

    pub fn create(device: &'static Device, role: Role, priority: i32) -> Result<Arc<Self>> {
        Self::new(device, role, priority, None).inspect(|stream| Streams::of(device).add(stream))
    }

    /// Streams for the branches of graphs that are launched in this one. They last as long as it does.
    pub fn auxiliaries(&self, count: usize) -> Result<StreamList> {
        let mut auxiliaries = self.auxiliaries.lock();
        while auxiliaries.len() < count {
            let stream = Self::new(self.device, Role::Auxiliary, self.priority, Some(&self.timeline));
            auxiliaries.push(stream.inspect(|stream| Streams::of(self.device).add(stream))?);
        }
        Ok(auxiliaries[..count].into())
    }

    /// Waits for its work, as AMD's runtime does.
    pub fn destroy(self: &Arc<Self>) {
        self.drain();
        std::mem::take(&mut *self.auxiliaries.lock()).iter().for_each(Self::destroy);
        self.timeline.attached.release();
        Streams::of(self.device).others.lock().remove(&self.id);
        Streams::of(self.device).busy.lock().remove(&self.id);
    }
}
