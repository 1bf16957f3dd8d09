//! Memory nodes. OpenCL cannot reserve an address without memory, so an allocation node has its memory from the start.
//! A launch only decides whether the program holds it, and keeps the figures of the device's pool for graphs.

use std::collections::BTreeMap;
use std::sync::Arc;

use hip_abi as abi;
use hip_abi::handles::Plain;

use super::Operation;
use super::schedule::Schedule;
use crate::device::Device;
use crate::error::{Error, Result, valid};
use crate::memory::{self, Allocation, Kind, Pools};
use crate::stream::Stream;
use crate::submit::{self, Command};

/// Fills in where the memory of `params.bytesize` bytes lies.
pub fn allocate(device: &'static Device, params: &mut abi::hipMemAllocNodeParams) -> Result<Operation> {
    let allocation = Allocation::new(device, Kind::Device, params.bytesize, 0)?;
    allocation.pool.get_or_init(|| Pools::of(device).graphs.clone());
    Ok(allocation_node(allocation, params))
}

pub(super) fn allocation_node(allocation: Arc<Allocation>, params: &mut abi::hipMemAllocNodeParams) -> Operation {
    let device = allocation.device;
    params.poolProps.allocType = abi::hipMemAllocationTypePinned;
    params.poolProps.location = abi::hipMemLocation { type_: abi::hipMemLocationTypeDevice, id: device.ordinal as i32 };
    params.dptr = allocation.address as _;
    Operation::Allocate(allocation, Box::new(Plain(*params)))
}

/// The memory of an allocation node.
pub fn find_allocation(address: usize) -> Result<Arc<Allocation>> {
    let allocation = memory::find_for_kernel(address).ok_or(Error::InvalidValue)?.allocation;
    let is_of_graph = allocation.pool.get().is_some_and(|pool| Arc::ptr_eq(pool, &Pools::of(allocation.device).graphs));
    valid(is_of_graph && allocation.address == address)?;
    Ok(allocation)
}

/// What one launch does to memory.
#[derive(Default)]
pub struct Effects {
    /// Allocated and not freed: the program's afterwards. By id.
    kept: BTreeMap<u64, Arc<Allocation>>,
    /// Freed and not allocated: the program's until then.
    released: BTreeMap<u64, Arc<Allocation>>,
    /// The most that is allocated at a time, on each device.
    peaks: Vec<(&'static Device, usize)>,
}

impl Effects {
    pub fn of(schedule: &Schedule) -> Result<Self> {
        let mut effects = Self::default();
        // By the device's ordinal.
        let mut used = BTreeMap::<usize, usize>::new();
        schedule.try_for_each(&mut |operation| {
            match operation {
                Operation::Allocate(allocation, _) => {
                    effects.allocate(allocation, used.entry(allocation.device.ordinal).or_default())?
                }
                Operation::Free(allocation) => match effects.kept.remove(&allocation.id) {
                    Some(_) => *used.entry(allocation.device.ordinal).or_default() -= allocation.size,
                    None => _ = effects.released.insert(allocation.id, allocation.clone()),
                },
                _ => {}
            }
            Ok(())
        })?;
        Ok(effects)
    }

    fn allocate(&mut self, allocation: &Arc<Allocation>, used: &mut usize) -> Result<()> {
        valid(!self.released.contains_key(&allocation.id))?;
        self.kept.insert(allocation.id, allocation.clone());
        *used += allocation.size;
        let (device, bytes) = (allocation.device, *used);
        match self.peaks.iter_mut().find(|(known, _)| *known == device) {
            Some((_, peak)) => *peak = bytes.max(*peak),
            None => self.peaks.push((device, bytes)),
        }
        Ok(())
    }

    /// What an earlier launch left to the program must have been freed, unless `frees_leftovers`.
    pub fn begin(&self, frees_leftovers: bool) -> Result<()> {
        valid(self.released.values().all(|allocation| memory::is_with_program(allocation.address)))?;
        valid(frees_leftovers || !self.kept.values().any(|allocation| memory::is_with_program(allocation.address)))?;
        self.kept.values().for_each(|allocation| drop(memory::take_from_program(allocation.address, |_| true)));
        for (device, peak) in &self.peaks {
            Pools::of(device).graphs.note_use(*peak);
            Pools::of(device).graphs.note_free(*peak);
        }
        for allocation in self.kept.values() {
            Pools::of(allocation.device).graphs.note_use(allocation.size);
            allocation.clone().give_to_program();
        }
        self.peaks.iter().for_each(|(device, _)| Pools::of(device).graphs.keep_at_most(0));
        Ok(())
    }

    pub fn end(&self, stream: &Arc<Stream>) -> Result<()> {
        let mut freed = self.released.values().filter_map(|it| memory::take_from_program(it.address, |_| true));
        freed.try_for_each(|allocation| submit::dispatch(stream, Command::Free(allocation)))
    }
}
