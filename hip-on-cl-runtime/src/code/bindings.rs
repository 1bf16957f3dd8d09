//! What a launch's parameters come to on one device, and how they reach the driver.

use std::ops::Range;
use std::sync::Arc;

use formats::bundle::Parameter;
use smallvec::SmallVec;

use super::{Arguments, GridBarrier, Launch};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{self, Allocation, Heap, Kind, Place, Timeline};
use crate::opencl::{Kernel, Passing};
use crate::report::{Lease, Reports};

/// It must last until the launch is in the queue.
#[derive(Default)]
pub struct Bindings<'a> {
    /// A pointer to memory that has a shadow leads there.
    pub arguments: Arguments,
    /// What the device must borrow.
    pub loans: Vec<Arc<Allocation>>,
    /// Made for this launch alone.
    pub temporaries: Vec<Arc<Allocation>>,
    /// In the order of their parameters.
    pointers: SmallVec<[Pointer; 8]>,
    report: Option<Lease<'a>>,
}

/// The value of a parameter that points to global memory.
struct Pointer {
    address: usize,
    passing: Passing,
    /// Of the allocation, as the device sees it.
    extent: Option<Range<u64>>,
}

impl<'a> Bindings<'a> {
    /// Finds the memory behind each pointer, the hidden ones too.
    pub fn bind(launch: &Launch, timeline: &'a Timeline) -> Result<Self> {
        let (device, mut bindings) = (timeline.device, Self::default());
        bindings.arguments.extend_from_slice(&launch.arguments);
        for parameter in &launch.function.kernel().parameters {
            match *parameter {
                Parameter::Value { .. } | Parameter::DynamicShared => {}
                Parameter::Pointer { offset } => {
                    let offset = offset as usize;
                    let address =
                        usize::from_le_bytes(*launch.arguments[offset..].first_chunk().ok_or(Error::InvalidImage)?);
                    let bytes = bindings.add(device, address, memory::find_for_kernel(address))?.to_le_bytes();
                    bindings.arguments[offset..][..bytes.len()].copy_from_slice(&bytes);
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

    /// The allocation that a pointer among the arguments lies in.
    pub fn extent_of(&self, address: u64) -> Option<Range<u64>> {
        self.pointers.iter().find(|pointer| pointer.address as u64 == address)?.extent.clone()
    }

    pub fn set_parameters(&self, launch: &Launch, kernel: &mut Kernel, integer_pointers: bool) -> Result<()> {
        let mut pointers = self.pointers.iter();
        for (index, parameter) in launch.function.kernel().parameters.iter().enumerate() {
            match *parameter {
                Parameter::Value { offset, size } => {
                    kernel.set_value(index, &self.arguments[offset as usize..][..size as usize])
                }
                Parameter::DynamicShared => kernel.set_local(index, launch.shape.shared_bytes),
                _ => match pointers.next().expect("every other parameter was bound") {
                    pointer if integer_pointers => kernel.set_value(index, &pointer.address.to_ne_bytes()),
                    pointer => kernel.set_pointer(index, pointer.address, pointer.passing),
                },
            }?;
        }
        Ok(())
    }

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
