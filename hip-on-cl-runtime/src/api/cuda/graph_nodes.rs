//! The descriptions of graph nodes, of which HIP lays several out otherwise.

use std::mem::transmute;

use super::graphs::{Edges, Nodes};
use super::prelude::*;
use super::streams::is_cache_hint;
use crate::api::functions;
use crate::api::graphs::runtime_form;

pub use cudaGraphKernelNodeGetAttribute as cuGraphKernelNodeGetAttribute;
pub use cudaGraphKernelNodeSetAttribute as cuGraphKernelNodeSetAttribute;
pub use {
    cudaGraphKernelNodeCopyAttributes as cuGraphKernelNodeCopyAttributes, cudaGraphNodeGetType as cuGraphNodeGetType,
};

pub fn cudaGraphNodeGetType(node: hipGraphNode_t, answer: Out<CUgraphNodeType>) -> Result<()> {
    let mut kind = 0;
    hip!(hipGraphNodeGetType(node, &mut kind))?;
    answer.write(if kind == hipGraphNodeTypeBatchMemOp { CU_GRAPH_NODE_TYPE_BATCH_MEM_OP } else { kind })
}

pub fn cudaGraphKernelNodeCopyAttributes(to: hipGraphNode_t, from: hipGraphNode_t) -> Result<()> {
    hip!(hipGraphKernelNodeCopyAttributes(from, to))
}

pub fn cudaGraphKernelNodeGetAttribute(
    node: hipGraphNode_t,
    which: u32,
    value: Out<hipKernelNodeAttrValue>,
) -> Result<()> {
    if is_cache_hint(which) || which == cudaLaunchAttributeClusterDimension {
        return check_kernel_node(node).and_then(|()| value.write(Default::default()));
    }
    hip!(hipGraphKernelNodeGetAttribute(node, which, value.as_ptr()))
}

pub fn cudaGraphKernelNodeSetAttribute(
    node: hipGraphNode_t,
    which: u32,
    value: In<hipKernelNodeAttrValue>,
) -> Result<()> {
    let value = value.get()?;
    match which {
        _ if is_cache_hint(which) => check_kernel_node(node),
        cudaLaunchAttributeClusterDimension | cudaLaunchAttributeDeviceUpdatableKernelNode => Err(Error::NotSupported),
        _ => hip!(hipGraphKernelNodeSetAttribute(node, which, value)),
    }
}

fn check_kernel_node(node: hipGraphNode_t) -> Result<()> {
    hip!(hipGraphKernelNodeGetAttribute(node, hipLaunchAttributePriority, &mut Default::default()))
}

/// For the versions of a struct that have the same members as HIP's, in another order.
macro_rules! reordered {
    ($twin:ident $members:tt: $($type:ident)*) => {$(reordered!(@one $twin $members $type);)*};
    (@one $twin:ident {$($member:ident)*} $type:ident) => {
        impl ToHip for $type {
            type Twin = $twin;

            fn to_hip(&self) -> Result<$twin> {
                Ok(with_members!($twin from self; $($member)*))
            }
        }

        impl FromHip<$twin> for $type {
            fn from_hip(it: &$twin) -> Result<Self> {
                Ok(with_members!(Self from it; $($member)*))
            }
        }
    };
}

reordered! {
    hipKernelNodeParams { func gridDim blockDim sharedMemBytes kernelParams extra }:
        cudaKernelNodeParams cudaKernelNodeParamsV2
}
reordered! {
    hipMemsetParams { dst pitch value elementSize width height }:
        cudaMemsetParams cudaMemsetParamsV2 CUDA_MEMSET_NODE_PARAMS CUDA_MEMSET_NODE_PARAMS_v2
}

macro_rules! driver_kernel_nodes {
    ($($type:ident)*) => {$(
        impl ToHip for $type {
            type Twin = hipKernelNodeParams;

            fn to_hip(&self) -> Result<Self::Twin> {
                Ok(with_members!(hipKernelNodeParams from self; sharedMemBytes kernelParams extra;
                    func: if self.func.is_null() { self.kern.cast() } else { self.func.cast() },
                    gridDim: dim3 { x: self.gridDimX, y: self.gridDimY, z: self.gridDimZ },
                    blockDim: dim3 { x: self.blockDimX, y: self.blockDimY, z: self.blockDimZ }))
            }
        }
    )*};
}

