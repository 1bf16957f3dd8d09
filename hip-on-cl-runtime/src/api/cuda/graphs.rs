//! Edges, capture and instances. An edge's data can only loosen the order, so it is ignored, and reads back as zeros.

use std::cell::RefCell;

use super::prelude::*;

pub use cudaStreamUpdateCaptureDependencies as cuStreamUpdateCaptureDependencies_v2;
pub use {cudaGraphAddDependencies as cuGraphAddDependencies_v2, cudaGraphGetEdges as cuGraphGetEdges_v2};
pub use {cudaGraphExecUpdate as cuGraphExecUpdate_v2, cudaGraphInstantiate as cuGraphInstantiateWithFlags};
pub use {
    cudaGraphInstantiateWithParams as cuGraphInstantiateWithParams,
    cudaStreamGetCaptureInfo as cuStreamGetCaptureInfo_v3,
};
pub use {
    cudaGraphNodeGetDependencies as cuGraphNodeGetDependencies_v2,
    cudaGraphRemoveDependencies as cuGraphRemoveDependencies_v2,
};
pub use {
    cudaGraphNodeGetDependentNodes as cuGraphNodeGetDependentNodes_v2,
    cudaStreamBeginCaptureToGraph as cuStreamBeginCaptureToGraph,
};

pub(super) type Nodes = *mut hipGraphNode_t;
pub(super) type Edges = Out<cudaGraphEdgeData>;

pub fn cudaGraphAddDependencies(graph: hipGraph_t, from: Nodes, to: Nodes, _: Edges, count: usize) -> Result<()> {
    hip!(hipGraphAddDependencies(graph, from, to, count))
}

pub fn cudaGraphRemoveDependencies(graph: hipGraph_t, from: Nodes, to: Nodes, _: Edges, count: usize) -> Result<()> {
    hip!(hipGraphRemoveDependencies(graph, from, to, count))
}

/// Describes the edges that `list` has just listed.
fn describe(edges: &Edges, nodes: Nodes, count: &Out<usize>, list: impl FnOnce() -> Result<()>) -> Result<()> {
    valid(edges.is_null() || !nodes.is_null())?;
    list()?;
    let described = if edges.is_null() { 0 } else { count.read()? };
    (0..described).try_for_each(|index| edges.write_at(index, Default::default()))
}

pub fn cudaGraphGetEdges(graph: hipGraph_t, from: Nodes, to: Nodes, edges: Edges, count: Out<usize>) -> Result<()> {
    describe(&edges, from, &count, || hip!(hipGraphGetEdges(graph, from, to, count.as_ptr())))
}

pub fn cudaGraphNodeGetDependencies(node: hipGraphNode_t, nodes: Nodes, edges: Edges, count: Out<usize>) -> Result<()> {
    describe(&edges, nodes, &count, || hip!(hipGraphNodeGetDependencies(node, nodes, count.as_ptr())))
}

pub fn cudaGraphNodeGetDependentNodes(
    node: hipGraphNode_t,
    nodes: Nodes,
    edges: Edges,
    count: Out<usize>,
) -> Result<()> {
    describe(&edges, nodes, &count, || hip!(hipGraphNodeGetDependentNodes(node, nodes, count.as_ptr())))
}

#[rustfmt::skip]
pub fn cudaStreamBeginCaptureToGraph(
    stream: hipStream_t, graph: hipGraph_t, after: Nodes, _: Edges, count: usize, mode: hipStreamCaptureMode,
) -> Result<()> {
    hip!(hipStreamBeginCaptureToGraph(stream, graph, after, null_mut(), count, mode))
}

#[rustfmt::skip]
pub fn cudaStreamUpdateCaptureDependencies(
    stream: hipStream_t, nodes: Nodes, _: Edges, count: usize, flags: u32,
) -> Result<()> {
    hip!(hipStreamUpdateCaptureDependencies(stream, nodes, count, flags))
}

#[rustfmt::skip]
pub fn cudaStreamGetCaptureInfo(
    stream: hipStream_t, status: Out<hipStreamCaptureStatus>, id: Out<u64>, graph: Out<hipGraph_t>,
    nodes: Out<*const hipGraphNode_t>, edges: Out<*const cudaGraphEdgeData>, count: Out<usize>,
) -> Result<()> {
    // CUDA promises the lists until the next call.
    thread_local!(static EDGES: RefCell<Vec<cudaGraphEdgeData>> = RefCell::default());
    let mut length = 0;
    hip!(hipStreamGetCaptureInfo_v2(stream, status.as_ptr(), id.as_ptr(), graph.as_ptr(), nodes.as_ptr(), &mut length))?;
    count.write_optional(length);
    if !edges.is_null() {
        EDGES.set(vec![Default::default(); length]);
        edges.write(EDGES.with_borrow(|edges| edges.as_ptr()))?;
    }
    Ok(())
}

/// A kernel cannot launch a graph.
pub fn cudaGraphInstantiate(instance: Out<hipGraphExec_t>, graph: hipGraph_t, flags: u64) -> Result<()> {
    ensure(flags & u64::from(cudaGraphInstantiateFlagDeviceLaunch) == 0, Error::NotSupported)?;
    hip!(hipGraphInstantiateWithFlags(instance.as_ptr(), graph, flags))
}

/// Both APIs lay the struct out alike. An instance keeps nothing on the device, so there is nothing to upload.
pub fn cudaGraphInstantiateWithParams(
    instance: Out<hipGraphExec_t>,
    graph: hipGraph_t,
    params: Out<cudaGraphInstantiateParams>,
) -> Result<()> {
    let given = params.read()?;
    let result = cudaGraphInstantiate(instance, graph, given.flags & !u64::from(cudaGraphInstantiateFlagUpload));
    let result_out = if result.is_ok() { cudaGraphInstantiateSuccess } else { cudaGraphInstantiateError };
    params.write(cudaGraphInstantiateParams { errNode_out: null_mut(), result_out, ..given }).and(result)
}

pub fn cudaGraphExecUpdate(
    instance: hipGraphExec_t,
    graph: hipGraph_t,
    answer: Out<cudaGraphExecUpdateResultInfo>,
) -> Result<()> {
    answer.check()?;
    let (mut culprit, mut result) = (null_mut(), hipGraphExecUpdateError);
    let outcome = hip!(hipGraphExecUpdate(instance, graph, &mut culprit, &mut result));
    answer.write(cudaGraphExecUpdateResultInfo { result, errorNode: culprit.cast(), errorFromNode: null_mut() })?;
    outcome
}
