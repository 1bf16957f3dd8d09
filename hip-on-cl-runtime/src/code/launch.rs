//! A kernel launch: its checks, and how its arguments reach the driver.

use std::ops::Range;
use std::sync::Arc;

use formats::bundle::{Needs, Parameter, demangle};
use opencl_devices::complain;
use smallvec::SmallVec;

use super::Function;
use super::variants::Variant;
use crate::device::Device;
use crate::error::{Error, Result, ensure, valid};
use crate::memory::{self, Allocation, Kind, Place, mirror};
use crate::opencl::{Passing, Queue};
use crate::profile;
use crate::report::Lease;
use crate::stream::Stream;

/// The instructions, over all threads, that one core runs in about the time that it takes to wake the others.
const QUICK_INSTRUCTIONS: u64 = 1 << 17;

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
}

/// The value of a parameter that points to global memory.
struct Pointer {
    address: usize,
    passing: Passing,
    /// Of the allocation, as the device sees it.
    extent: Option<Range<u64>>,
}

/// What the parameters come to on one device.
#[derive(Default)]
struct Bindings<'a> {
    /// In the order of their parameters.
    pointers: SmallVec<[Pointer; 8]>,
    loans: Vec<Arc<Allocation>>,
    /// Made for this launch alone.
    temporaries: Vec<Arc<Allocation>>,
    report: Option<Lease<'a>>,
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
        Ok(Self { function, shape, arguments, is_cooperative: false })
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
    pub fn is_quick(&self, device: &Device) -> bool {
        let Shape { grid, block, .. } = self.shape;
        let work = |length| grid.iter().chain(&block).fold(length, |work: u64, &size| work.saturating_mul(size.into()));
        device.info.runs_in_caller
            && device.info.memory.kernels_reach_host
            && !self.is_cooperative
            && profile::active().is_none()
            && self.function.quick_length().is_some_and(|length| work(length.max(1)) <= QUICK_INSTRUCTIONS)
    }

    /// Runs a quick launch after all that is in the stream's queue. It has ended on return.
    pub fn run(&self, stream: &Stream) -> Result<()> {
        let queue = stream.queue_in_caller()?;
        stream.finish_queue()?;
        self.enqueue(stream, queue)
    }

    /// Builds the kernel if need be, and leaves it in one of the stream's queues.
    pub fn enqueue(&self, stream: &Stream, queue: &Queue) -> Result<()> {
        let (device, kernel) = (stream.device, self.function.kernel());
        let mut arguments = self.arguments.clone();
        let Bindings { pointers, mut loans, temporaries, report: _until_enqueued } =
            self.bind(stream, &mut arguments)?;
        let facts = kernel_fit::Launch {
            grid: self.shape.grid,
            block: self.shape.block,
            shared_bytes: self.shape.shared_bytes,
            stack_size: if kernel.needs.contains(Needs::STACK) { device.settings.lock().stack_size as u32 } else { 0 },
            integer_pointers: pointers.iter().any(|pointer| pointer.passing == Passing::Integer),
            arguments: &arguments,
            constants: self.function.module.constants(),
        };
        let extent_of = |address| pointers.iter().find(|it| it.address as u64 == address)?.extent.clone();
        let may_stray = || self.function.variants(device).lock().may_stray(kernel, device, &facts, extent_of);
        let is_indirect =
            kernel.needs.contains(Needs::INDIRECT_POINTERS) || !device.info.memory.kernels_reach_host && may_stray();
        if is_indirect && !device.info.memory.kernels_reach_host {
            loans.extend(mirror::reachable_from(device));
        }
        mirror::lend(stream, loans, || {
            let mut variants = self.function.variants(device).lock();
            let variant = variants.choose(&self.function, device, &facts)?;
            let shared_bytes = variant.static_shared + self.shape.shared_bytes;
            ensure(shared_bytes <= device.info.target.shared_bytes as usize, Error::LaunchOutOfResources)?;
            self.set_parameters(variant, &arguments, &pointers)?;
            if is_indirect || variant.integer_pointers {
                variant.kernel.declare_storages()?;
            }
            let range = variant.geometry.nd_range(self.shape.grid, self.shape.block);
            self.check_private_memory(device, variant, range.local.iter().product())?;
            let launch = || match profile::active() {
                None => variant.kernel.enqueue(queue, range),
                Some(profiler) => profiler.launch(stream, self, || variant.kernel.enqueue_marked(queue, range)),
            };
            if self.is_cooperative { device.grid_barrier.take_turn(stream, launch) } else { launch() }
        })?;
        temporaries.into_iter().for_each(|allocation| stream.retain(allocation));
        Ok(())
    }

    /// A CPU's driver keeps a work-group's arrays on a stack, in whole vectors, and does not check that they fit.
    fn check_private_memory(&self, device: &Device, variant: &Variant, work_items: usize) -> Result<()> {
        let lanes = device.info.target.cpu.map_or(1, |cpu| cpu.lanes as usize);
        let needed = variant.private_bytes * work_items.next_multiple_of(lanes);
        let available = device.info.limits.private_bytes_per_group;
        if needed > available {
            let (kernel, device) = (demangle(self.function.kernel().name), &device.info.name);
            complain!(
                "kernel {kernel} needs {needed} bytes of local arrays for each block, and {device} has {available}"
            );
        }
        ensure(needed <= available, Error::LaunchOutOfResources)
    }

    /// Finds each pointer's memory. A pointer to memory that has a shadow is redirected there, in `arguments` too.
    fn bind<'a>(&self, stream: &'a Stream, arguments: &mut [u8]) -> Result<Bindings<'a>> {
        let (device, mut bindings) = (stream.device, Bindings::default());
        for parameter in &self.function.kernel().parameters {
            match *parameter {
                Parameter::Value { .. } | Parameter::DynamicShared => {}
                Parameter::Pointer { offset } => {
                    let bytes = arguments[offset as usize..].first_chunk_mut().ok_or(Error::InvalidImage)?;
                    let address = usize::from_le_bytes(*bytes);
                    *bytes = bindings.add(device, address, memory::find_for_kernel(address))?.to_le_bytes();
                }
                Parameter::Segment(kind) => bindings.add_own(device, self.function.module.segment(kind, device)?)?,
                Parameter::ArgumentBlock => {
                    let allocation = Allocation::new(device, Kind::Device, self.arguments.len().max(1), 0)?;
                    allocation.write(0, &self.arguments)?;
                    bindings.temporaries.push(allocation.clone());
                    bindings.add_own(device, Some(Place { allocation, offset: 0 }))?;
                }
                Parameter::Report => {
                    let allocation = bindings.report.insert(device.reports.lease(stream)?).memory.clone();
                    bindings.add_own(device, Some(Place { allocation, offset: 0 }))?;
                }
                Parameter::Heap => {
                    bindings.add_own(device, Some(Place { allocation: device.heap.memory(device)?, offset: 0 }))?;
                }
                Parameter::GridState => {
                    let counter = self.is_cooperative.then(|| device.grid_barrier.counter(device)).transpose()?;
                    bindings.add_own(device, counter.map(|allocation| Place { allocation, offset: 0 }))?;
                }
            }
        }
        Ok(bindings)
    }

    fn set_parameters(&self, variant: &mut Variant, arguments: &[u8], pointers: &[Pointer]) -> Result<()> {
        let mut pointers = pointers.iter();
        for (index, parameter) in self.function.kernel().parameters.iter().enumerate() {
            match *parameter {
                Parameter::Value { offset, size } => {
                    variant.kernel.set_value(index, &arguments[offset as usize..][..size as usize])
                }
                Parameter::DynamicShared => variant.kernel.set_local(index, self.shape.shared_bytes),
                _ => match pointers.next().expect("every other parameter was bound") {
                    pointer if variant.integer_pointers => {
                        variant.kernel.set_value(index, &pointer.address.to_ne_bytes())
                    }
                    pointer => variant.kernel.set_pointer(index, pointer.address, pointer.passing),
                },
            }?;
        }
        Ok(())
    }
}

impl Bindings<'_> {
    /// Gives the address that the kernel gets. Any value is taken: an unused member of a struct may hold anything.
    fn add(&mut self, device: &'static Device, address: usize, place: Option<Place>) -> Result<usize> {
        let unknown = if device.info.memory.kernels_reach_host { Passing::Svm } else { Passing::Integer };
        let Some(Place { allocation, offset }) = place else {
            self.pointers.push(Pointer {
                address,
                passing: if address == 0 { Passing::Null } else { unknown },
                extent: None,
            });
            return Ok(address);
        };
        let view = allocation.view(device)?;
        let (address, extent) = (view.address + offset, view.address as u64..(view.address + allocation.size) as u64);
        self.pointers.push(Pointer { address, passing: view.passing.unwrap_or(unknown), extent: Some(extent) });
        if view.needs_loan {
            self.loans.push(allocation);
        }
        Ok(address)
    }

    /// Adds memory of the runtime's own, or null.
    fn add_own(&mut self, device: &'static Device, place: Option<Place>) -> Result<()> {
        self.add(device, 0, place).map(drop)
    }
}
