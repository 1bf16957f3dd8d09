//! Copy and fill nodes. However a copy was described, its node keeps it as a `hipMemcpy3DParms`.

use hip_abi::handles::Plain;
use hip_abi::*;

use super::nodes::{self, Placement, node_functions};
use crate::api::textures::arrays;
use crate::api::{In, Out, contexts, copies, fills, strided_copies};
use crate::code::registry;
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::graph::{CopyNode, FillNode, NodeId, Operation};
use crate::memory::Kind;
use crate::transfer::Copy;

fn copy_node(copy: Copy, params: hipMemcpy3DParms) -> Operation {
    Operation::Copy(Box::new(CopyNode { copy, params: Plain(params), was_captured: false }))
}

fn params_of(operation: &Operation) -> Option<hipMemcpy3DParms> {
    if let Operation::Copy(node) = operation { Some(node.params.0) } else { None }
}

pub fn copy(params: &hipMemcpy3DParms) -> Result<Operation> {
    let copy = strided_copies::runtime_3d(params);
    Ok(copy_node(copy.map_err(|it| if it == Error::InvalidPitchValue { Error::InvalidValue } else { it })?, *params))
}

node_functions! {
    hipGraphAddMemcpyNode hipGraphMemcpyNodeSetParams hipGraphExecMemcpyNodeSetParams(params: In<hipMemcpy3DParms>)
        => copy(params.get()?)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphMemcpyNodeGetParams(node: NodeId, params: Out<hipMemcpy3DParms>) -> Status {
    nodes::get(node, &params, params_of)
}

fn run_of_bytes(copy: Copy, kind: hipMemcpyKind) -> Operation {
    let params = hipMemcpy3DParms { kind, ..CopyNode::describe(&copy) };
    copy_node(copy, params)
}

/// A node can be added with nothing to copy, but not be set so.
fn changed_run(to: usize, from: usize, bytes: usize, kind: hipMemcpyKind) -> Result<Operation> {
    valid(bytes > 0 && to != from)?;
    Ok(run_of_bytes(copies::linear(to, from, bytes, kind)?, kind))
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipGraphAddMemcpyNode1D(
    node: Out<NodeId>, graph: usize, after: In<NodeId>, count: usize,
    to: usize, from: usize, bytes: usize, kind: hipMemcpyKind,
) -> Status {
    Placement(node, graph, after, count).add(|| Ok(run_of_bytes(copies::linear(to, from, bytes, kind)?, kind)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphMemcpyNodeSetParams1D(node: NodeId, to: usize, from: usize, bytes: usize, kind: u32) -> Status {
    nodes::set(node, || changed_run(to, from, bytes, kind))
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipGraphExecMemcpyNodeSetParams1D(
    instance: hipGraphExec_t, node: NodeId, to: usize, from: usize, bytes: usize, kind: hipMemcpyKind,
) -> Status {
    nodes::update(instance, node, || changed_run(to, from, bytes, kind))
}

/// The other side is no symbol, and is on the device if `kind` says so.
fn with_symbol(copy: Copy, other: usize, kind: hipMemcpyKind) -> Result<Operation> {
    valid(copy.bytes() > 0 && registry::variable(other, Device::current()?).is_err())?;
    valid(kind != hipMemcpyDeviceToDevice || !copy.kinds().contains(&None::<Kind>))?;
    Ok(run_of_bytes(copy, kind))
}

node_functions! {
    hipGraphAddMemcpyNodeToSymbol hipGraphMemcpyNodeSetParamsToSymbol hipGraphExecMemcpyNodeSetParamsToSymbol(
        symbol: usize, from: usize, bytes: usize, offset: usize, kind: hipMemcpyKind
    ) => with_symbol(copies::to_symbol(symbol, from, bytes, offset, kind)?, from, kind)
}

node_functions! {
    hipGraphAddMemcpyNodeFromSymbol hipGraphMemcpyNodeSetParamsFromSymbol hipGraphExecMemcpyNodeSetParamsFromSymbol(
        to: usize, symbol: usize, bytes: usize, offset: usize, kind: hipMemcpyKind
    ) => with_symbol(copies::from_symbol(to, symbol, bytes, offset, kind)?, to, kind)
}

/// What an `x` counts on a side that may be an array.
fn unit(array: hipArray_t) -> usize {
    arrays::find(array).map_or(1, |array| array.format.bytes())
}

pub fn runtime_form(it: &HIP_MEMCPY3D) -> Result<hipMemcpy3DParms> {
    params_of(&driver_copy(it)?).ok_or(Error::Unknown)
}

fn driver_copy(it: &HIP_MEMCPY3D) -> Result<Operation> {
    let side = |memory, host: usize, device: usize, array, pitch, ysize| {
        let pointer = |address| hipPitchedPtr { ptr: address as _, pitch, xsize: it.WidthInBytes, ysize };
        match memory {
            hipMemoryTypeArray => (array, hipPitchedPtr::default()),
            hipMemoryTypeHost | hipMemoryTypeUnregistered => (std::ptr::null_mut(), pointer(host)),
            _ => (std::ptr::null_mut(), pointer(device)),
        }
    };
    let (srcArray, srcPtr) =
        side(it.srcMemoryType, it.srcHost.addr(), it.srcDevice.addr(), it.srcArray, it.srcPitch, it.srcHeight);
    let (dstArray, dstPtr) =
        side(it.dstMemoryType, it.dstHost.addr(), it.dstDevice.addr(), it.dstArray, it.dstPitch, it.dstHeight);
    let kind = match (it.srcMemoryType, it.dstMemoryType) {
        (hipMemoryTypeUnified, _) | (_, hipMemoryTypeUnified) => hipMemcpyDefault,
        (from, to) => CopyNode::direction(from != hipMemoryTypeHost, to != hipMemoryTypeHost),
    };
    let width = it.WidthInBytes / unit(srcArray).max(unit(dstArray));
    let params = hipMemcpy3DParms {
        srcArray,
        srcPtr,
        srcPos: hipPos { x: it.srcXInBytes / unit(srcArray), y: it.srcY, z: it.srcZ },
        dstArray,
        dstPtr,
        dstPos: hipPos { x: it.dstXInBytes / unit(dstArray), y: it.dstY, z: it.dstZ },
        extent: hipExtent { width, height: it.Height, depth: it.Depth },
        kind,
    };
    Ok(copy_node(strided_copies::driver_3d(it)?, params))
}

#[rustfmt::skip]
fn in_drivers_style(it: hipMemcpy3DParms) -> HIP_MEMCPY3D {
    let side = |array: hipArray_t, pointer: hipPitchedPtr, to_or_from_host| match it.kind {
        _ if !array.is_null() => (hipMemoryTypeArray, std::ptr::null_mut(), std::ptr::null_mut()),
        hipMemcpyDefault => (hipMemoryTypeUnified, std::ptr::null_mut(), pointer.ptr),
        kind if kind == hipMemcpyHostToHost || kind == to_or_from_host => {
            (hipMemoryTypeHost, pointer.ptr, std::ptr::null_mut())
        }
        _ => (hipMemoryTypeDevice, std::ptr::null_mut(), pointer.ptr),
    };
    let (srcMemoryType, source_on_host, srcDevice) = side(it.srcArray, it.srcPtr, hipMemcpyHostToDevice);
    let (dstMemoryType, dstHost, dstDevice) = side(it.dstArray, it.dstPtr, hipMemcpyDeviceToHost);
    HIP_MEMCPY3D {
        srcXInBytes: it.srcPos.x * unit(it.srcArray), srcY: it.srcPos.y, srcZ: it.srcPos.z, srcLOD: 0,
        srcMemoryType, srcHost: source_on_host, srcDevice, srcArray: it.srcArray,
        srcPitch: it.srcPtr.pitch, srcHeight: it.srcPtr.ysize,
        dstXInBytes: it.dstPos.x * unit(it.dstArray), dstY: it.dstPos.y, dstZ: it.dstPos.z, dstLOD: 0,
        dstMemoryType, dstHost, dstDevice, dstArray: it.dstArray,
        dstPitch: it.dstPtr.pitch, dstHeight: it.dstPtr.ysize,
        WidthInBytes: it.extent.width * unit(it.srcArray).max(unit(it.dstArray)),
        Height: it.extent.height, Depth: it.extent.depth,
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvGraphMemcpyNodeGetParams(node: NodeId, params: Out<HIP_MEMCPY3D>) -> Status {
    nodes::get(node, &params, |operation| params_of(operation).map(in_drivers_style))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvGraphMemcpyNodeSetParams(node: NodeId, params: In<HIP_MEMCPY3D>) -> Status {
    nodes::set(node, || driver_copy(params.get()?))
}

pub fn fill(it: &hipMemsetParams) -> Result<Operation> {
    valid([1, 2, 4].contains(&it.elementSize) && it.width > 0 && it.height > 0)?;
    let element = &it.value.to_le_bytes()[..it.elementSize as usize];
    let pitch = if it.height == 1 { it.width.saturating_mul(element.len()) } else { it.pitch };
    let fill = fills::rows(it.dst.addr(), pitch, element, it.width, it.height)?;
    Ok(Operation::Fill(FillNode { fill, params: Plain(*it) }))
}

node_functions! {
    hipGraphAddMemsetNode hipGraphMemsetNodeSetParams hipGraphExecMemsetNodeSetParams(params: In<hipMemsetParams>)
        => fill(params.get()?)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphMemsetNodeGetParams(node: NodeId, params: Out<hipMemsetParams>) -> Status {
    nodes::get(node, &params, |it| if let Operation::Fill(node) = it { Some(node.params.0) } else { None })
}

/// These take a context too. It is only checked, since addresses say where memory lies.
macro_rules! with_context {
    ($($add:ident $update:ident: $operation:ident($params:ty);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $add(
            node: Out<NodeId>, graph: usize, after: In<NodeId>, count: usize, params: In<$params>, context: hipCtx_t,
        ) -> Status {
            Placement(node, graph, after, count).add(|| check_context(context).and($operation(params.get()?)))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $update(
            instance: hipGraphExec_t, node: NodeId, params: In<$params>, context: hipCtx_t,
        ) -> Status {
            nodes::update(instance, node, || check_context(context).and($operation(params.get()?)))
        }
    )*};
}

fn check_context(context: hipCtx_t) -> Result<()> {
    contexts::find(context).map(drop).or(Err(Error::InvalidValue))
}

with_context! {
    hipDrvGraphAddMemcpyNode hipDrvGraphExecMemcpyNodeSetParams: driver_copy(HIP_MEMCPY3D);
    hipDrvGraphAddMemsetNode hipDrvGraphExecMemsetNodeSetParams: fill(hipMemsetParams);
}
