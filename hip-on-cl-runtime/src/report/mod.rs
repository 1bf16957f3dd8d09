//! The host's side of printf, assert, abort and traps. Kernels leave records in a buffer, which is read at the first
//! wait that finds all its kernels finished. Streams never share a buffer, so no wait depends on another stream.

mod buffer;
mod fault;
mod printf;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use buffer::Buffer;
use parking_lot::Mutex;

use crate::device::{Device, PerDevice, Settings};
use crate::error::Result;
use crate::memory::{Allocation, Timeline};
use crate::opencl::Marker;

/// Launches that an event separates get a buffer each, so that a wait for the event can report the earlier ones.
/// Beyond this many they share the last, and are reported together.
const BUFFERS_PER_STREAM: usize = 8;

#[derive(Default)]
pub struct Reports {
    /// Keeps waits cheap while no kernel reports.
    any_unread: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Oldest first.
    unread: Vec<Batch>,
    spare: Vec<Buffer>,
}

/// Launches of one stream that write to one buffer.
struct Batch {
    stream: u64,
    buffer: Buffer,
    /// Launches that have been given the buffer, but are not in the queue yet.
    leases: usize,
    /// After the last launch, with the queue's count of checkpoints at that time.
    end: Option<(Marker, u64)>,
}

/// A buffer for one launch, which is in the queue by the time that this is dropped.
pub struct Lease<'a> {
    timeline: &'a Timeline,
    pub memory: Arc<Allocation>,
}

impl Reports {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Reports> = PerDevice::new(|_| Reports::default());
        ALL.of(device)
    }

    pub fn lease<'a>(&self, timeline: &'a Timeline) -> Result<Lease<'a>> {
        let capacity = Settings::of(timeline.device).lock().printf_size;
        let State { unread, spare } = &mut *self.state.lock();
        let is_crowded = unread.iter().filter(|batch| batch.stream == timeline.id).count() >= BUFFERS_PER_STREAM;
        let last = unread.iter().rposition(|batch| batch.stream == timeline.id);
        let index = match last.filter(|&last| is_crowded || unread[last].is_open(timeline, capacity)) {
            Some(last) => last,
            None => {
                spare.retain(|buffer| buffer.capacity == capacity);
                let buffer = spare.pop().map_or_else(|| Buffer::new(timeline.device, capacity), Ok)?;
                unread.push(Batch { stream: timeline.id, buffer, leases: 0, end: None });
                unread.len() - 1
            }
        };
        unread[index].leases += 1;
        self.any_unread.store(true, SeqCst);
        Ok(Lease { timeline, memory: unread[index].buffer.memory.clone() })
    }

    /// Prints what finished kernels have said. A fault among it fails the device.
    pub fn collect(&self, device: &Device) -> Result<()> {
        if !self.any_unread.load(SeqCst) {
            return Ok(());
        }
        // Held throughout, so that no other thread's wait returns before the text is out.
        let State { unread, spare } = &mut *self.state.lock();
        let finished: Vec<Batch> = unread.extract_if(.., |batch| batch.is_finished()).collect();
        let result = finished.into_iter().try_for_each(|batch| {
            let contents = batch.buffer.take()?;
            spare.push(batch.buffer);
            printf::print(&contents);
            fault::explain(&contents).inspect(|&error| device.fail(error));
            Ok(())
        });
        self.any_unread.store(!unread.is_empty(), SeqCst);
        result
    }

    /// Gives the buffers' memory back.
    pub fn reset(&self) {
        self.state.lock().spare.clear();
    }
}

impl Batch {
    /// Whether nobody can be waiting for its launches without waiting for the next too.
    fn is_open(&self, timeline: &Timeline, capacity: usize) -> bool {
        self.buffer.capacity == capacity
            && self.end.as_ref().is_none_or(|(_, checkpoints)| *checkpoints == timeline.queue.checkpoints())
    }

    fn is_finished(&self) -> bool {
        self.leases == 0 && self.end.as_ref().is_none_or(|(marker, _)| marker.is_complete() != Ok(false))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let (device, queue) = (self.timeline.device, &self.timeline.queue);
        let mut state = Reports::of(device).state.lock();
        let batch = state.unread.iter_mut().find(|batch| batch.buffer.memory.id == self.memory.id);
        let batch = batch.expect("a leased batch is not collected");
        batch.leases -= 1;
        match queue.marker() {
            Ok(marker) => batch.end = Some((marker, queue.checkpoints())),
            Err(error) => device.fail(error),
        }
    }
}
