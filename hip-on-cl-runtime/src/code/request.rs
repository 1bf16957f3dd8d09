//! What a launch asks of its code, and the build that it gets.

use std::sync::Arc;

use formats::bundle::{Needs, Parameter, short_name};
use kernel_fit::{Descriptor, Extra, Instrument, NdRange};
use opencl_devices::{MemoryRoute, Quirk, complain};

use super::bindings::Bindings;
use super::build::Variant;
use super::launch::Mode;
use super::variants::{self, Variants};
use super::{Launch, debugger, helpers};
use crate::device::{Device, Settings};
use crate::error::{Error, Result, ensure};
use crate::memory::{self, Allocation, Overflow, Place, host_pointers};
use crate::stream::Stream;

struct Request<'a> {
    facts: kernel_fit::Launch<'a>,
    /// For [`Extra::AddressTable`].
    table: Option<Arc<Allocation>>,
    is_indirect: bool,
}

/// The code that one launch runs.
pub(super) struct Build {
    pub variant: Arc<Variant>,
    pub range: NdRange,
    /// It may access memory that no argument points into.
    pub is_indirect: bool,
}

impl Launch {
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
    pub(super) fn build(&self, device: &'static Device, bindings: &mut Bindings, mode: &mut Mode) -> Result<Build> {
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

    /// Whether it needs a build that takes some accesses apart.
    pub(super) fn is_misaligned(&self, device: &Device) -> bool {
        self.function.variants(device).lock().is_misaligned(self.function.kernel(), device, &self.facts())
    }

    pub(super) fn build_ahead(&self, stream: &Stream) -> Result<()> {
        self.build(stream.device, &mut Bindings::bind(self, &stream.timeline)?, &mut Mode::Plain(None)).map(drop)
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
