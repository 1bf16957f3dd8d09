//! A kernel launch. It is checked when it is made, and [`Launch::execute`] takes it to the driver in four steps: bind
//! the arguments to memory, build the kernel, lend the device what it cannot reach, and enqueue.

use std::sync::Arc;

use formats::bundle::Needs;
use formats::profile_log::{Activity, Counts};
use kernel_fit::{Instrument, Instrumented};
use opencl_devices::Quirk;
use smallvec::SmallVec;

use super::bindings::Bindings;
use super::request::Build;
use super::{Function, GridBarrier, checked, counted};
use crate::device::Device;
use crate::error::{Error, Result, ensure, valid};
use crate::memory::{Allocation, mirror, watch};
use crate::opencl::Queue;
use crate::stream::Stream;
use crate::{check, profile};

/// The instructions, over all threads, that one core runs in about the time that it takes to wake the others.
const INLINE_INSTRUCTIONS: u64 = 1 << 17;

/// A kernel's arguments, packed like the members of a struct.
pub type Arguments = SmallVec<[u8; 128]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: usize,
}

#[derive(Clone)]
pub struct Launch {
    pub function: Arc<Function>,
    pub shape: Shape,
    pub arguments: Arguments,
    pub is_cooperative: bool,
    /// Takes the launches that it makes. It is set for one run, if the kernel [`Function::may_launch`].
    pub children: Option<Arc<Allocation>>,
    /// When the program submitted it, under a check.
    pub made_at: Option<check::Moment>,
}

pub(super) enum Mode<'a> {
    /// With what a profile is to say of its work.
    Plain(Option<Counts>),
    /// With what makes the instruments' buffer, once the kernel is built.
    Instrumented(Instrument, &'a mut dyn FnMut(&Instrumented, &Bindings) -> Result<Arc<Allocation>>),
}

impl Launch {
    /// Checks the shape against the limits of the kernel and of `device`.
    pub fn new(device: &Device, function: Arc<Function>, shape: Shape, arguments: Arguments) -> Result<Self> {
        let limits = &device.info.limits;
        let within = |sizes: [u32; 3], most: [u32; 3]| (0..3).all(|axis| (1..=most[axis]).contains(&sizes[axis]));
        let fits = within(shape.grid, limits.grid)
            && within(shape.block, limits.block)
            && shape.block.iter().product::<u32>() <= function.max_threads(device);
        ensure(fits, Error::InvalidConfiguration)?;
        // Static shared memory that is too much is explained when the kernel is fitted.
        valid(shape.shared_bytes <= function.max_dynamic_shared(device).unwrap_or(usize::MAX))?;
        valid(arguments.len() >= function.kernel().argument_bytes())?;
        Ok(Self { function, shape, arguments, is_cooperative: false, children: None, made_at: None })
    }

    /// The same launch with all its blocks resident at once, if they can be.
    pub fn cooperative(self, device: &Device) -> Result<Self> {
        let Shape { grid, block, shared_bytes } = self.shape;
        let resident = self.function.resident_blocks(device, block.iter().product(), shared_bytes);
        let blocks: u64 = grid.into_iter().map(u64::from).product();
        ensure(blocks <= (resident * device.info.limits.multiprocessors).into(), Error::CooperativeLaunchTooLarge)?;
        Ok(Self { is_cooperative: true, ..self })
    }

    /// Whether the calling thread runs it sooner than a queue would.
    pub fn runs_inline(&self, device: &Device) -> bool {
        let Shape { grid, block, .. } = self.shape;
        let work = |length| grid.iter().chain(&block).fold(length, |work: u64, &size| work.saturating_mul(size.into()));
        device.info.runs_in_caller
            && device.info.memory.kernels_reach_host
            && !self.is_cooperative
            && profile::active().is_none()
            && check::active().is_none()
            && self.function.inline_length().is_some_and(|length| work(length.max(1)) <= INLINE_INSTRUCTIONS)
    }

    /// Whether a tool has [`Self::execute`] wait for the queue.
    pub fn are_instrumented() -> bool {
        check::active().is_some() || profile::active().is_some_and(|profiler| profiler.counts_work)
    }

    /// Leaves the kernel in one of the stream's queues.
    pub fn execute(&self, stream: &Stream, queue: &Queue) -> Result<()> {
        match (check::active(), profile::active()) {
            (Some(checker), _) => checked::execute(self, checker, stream, queue),
            (_, Some(profiler)) if profiler.counts_work => counted::execute(self, profiler, stream, queue),
            _ => self.execute_as(stream, queue, Mode::Plain(None)),
        }
    }

    pub(super) fn execute_as(&self, stream: &Stream, queue: &Queue, mut mode: Mode) -> Result<()> {
        let (device, timeline) = (stream.device, &*stream.timeline);
        let mut bindings = Bindings::bind(self, timeline)?;
        if let Mode::Instrumented(Instrument::Check(_), _) = mode {
            bindings.extents = watch::extents(device, self.made_at);
        }
        // A build can take seconds, so it comes before `lend` locks any memory.
        let build = self.build(device, &mut bindings, &mut mode)?;
        let mut loans = std::mem::take(&mut bindings.loans);
        if build.is_indirect && !device.info.memory.kernels_reach_host {
            loans.extend(mirror::reachable_from(device));
        }
        mirror::lend(timeline, loans, |lent| self.enqueue(stream, queue, &build, &bindings, lent, &mode))?;
        bindings.temporaries.drain(..).for_each(|allocation| timeline.defer_free(allocation));
        Ok(())
    }

    fn enqueue(
        &self,
        stream: &Stream,
        queue: &Queue,
        build: &Build,
        bindings: &Bindings,
        lent: &[Arc<Allocation>],
        mode: &Mode,
    ) -> Result<()> {
        let Build { ref variant, range, is_indirect } = *build;
        let mut kernel = variant.kernel.lock();
        bindings.set_parameters(self, &mut kernel, variant)?;
        let reaches_all = is_indirect || variant.integer_pointers;
        if reaches_all {
            let handed_over = lent.iter().filter(|it| it.device == stream.device && it.moves_in_place());
            kernel.declare_storages(&Vec::from_iter(handed_over.filter_map(|it| Some(it.storage()?.address))))?;
        }
        queue.note_kernel(&self.function.symbol);
        let launch = || match (profile::active(), mode) {
            (Some(profiler), &Mode::Plain(counts)) => {
                let activity = self.activity(stream.device, counts);
                profiler.time_kernel(stream.track(), activity, || kernel.enqueue_marked(queue, range))
            }
            _ => kernel.enqueue(queue, range),
        };
        let launch = || {
            if !stream.device.info.target.has(Quirk::UntrackedBuffers) {
                return launch();
            }
            let generation = stream.device.context()?.generation();
            let memory = if reaches_all { 1 } else { bindings.memory_key() };
            queue.apart_from_other_memory(memory.wrapping_add(generation << 32), launch)
        };
        if self.is_cooperative { GridBarrier::of(stream.device).take_turn(stream, launch) } else { launch() }
    }

    pub(super) fn activity(&self, device: &Device, counts: Option<Counts>) -> Activity {
        let (kernel, Shape { grid, block, .. }) = (self.function.kernel(), self.shape);
        let emulates_doubles = kernel.needs.contains(Needs::FP64) && !device.info.target.fp64;
        Activity::Kernel { name: kernel.name.into(), grid, block, emulates_doubles, counts }
    }
}
