//! A graph as the target of a stream [`capture`], and the nodes that only a graph can hold.

use hip_abi as abi;
use rustc_hash::FxHashSet;

use super::{Graph, NodeId, Operation, memory};
use crate::device::Device;
use crate::error::Result;
use crate::stream::Stream;
use crate::submit::Command;
use crate::submit::capture::{self, Cursor, Target};

impl Target for Graph {
    fn handle(&self) -> usize {
        Self::handle(self)
    }

    fn append_command(&self, cursor: &mut Cursor, command: Command, device: &'static Device) -> Result<()> {
        append(self, cursor, Operation::captured(command, device))
    }

    fn check_distinct_nodes(&self, nodes: &[NodeId]) -> Result<()> {
        self.lock().check_distinct_nodes(nodes)
    }

    fn with_ancestors(&self, nodes: &[NodeId]) -> FxHashSet<NodeId> {
        self.lock().with_ancestors(nodes)
    }
}

fn append(graph: &Graph, cursor: &mut Cursor, operation: Operation) -> Result<()> {
    let mut structure = graph.lock();
    let freed = if let Operation::Free(it) = &operation { structure.holds(it).then(|| it.clone()) } else { None };
    cursor.frontier = vec![structure.add(operation, &cursor.frontier)?];
    cursor.freed.extend(freed);
    Ok(())
}

/// Adds a node if the stream is being captured, and says whether it is.
pub fn record(stream: &Stream, operation: impl FnOnce() -> Result<Operation>) -> Result<bool> {
    let recorded = capture::extend(stream, |graph, cursor| {
        let operation = operation()?;
        append(&*Graph::find(graph?)?, cursor, operation)
    });
    recorded.map(|recorded| recorded.is_some())
}

/// Adds an allocation node if the stream is being captured, and gives its address.
pub fn record_allocation(stream: &Stream, device: &'static Device, bytes: usize) -> Result<Option<usize>> {
    capture::extend(stream, |graph, cursor| {
        let mut params = abi::hipMemAllocNodeParams { bytesize: bytes, ..<_>::default() };
        let operation = match cursor.freed.iter().rposition(|it| it.device == device && it.size == bytes) {
            Some(position) => memory::allocation_node(cursor.freed.swap_remove(position), &mut params),
            None => memory::allocate(device, &mut params)?,
        };
        append(&*Graph::find(graph?)?, cursor, operation).map(|()| params.dptr.addr())
    })
}
