//! A kernel launch. It is checked when it is made, and [`Launch::execute`] takes it to the driver in four steps: bind
//! the arguments to memory, build the kernel, lend the device what it cannot reach, and enqueue.

use std::sync::Arc;

use formats::bundle::{Needs, Parameter, short_name};
use formats::profile_log::{Activity, Counts};
use kernel_fit::{Descriptor, Extra, Instrument, Instrumented, NdRange};
use opencl_devices::{MemoryRoute, Quirk, complain};
use smallvec::SmallVec;

use super::bindings::Bindings;
use super::build::Variant;
use super::variants::{self, Variants};
use super::{Function, GridBarrier, checked, counted, debugger, helpers};
use crate::device::{Device, Settings};
use crate::error::{Error, Result, ensure, valid};
use crate::memory::{self, Allocation, Overflow, Place, host_pointers, mirror, watch};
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
    /// By [`check::Checker::tick`], when the program submitted it.
    pub made_at: u64,
}

pub(super) enum Mode<'a> {
    /// With what a profile is to say of its work.
    Plain(Option<Counts>),
    /// With what makes the instruments' buffer, once the kernel is built.
    Instrumented(Instrument, &'a mut dyn FnMut(&Instrumented, &Bindings) -> Result<Arc<Allocation>>),
}

/// What a launch asks of its code.
struct Request<'a> {
    facts: kernel_fit::Launch<'a>,
    /// For [`Extra::AddressTable`].
    table: Option<Arc<Allocation>>,
    is_indirect: bool,
}

/// The code that one launch runs.
struct Build {
    variant: Arc<Variant>,
    range: NdRange,
    /// It may access memory that no argument points into.
    is_indirect: bool,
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
        Ok(Self { function, shape, arguments, is_cooperative: false, children: None, made_at: 0 })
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

    /// Whether it is going to wait for a compiler, in a program that has done so a few times. Then its build is ordered.
    pub fn orders_build(&self, stream: &Stream) -> bool {
        if !helpers::are_wanted() || Self::are_instrumented() || self.function.may_launch() {
            return false;
        }
        // A driver may load no code beside a running kernel, and this one may wait for one that is not built yet.
        if self.function.may_poll() {
            variants::finish_orders();
            return false;
        }
        let device = stream.device;
        // Whoever has the lock is building the kernel.
        let Some(mut variants) = self.function.variants(device).try_lock() else { return true };
        let Ok(bindings) = Bindings::bind(self, &stream.timeline) else { return false };
        let (instrument, descriptors) = (debugger::instrument(self.function.kernel(), device), descriptors_on(device));
        let request = self.request(device, &bindings, &mut variants, instrument, &descriptors);
        request.is_ok_and(|it| variants.order(&self.function, device, &it.facts))
    }

