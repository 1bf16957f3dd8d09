//! Empty, host, child, event and batch nodes.

use std::sync::Arc;

use hip_abi::handles::Plain;
use hip_abi::*;

use super::nodes::{self, Placement, node_functions};
use crate::api::{In, Out, events, stream_values, streams};
use crate::error::{Error, Result, Status, valid};
use crate::graph::{Graph, NodeId, Operation};
use crate::stream::Event;

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddEmptyNode(node: Out<NodeId>, graph: usize, after: In<NodeId>, count: usize) -> Status {
    Placement(node, graph, after, count).add(|| Ok(Operation::Empty))
}

pub fn host(params: &hipHostNodeParams) -> Result<Operation> {
    Ok(Operation::Host(streams::host_function(params.fn_, params.userData)?, Plain(*params)))
}

node_functions! {
    hipGraphAddHostNode hipGraphHostNodeSetParams hipGraphExecHostNodeSetParams(params: In<hipHostNodeParams>)
        => host(params.get()?)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphHostNodeGetParams(node: NodeId, params: Out<hipHostNodeParams>) -> Status {
    nodes::get(node, &params, |it| if let Operation::Host(_, params) = it { Some(params.0) } else { None })
}

pub fn child(graph: usize) -> Result<Operation> {
    Graph::find(graph)?.duplicate().map(Operation::Child)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddChildGraphNode(
    node: Out<NodeId>,
    graph: usize,
    after: In<NodeId>,
    count: usize,
    embedded: usize,
) -> Status {
    Placement(node, graph, after, count).add(|| child(embedded))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecChildGraphNodeSetParams(instance: hipGraphExec_t, node: NodeId, embedded: usize) -> Status {
    nodes::update(instance, node, || child(embedded))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphChildGraphNodeGetGraph(node: NodeId, embedded: Out<usize>) -> Status {
    nodes::get(node, &embedded, |it| if let Operation::Child(graph) = it { Some(graph.handle()) } else { None })
}

pub fn event(handle: hipEvent_t) -> Result<Arc<Event>> {
    events::find(handle).or(Err(Error::InvalidValue))
}

node_functions! {
    hipGraphAddEventRecordNode hipGraphEventRecordNodeSetEvent hipGraphExecEventRecordNodeSetEvent(handle: hipEvent_t)
        => event(handle).map(Operation::Record)
}

node_functions! {
    hipGraphAddEventWaitNode hipGraphEventWaitNodeSetEvent hipGraphExecEventWaitNodeSetEvent(handle: hipEvent_t)
        => event(handle).map(Operation::Wait)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphEventRecordNodeGetEvent(node: NodeId, handle: Out<hipEvent_t>) -> Status {
    nodes::get(node, &handle, |it| if let Operation::Record(event) = it { events::handle_of(event) } else { None })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphEventWaitNodeGetEvent(node: NodeId, handle: Out<hipEvent_t>) -> Status {
    nodes::get(node, &handle, |it| if let Operation::Wait(event) = it { events::handle_of(event) } else { None })
}

fn batch(params: &In<hipBatchMemOpNodeParams>) -> Result<Operation> {
    let params = params.get()?;
    // SAFETY: the program passed the array with its count.
    let list = unsafe { In::from_raw(params.paramArray) };
    let list = valid(params.flags == 0).and(list.slice(params.count as usize))?;
    Ok(Operation::Batch(stream_values::batch(list)?, list.iter().copied().map(Plain).collect()))
}

node_functions! {
    hipGraphAddBatchMemOpNode hipGraphBatchMemOpNodeSetParams hipGraphExecBatchMemOpNodeSetParams(
        params: In<hipBatchMemOpNodeParams>
    ) => batch(&params)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphBatchMemOpNodeGetParams(node: NodeId, params: Out<hipBatchMemOpNodeParams>) -> Status {
    nodes::get(node, &params, |operation| {
        let Operation::Batch(_, list) = operation else { return None };
        Some(hipBatchMemOpNodeParams { count: list.len() as u32, paramArray: list.as_ptr() as _, ..<_>::default() })
    })
}
