//! What a launch's parameters come to on one device, and how they reach the driver.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;

use formats::bundle::Parameter;
use kernel_fit::{Extent, Extra};
use opencl_devices::MemoryRoute;
use smallvec::{SmallVec, smallvec};

use super::build::Variant;
use super::layout::{Run, Slot, Source};
use super::{GridBarrier, Launch};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{self, Allocation, Heap, Kind, Place, Timeline};
use crate::opencl::{Kernel, Passing};
use crate::report::{Lease, Reports};

/// It must last until the launch is in the queue.
#[derive(Default)]
pub struct Bindings<'a> {
    /// A pointer to memory that has a shadow leads there.
    pub arguments: Cow<'a, [u8]>,
    /// What the device must borrow.
    pub loans: Vec<Arc<Allocation>>,
    /// Made for this launch alone.
    pub temporaries: Vec<Arc<Allocation>>,
    /// What a checked launch may access.
    pub extents: Vec<Extent>,
    /// In the order of their parameters, the extras last.
    pointers: SmallVec<[Pointer; 8]>,
    report: Option<Lease<'a>>,
}

/// The value of a parameter that points to global memory.
#[derive(Clone)]
struct Pointer {
    address: usize,
    /// The program's address for the same byte.
    given: usize,
    passing: Passing,
    /// Of the allocation, as the device sees it.
    extent: Option<Range<u64>>,
}

impl<'a> Bindings<'a> {
    /// Finds the memory behind each pointer, the hidden ones too.
    pub fn bind(launch: &'a Launch, timeline: &'a Timeline) -> Result<Self> {
        let (device, mut bindings) =
            (timeline.device, Self { arguments: launch.arguments[..].into(), ..Self::default() });
        for parameter in &launch.function.memory_parameters {
            match *parameter {
                Parameter::Value { .. } | Parameter::DynamicShared => {}
                Parameter::Pointer { offset } => {
                    let offset = offset as usize;
                    let address =
                        usize::from_le_bytes(*launch.arguments[offset..].first_chunk().ok_or(Error::InvalidImage)?);
                    let bound = bindings.add_argument(device, address)?;
                    if bound != address {
                        bindings.arguments.to_mut()[offset..][..8].copy_from_slice(&bound.to_le_bytes());
                    }
                }
                Parameter::Segment(kind) => bindings.add_own(device, launch.function.module.segment(kind, device)?)?,
                Parameter::ArgumentBlock => {
                    let allocation = Allocation::new(device, Kind::Device, launch.arguments.len().max(1), 0)?;
                    allocation.write(0, &launch.arguments)?;
                    bindings.temporaries.push(allocation.clone());
                    bindings.add_own(device, Some(Place { allocation, offset: 0 }))?;
                }
                Parameter::Report => {
                    let allocation = bindings.report.insert(Reports::of(device).lease(timeline)?).memory.clone();
                    bindings.add_own(device, Some(Place { allocation, offset: 0 }))?;
                }
                Parameter::Heap => {
                    bindings
                        .add_own(device, Some(Place { allocation: Heap::of(device).memory(device)?, offset: 0 }))?;
                }
                Parameter::LaunchQueue => {
                    let allocation = launch.children.clone().expect("such a launch is given a queue");
                    bindings.add_own(device, Some(Place { allocation, offset: 0 }))?;
                }
                Parameter::GridState => {
                    let counter = launch.is_cooperative.then(|| GridBarrier::of(device).counter(device)).transpose()?;
                    bindings.add_own(device, counter.map(|allocation| Place { allocation, offset: 0 }))?;
                }
            }
        }
        Ok(bindings)
    }

    /// Whether the driver takes some pointer only as a number.
    pub fn has_integer_pointers(&self) -> bool {
        self.pointers.iter().any(|pointer| pointer.passing == Passing::Integer)
    }

    /// Whether the device has some argument's memory at another address than the program gave.
    pub fn has_displaced_pointers(&self) -> bool {
        self.pointers.iter().any(|pointer| pointer.address != pointer.given)
    }

    /// Equal for launches whose arguments lie in the same allocations, in any order.
    pub fn memory_key(&self) -> u64 {
        let starts = self.pointers.iter().filter_map(|pointer| Some(pointer.extent.as_ref()?.start));
        starts.map(|start| BuildHasherDefault::<DefaultHasher>::new().hash_one(start)).fold(0, u64::wrapping_add)
    }

    /// Adds the memory for one of a variant's extras.
    pub fn add_extra(&mut self, device: &'static Device, allocation: Arc<Allocation>) -> Result<()> {
        self.temporaries.push(allocation.clone());
        self.add_own(device, Some(Place { allocation, offset: 0 }))
    }