    fn request<'a>(
        &'a self,
        device: &'static Device,
        bindings: &'a Bindings,
        variants: &mut Variants,
        instrument: Option<Instrument>,
        descriptor_at: &'a dyn Fn(u64) -> Option<Arc<Descriptor>>,
    ) -> Result<Request<'a>> {
        let kernel = self.function.kernel();
        let stack_size = kernel.needs.contains(Needs::STACK).then(|| Settings::of(device).lock().stack_size as u32);
        let mut facts = kernel_fit::Launch {
            stack_size: stack_size.unwrap_or(0),
            integer_pointers: bindings.has_integer_pointers(),
            fixes_shared: self.overflows_shared(device, kernel.static_shared as usize),
            instrument,
            extents: &bindings.extents,
            arguments: &bindings.arguments,
            descriptor_at,
            ..self.facts()
        };
        let follows_pointers = kernel.needs.contains(Needs::INDIRECT_POINTERS);
        let strays = !device.info.memory.kernels_reach_host
            && variants.may_stray(kernel, device, &facts, |address| bindings.extent_of(address));
        // A pointer that strays may be meant for host memory, wherever it lies itself.
        let keeps_addresses = bindings.has_displaced_pointers() && (strays || variants.shows_addresses(kernel, device))
            || facts.integer_pointers && strays;
        let table = if follows_pointers || keeps_addresses { host_pointers::table(device)? } else { None };
        facts.integer_pointers |= keeps_addresses;
        facts.host_pointers = table.is_some();
        Ok(Request { facts, table, is_indirect: follows_pointers || strays })
    }

    /// Whether its dynamic shared memory cannot be an argument.
    fn overflows_shared(&self, device: &Device, static_shared: usize) -> bool {
        let (needed, target) = (static_shared + self.shape.shared_bytes.max(1), &device.info.target);
        (needed > target.shared.with_argument as usize || target.has(Quirk::DynamicShared))
            && self.function.kernel().parameters.contains(&Parameter::DynamicShared)
    }

    /// Finds or makes the variant that serves this launch, binds its extras, and checks that the device has room for it.
    fn build(&self, device: &'static Device, bindings: &mut Bindings, mode: &mut Mode) -> Result<Build> {
        let instrument = match *mode {
            Mode::Instrumented(instrument, _) => Some(instrument),
            Mode::Plain(_) => debugger::instrument(self.function.kernel(), device),
        };
        let (mut variants, descriptors) = (self.function.variants(device).lock(), descriptors_on(device));
        let Request { mut facts, table, is_indirect } =
            self.request(device, bindings, &mut variants, instrument, &descriptors)?;
        let mut variant = variants.choose(&self.function, device, &facts)?;
        // Only now is it known what the emulation of warps takes.
        if !facts.fixes_shared && self.overflows_shared(device, variant.static_shared) {
            facts.fixes_shared = true;
            variant = variants.choose(&self.function, device, &facts)?;
        }
        // Its extras may be the only pointers that the driver cannot take.
        if !facts.integer_pointers
            && !variant.extras.is_empty()
            && device.info.memory.route == MemoryRoute::ProbedBuffer
        {
            facts.integer_pointers = true;
            variant = variants.choose(&self.function, device, &facts)?;
        }
        drop(variants);
        for extra in &variant.extras {
            let memory = match (extra, &mut *mode, &variant.instrumented) {
                (Extra::AddressTable, ..) => table.clone().expect("the facts asked for it"),
                (Extra::OverflowPool, ..) => Overflow::of(device).memory(device)?,
                (Extra::Instruments, Mode::Instrumented(_, prepare), Some(instrumented)) => {
                    prepare(instrumented, bindings)?
                }
                (Extra::Instruments, ..) => unreachable!("only the facts ask for them"),
            };
            bindings.add_extra(device, memory)?;
        }
        let range = variant.geometry.nd_range(self.shape.grid, self.shape.block);
        self.check_private_memory(device, &variant, range.local.iter().product())?;
        Ok(Build { variant, range, is_indirect })
    }

    /// What is known without a device.
    fn facts(&self) -> kernel_fit::Launch<'_> {
        kernel_fit::Launch {
            grid: self.shape.grid,
            block: self.shape.block,
            shared_bytes: self.shape.shared_bytes,
            stack_size: 0,
            integer_pointers: false,
            host_pointers: false,
            fixes_shared: false,
            instrument: None,
            extents: &[],
            arguments: &self.arguments,
            constants: self.function.module.constants(),
            descriptor_at: &|_| None,
        }
    }

    /// Whether it may access an allocation that no pointer argument lies in.
    pub(super) fn may_stray(&self, device: &Device) -> bool {
        let extent_of = |address: u64| {
            let allocation = memory::find_for_kernel(address as usize)?.allocation;
            Some(allocation.address as u64..(allocation.address + allocation.size) as u64)
        };
        self.function.variants(device).lock().may_stray(self.function.kernel(), device, &self.facts(), extent_of)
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

    /// A CPU's driver keeps a work-group's arrays on a stack, in whole vectors, and does not check that they fit.
    fn check_private_memory(&self, device: &Device, variant: &Variant, work_items: usize) -> Result<()> {
        let lanes = device.info.target.cpu.map_or(1, |cpu| cpu.lanes as usize);
        let needed = variant.private_bytes * work_items.next_multiple_of(lanes);
        let available = device.info.limits.private_bytes_per_group;
        if needed > available {
            let (kernel, device) = (short_name(self.function.kernel().name), &device.info.name);
            complain!(
                "kernel {kernel} needs {needed} bytes of local arrays for each block, and {device} has {available}"
            );
        }
        ensure(needed <= available, Error::LaunchOutOfResources)
    }
}

/// Finds the texture or surface object at an address.
fn descriptors_on(device: &Device) -> impl Fn(u64) -> Option<Arc<Descriptor>> {
    move |address| {
        let Place { allocation, offset } = memory::find(address as usize)?;
        allocation.descriptor.get().filter(|_| offset == 0 && allocation.device == device).cloned()
    }
}
