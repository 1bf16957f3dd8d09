//! Allocation and free nodes, and the figures of their memory.

use hip_abi::*;

use super::nodes::{self, Placement};
use crate::api::{In, Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::graph::{self, NodeId, Operation};
use crate::memory::{Gauge, Pools};

pub fn allocate(params: &mut hipMemAllocNodeParams) -> Result<Operation> {
    let hipMemPoolProps { allocType, location, .. } = params.poolProps;
    valid(allocType == hipMemAllocationTypePinned && location.type_ == hipMemLocationTypeDevice)?;
    valid(params.bytesize > 0 && params.accessDescCount <= Device::all()?.len())?;
    graph::allocate(Device::get(location.id).or(Err(Error::InvalidValue))?, params)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddMemAllocNode(
    node: Out<NodeId>,
    graph: usize,
    after: In<NodeId>,
    count: usize,
    params: Option<&mut hipMemAllocNodeParams>,
) -> Status {
    Placement(node, graph, after, count).add(|| allocate(params.ok_or(Error::InvalidValue)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphMemAllocNodeGetParams(node: NodeId, params: Out<hipMemAllocNodeParams>) -> Status {
    nodes::get(node, &params, |it| if let Operation::Allocate(_, params) = it { Some(params.0) } else { None })
}

pub fn free(address: usize) -> Result<Operation> {
    graph::find_allocation(address).map(Operation::Free)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddMemFreeNode(
    node: Out<NodeId>,
    graph: usize,
    after: In<NodeId>,
    count: usize,
    at: usize,
) -> Status {
    Placement(node, graph, after, count).add(|| free(at))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvGraphAddMemFreeNode(
    node: Out<NodeId>,
    graph: usize,
    after: In<NodeId>,
    count: usize,
    at: usize,
) -> Status {
    hipGraphAddMemFreeNode(node, graph, after, count, at)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphMemFreeNodeGetParams(node: NodeId, address: Out<usize>) -> Status {
    nodes::get(node, &address, |it| if let Operation::Free(allocation) = it { Some(allocation.address) } else { None })
}

/// `access` also learns whether the attribute is the gauge's high mark.
fn with_gauge(
    device: i32,
    which: hipGraphMemAttributeType,
    access: impl FnOnce(&mut Gauge, bool) -> Result<()>,
) -> Status {
    entry(|| {
        let mut state = Pools::of(Device::get(device)?).graphs.state.lock();
        let gauge = match which {
            hipGraphMemAttrUsedMemCurrent | hipGraphMemAttrUsedMemHigh => &mut state.used,
            hipGraphMemAttrReservedMemCurrent | hipGraphMemAttrReservedMemHigh => &mut state.reserved,
            _ => return Err(Error::InvalidValue),
        };
        access(gauge, matches!(which, hipGraphMemAttrUsedMemHigh | hipGraphMemAttrReservedMemHigh))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetGraphMemAttribute(device: i32, which: hipGraphMemAttributeType, value: Out<u64>) -> Status {
    with_gauge(device, which, |gauge, is_high| value.write(if is_high { gauge.high } else { gauge.current }))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetGraphMemAttribute(device: i32, which: hipGraphMemAttributeType, value: In<u64>) -> Status {
    with_gauge(device, which, |gauge, is_high| valid(is_high && *value.get()? == 0).map(|()| gauge.high = 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGraphMemTrim(device: i32) -> Status {
    entry(|| Device::get(device).map(|device| Pools::of(device).graphs.keep_at_most(0)))
}