    /// The allocation that a pointer among the arguments lies in.
    pub fn extent_of(&self, address: u64) -> Option<Range<u64>> {
        self.pointers.iter().find(|pointer| pointer.address as u64 == address)?.extent.clone()
    }

    /// For each parameter, the address in global memory that the program gave it, or 0.
    pub fn addresses(&self, parameters: &[Parameter]) -> Vec<u64> {
        let mut pointers = self.pointers.iter();
        let address = |parameter: &Parameter| match parameter {
            Parameter::Value { .. } | Parameter::DynamicShared => 0,
            _ => pointers.next().expect("every other parameter was bound").given as u64,
        };
        parameters.iter().map(address).collect()
    }

    pub fn set_parameters(&self, launch: &Launch, kernel: &mut Kernel, variant: &Variant) -> Result<()> {
        let (layout, mut pointers) = (&variant.layout, self.pointers.iter());
        let mut packed: SmallVec<[u8; 512]> = smallvec![0; layout.packed_bytes];
        for &Run { from, to, bytes } in &layout.runs {
            packed[to..][..bytes].copy_from_slice(&self.arguments[from..][..bytes]);
        }
        for &(source, slot) in &layout.others {
            let word = match (source, slot) {
                (Source::Value { offset, size }, Slot::Argument(index)) => {
                    kernel.set_value(index, &self.arguments[offset..][..size])?;
                    continue;
                }
                (Source::Value { .. }, Slot::Member(_)) => unreachable!("it is in a run"),
                (Source::DynamicShared, Slot::Argument(index)) if !variant.fixes_shared => {
                    kernel.set_local(index, launch.shape.shared_bytes)?;
                    continue;
                }
                (Source::DynamicShared, _) => 0,
                (Source::Memory, _) => match (pointers.next().expect("every other parameter was bound"), slot) {
                    (pointer, Slot::Argument(index)) if !variant.integer_pointers => {
                        kernel.set_pointer(index, pointer.address, pointer.passing)?;
                        continue;
                    }
                    (pointer, _) if variant.extras.contains(&Extra::AddressTable) => pointer.given,
                    (pointer, _) => pointer.address,
                },
            };
            match slot {
                Slot::Argument(index) => kernel.set_value(index, &word.to_ne_bytes())?,
                Slot::Member(offset) => packed[offset..][..8].copy_from_slice(&word.to_ne_bytes()),
            }
        }
        if packed.is_empty() { Ok(()) } else { kernel.set_value(0, &packed) }
    }

    /// As [`Self::add`]. Arguments often lie in one allocation, which is then looked up once.
    fn add_argument(&mut self, device: &'static Device, given: usize) -> Result<usize> {
        // Under NVIDIA's driver, a launch goes wrong if it has null where an earlier one had managed memory.
        if given == 0 && device.info.memory.route == MemoryRoute::ProbedBuffer {
            self.pointers.push(Pointer { address: 0, given, passing: Passing::Integer, extent: None });
            return Ok(0);
        }
        let holds_it = |it: &&Pointer| {
            it.address == it.given && it.extent.as_ref().is_some_and(|extent| extent.contains(&(given as u64)))
        };
        let Some(neighbour) = self.pointers.iter().find(holds_it) else {
            return self.add(device, given, memory::find_for_kernel(given));
        };
        self.pointers.push(Pointer { address: given, given, ..neighbour.clone() });
        Ok(given)
    }

    /// Gives the address that the kernel gets. Any value is taken: an unused member of a struct may hold anything.
    fn add(&mut self, device: &'static Device, given: usize, place: Option<Place>) -> Result<usize> {
        let unknown = if device.info.memory.kernels_reach_host { Passing::Svm } else { Passing::Integer };
        let Some(Place { allocation, offset }) = place else {
            let passing = if given == 0 { Passing::Null } else { unknown };
            self.pointers.push(Pointer { address: given, given, passing, extent: None });
            return Ok(given);
        };
        let view = allocation.view(device)?;
        let (address, extent) = (view.address + offset, view.address as u64..(view.address + allocation.size) as u64);
        self.pointers.push(Pointer { address, given, passing: view.passing.unwrap_or(unknown), extent: Some(extent) });
        if view.needs_loan {
            self.loans.push(allocation);
        }
        Ok(address)
    }

    /// Adds memory of the runtime's own, or null.
    fn add_own(&mut self, device: &'static Device, place: Option<Place>) -> Result<()> {
        self.add(device, place.as_ref().map_or(0, Place::address), place).map(drop)
    }
}
