//! In-order queues. No command ever waits for the host, so every wait here ends.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use cl3::ext::*;
use opencl_devices::{Device, Flushing, Quirk, host};

use super::channel::Channel;
use super::context::Extensions;
use super::{Class, Context, Marker, Object, faults, flusher};
use crate::error::Result;

/// Of one kind. Further streams share them, as a GPU's share its channels: Mesa starts two threads for each queue.
const MOST_QUEUES: usize = 256;

pub struct Queue {
    pub(super) extensions: Extensions,
    plain: Arc<Channel>,
    /// Takes over once something is timed. Time stamps cost a GPU 7 microseconds for each copy.
    timed: OnceLock<Arc<Channel>>,
    /// All share one of the driver's, which cannot become a timed one beside the others.
    is_only_one: bool,
    is_on_cpu: bool,
    priority: i32,
    flushing: Flushing,
    checkpoints: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    priority: i32,
    properties: cl_command_queue_properties,
}

impl Kind {
    /// Making a queue takes some drivers milliseconds, and some never give back all of its memory. So queues
    /// outlive their streams, to serve later ones.
    fn obtain(self, context: &Context) -> Result<Arc<Channel>> {
        if context.service.is_only_one {
            return Ok(context.service.plain.clone());
        }
        let mut made = context.queues.lock();
        let made = made.entry(self).or_default();
        made.retain(|channel| !channel.has_failed());
        match made.iter().min_by_key(|object| Arc::strong_count(object)) {
            Some(quietest) if Arc::strong_count(quietest) == 1 || made.len() == MOST_QUEUES => Ok(quietest.clone()),
            _ => self.create(&context.object, context.info).inspect(|object| made.push(object.clone())),
        }
    }

    fn create(self, context: &Object, info: &Device) -> Result<Arc<Channel>> {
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
            Channel::new(Object::adopt(raw, Class::Queue), context, info).map(Arc::new)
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

    fn of(plain: Arc<Channel>, priority: i32, info: &Device, extensions: Extensions) -> Self {
        let (timed, checkpoints) = (OnceLock::new(), AtomicU64::new(0));
        let is_only_one = info.target.has(Quirk::RacingQueues);
        Self {
            extensions,
            plain,
            timed,
            is_only_one,
            is_on_cpu: info.target.is_cpu,
            priority,
            flushing: info.flushing,
            checkpoints,
        }
    }

    pub(super) fn channel(&self) -> &Arc<Channel> {
        self.timed.get().unwrap_or(&self.plain)
    }

    /// For one command.
    pub(super) fn raw(&self) -> *mut c_void {
        self.channel().for_command()
    }

    pub fn is_timed(&self) -> bool {
        self.timed.get().is_some()
    }

    pub(super) fn is_timed_by_host(&self) -> bool {
        self.is_only_one && self.is_timed()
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
        match self.flushing {
            Flushing::Needless => Ok(()),
            Flushing::Cheap => self.channel().flush(),
            Flushing::Costly => flusher::start(self.channel()),
        }
    }

    /// Runs `launch`, in a new submission unless the last launch was on the same memory, for which `key` stands.
    pub fn apart_from_other_memory<T>(&self, key: u64, launch: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut launched_on = self.channel().launched_on.lock();
        if std::mem::replace(&mut *launched_on, key) != key {
            self.channel().flush()?;
        }
        launch()
    }

    /// Counts the places in the queue that the host may have waited for: markers, and calls of [`Self::finish`].
    pub fn checkpoints(&self) -> u64 {
        self.checkpoints.load(Relaxed)
    }

    pub fn finish(&self) -> Result<()> {
        if self.channel().hides_faults() {
            return self.marker()?.wait();
        }
        self.checkpoints.fetch_add(1, Relaxed);
        // SAFETY: the queue is live.
        unsafe { checked!(clFinish(self.raw())) }.map_err(|_| self.channel().failure)?;
        self.is_on_cpu.then(|| self.note_finished());
        Ok(())
    }

    /// Comes before a launch, so that a fault can be laid to it.
    pub fn note_kernel(&self, name: &Arc<str>) {
        self.is_on_cpu.then(|| faults::note_launch(self.identity(), name));
    }

    /// All its kernels have ended well.
    pub fn note_finished(&self) {
        faults::note_finished(self.identity());
    }

    fn identity(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }

    pub fn marker(&self) -> Result<Marker> {
        self.checkpoints.fetch_add(1, Relaxed);
        let marker = Marker::enqueue(self.channel())?;
        if self.is_timed_by_host() { marker.timed_by_host() } else { Ok(marker) }
    }

    /// Holds later commands back until `marker`, of the same context, completes.
    pub fn wait_for(&self, marker: &Marker) -> Result<()> {
        marker.hold_back(self.channel())
    }
}
