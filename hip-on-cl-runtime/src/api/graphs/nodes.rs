//! What all types of node share: each can be added, read, set in its graph, and set in an instance.

use hip_abi::*;

use super::{copy_nodes, instances, kernel_nodes, memory_nodes, other_nodes};
use crate::api::{In, Out, entry};
use crate::error::{Error, Result, Status};
use crate::graph::{Graph, NodeId, Operation};

/// The first four arguments of every function that adds a node.
pub struct Placement(pub Out<NodeId>, pub usize, pub In<NodeId>, pub usize);

impl Placement {
    pub fn add(self, operation: impl FnOnce() -> Result<Operation>) -> Status {
        let Self(node, graph, dependencies, count) = self;
        entry(|| {
            node.check()?;
            let (graph, dependencies, operation) = (Graph::find(graph)?, dependencies.slice(count)?, operation()?);
            node.write(graph.lock().add(operation, dependencies)?)
        })
    }
}

/// `select` gives `None` for a node of another type.
pub fn get<T>(node: NodeId, answer: &Out<T>, select: impl FnOnce(&Operation) -> Option<T>) -> Status {
    entry(|| answer.write(select(&Graph::of_node(node)?.lock().node(node)?.operation).ok_or(Error::InvalidValue)?))
}

pub fn set(node: NodeId, operation: impl FnOnce() -> Result<Operation>) -> Status {
    entry(|| {
        let (graph, operation) = (Graph::of_node(node)?, operation()?);
        graph.lock().replace(node, operation)
    })
}

pub fn update(instance: hipGraphExec_t, node: NodeId, operation: impl FnOnce() -> Result<Operation>) -> Status {
    entry(|| instances::find(instance)?.replace(node, operation()?))
}

/// Defines the three functions that take the same description of a node.
macro_rules! node_functions {
    ($add:ident $set:ident $update:ident($($argument:ident: $type:ty),*) => $operation:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn $add(
            node: Out<NodeId>, graph: usize, after: In<NodeId>, count: usize, $($argument: $type),*
        ) -> Status {
            nodes::Placement(node, graph, after, count).add(|| $operation)
        }

        #[unsafe(no_mangle)]
        extern "C" fn $set(node: NodeId, $($argument: $type),*) -> Status {
            nodes::set(node, || $operation)
        }

        #[unsafe(no_mangle)]
        extern "C" fn $update(instance: hipGraphExec_t, node: NodeId, $($argument: $type),*) -> Status {
            nodes::update(instance, node, || $operation)
        }
    };
}
pub(super) use node_functions;

/// For the nodes that can be set, which memory nodes cannot.
fn described(params: &In<hipGraphNodeParams>) -> Result<Operation> {
    let params = params.get()?;
    let of = &params.__bindgen_anon_1;
    // SAFETY: the struct is the program's, and its type says which member is filled in.
    unsafe {
        match params.type_ {
            hipGraphNodeTypeEmpty => Ok(Operation::Empty),
            hipGraphNodeTypeKernel => kernel_nodes::kernel(&of.kernel),
            hipGraphNodeTypeMemcpy => copy_nodes::copy(&of.memcpy.copyParams),
            hipGraphNodeTypeMemset => copy_nodes::fill(&of.memset),
            hipGraphNodeTypeHost => other_nodes::host(&of.host),
            hipGraphNodeTypeGraph => other_nodes::child(of.graph.graph.addr()),
            hipGraphNodeTypeWaitEvent => other_nodes::event(of.eventWait.event).map(Operation::Wait),
            hipGraphNodeTypeEventRecord => other_nodes::event(of.eventRecord.event).map(Operation::Record),
            hipGraphNodeTypeExtSemaphoreSignal | hipGraphNodeTypeExtSemaphoreWait => Err(Error::NotSupported),
            _ => Err(Error::InvalidValue),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddNode(
    node: Out<NodeId>,
    graph: usize,
    after: In<NodeId>,
    count: usize,
    params: Option<&mut hipGraphNodeParams>,
) -> Status {
    Placement(node, graph, after, count).add(|| {
        let params = params.ok_or(Error::InvalidValue)?;
        // SAFETY: the struct is the program's, and its type says which member is filled in.
        unsafe {
            match params.type_ {
                hipGraphNodeTypeMemAlloc => memory_nodes::allocate(&mut params.__bindgen_anon_1.alloc),
                hipGraphNodeTypeMemFree => memory_nodes::free(params.__bindgen_anon_1.free.dptr.addr()),
                _ => described(&In::from_raw(params)),
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeSetParams(node: NodeId, params: In<hipGraphNodeParams>) -> Status {
    set(node, || described(&params))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecNodeSetParams(exec: hipGraphExec_t, node: NodeId, params: In<hipGraphNodeParams>) -> Status {
    update(exec, node, || described(&params))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetType(node: NodeId, node_type: Out<hipGraphNodeType>) -> Status {
    get(node, &node_type, |operation| Some(operation.node_type()))
}