driver_kernel_nodes!(CUDA_KERNEL_NODE_PARAMS_v2 CUDA_KERNEL_NODE_PARAMS_v3);

impl FromHip<hipKernelNodeParams> for CUDA_KERNEL_NODE_PARAMS_v2 {
    fn from_hip(it: &hipKernelNodeParams) -> Result<Self> {
        let function = functions::handle(&functions::by_stub(it.func.addr())?);
        Ok(with_members!(Self from it; sharedMemBytes kernelParams extra;
            func: function.cast(), kern: function.cast(),
            gridDimX: it.gridDim.x, gridDimY: it.gridDim.y, gridDimZ: it.gridDim.z,
            blockDimX: it.blockDim.x, blockDimY: it.blockDim.y, blockDimZ: it.blockDim.z))
    }
}

/// Both APIs lay out the description of a node of any type as HIP does, and number the types so up to `MemFree`.
/// `$copy` converts the one member in which they differ from each other.
macro_rules! any_nodes {
    ($($type:ident: $copy:expr;)*) => {$(
        impl ToHip for $type {
            type Twin = hipGraphNodeParams;

            fn to_hip(&self) -> Result<Self::Twin> {
                ensure(self.type_ <= hipGraphNodeTypeMemFree, Error::NotSupported)?;
                // SAFETY: both structs are plain data, and the type says which member the program has filled in.
                unsafe {
                    let mut twin = transmute::<Self, Self::Twin>(*self);
                    let (ours, theirs) = (&self.__bindgen_anon_1, &mut twin.__bindgen_anon_1);
                    match self.type_ {
                        hipGraphNodeTypeKernel => theirs.kernel = ours.kernel.to_hip()?,
                        hipGraphNodeTypeMemset => theirs.memset = ours.memset.to_hip()?,
                        hipGraphNodeTypeMemcpy => theirs.memcpy.copyParams = $copy(ours.memcpy.copyParams)?,
                        // A child graph is always cloned.
                        hipGraphNodeTypeGraph => ensure(ours.graph.ownership == 0, Error::NotSupported)?,
                        _ => {}
                    }
                    Ok(twin)
                }
            }
        }
    )*};
}

any_nodes! {
    cudaGraphNodeParams: |copy| Ok::<_, Error>(transmute::<cudaMemcpy3DParms, hipMemcpy3DParms>(copy));
    CUgraphNodeParams: |copy: CUDA_MEMCPY3D| runtime_form(&copy.to_hip()?);
}

/// Adding a node that allocates tells its address.
fn add<T>(node: Nodes, graph: hipGraph_t, after: Nodes, count: usize, params: &Out<T>) -> Result<()>
where
    T: ToHip<Twin = hipGraphNodeParams> + Copy,
{
    let mut twin = params.read()?.to_hip()?;
    hip!(hipGraphAddNode(node, graph, after, count, &mut twin))?;
    if twin.type_ == hipGraphNodeTypeMemAlloc { params.cast().write(twin) } else { Ok(()) }
}

#[rustfmt::skip]
pub fn cudaGraphAddNode(
    node: Nodes, graph: hipGraph_t, after: Nodes, _: Edges, count: usize, params: Out<cudaGraphNodeParams>,
) -> Result<()> {
    add(node, graph, after, count, &params)
}

#[rustfmt::skip]
pub fn cuGraphAddNode_v2(
    node: Nodes, graph: hipGraph_t, after: Nodes, _: Edges, count: usize, params: Out<CUgraphNodeParams>,
) -> Result<()> {
    add(node, graph, after, count, &params)
}

pub fn cuGraphAddNode(
    node: Nodes,
    graph: hipGraph_t,
    after: Nodes,
    count: usize,
    params: Out<CUgraphNodeParams>,
) -> Result<()> {
    add(node, graph, after, count, &params)
}
