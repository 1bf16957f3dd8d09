//! Creating, cloning and inspecting graphs, and their edges.

use std::ffi::c_char;
use std::fs;

use crate::api::{In, Out, entry};
use crate::error::{Error, Result, Status, valid};
use crate::graph::{Graph, NodeId};

#[unsafe(no_mangle)]
extern "C" fn hipGraphCreate(graph: Out<usize>, flags: u32) -> Status {
    entry(|| valid(flags == 0).and(graph.check()).and_then(|()| graph.write(Graph::new().give_to_program())))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDestroy(graph: usize) -> Status {
    entry(|| Graph::find(graph)?.take_from_program())
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphClone(clone: Out<usize>, original: usize) -> Status {
    entry(|| clone.check().and_then(|()| clone.write(Graph::find(original)?.duplicate()?.give_to_program())))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeFindInClone(cloned: Out<NodeId>, original: NodeId, clone: usize) -> Status {
    entry(|| {
        let clone = Graph::find(clone)?;
        let found = clone.lock().nodes.iter().find(|(_, node)| node.original == Some(original)).map(|(&id, _)| id);
        cloned.write(found.ok_or(Error::InvalidValue)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDestroyNode(node: NodeId) -> Status {
    entry(|| Graph::of_node(node)?.lock().remove(node))
}

fn edges(from: &In<NodeId>, to: &In<NodeId>, count: usize) -> Result<Vec<(NodeId, NodeId)>> {
    let pairs = from.slice(count)?.iter().zip(to.slice(count)?);
    pairs.map(|(&from, &to)| Graph::of_node(from).map(|_| (from, to))).collect()
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddDependencies(graph: usize, from: In<NodeId>, to: In<NodeId>, count: usize) -> Status {
    entry(|| edges(&from, &to, count).and_then(|edges| Graph::find(graph)?.lock().connect(&edges)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphRemoveDependencies(graph: usize, from: In<NodeId>, to: In<NodeId>, count: usize) -> Status {
    entry(|| edges(&from, &to, count).and_then(|edges| Graph::find(graph)?.lock().disconnect(&edges)))
}

/// Answers with `columns` of one length. With no lists to fill it only counts. Spare entries become null.
fn answer<const N: usize>(columns: [(&Out<NodeId>, Vec<NodeId>); N], count: &Out<usize>) -> Result<()> {
    let length = columns[0].1.len();
    if columns.iter().all(|(list, _)| list.is_null()) {
        return count.write(length);
    }
    let capacity = count.read()?;
    for (list, nodes) in columns {
        list.check()?;
        (0..capacity).try_for_each(|index| list.write_at(index, nodes.get(index).copied().unwrap_or(0)))?;
    }
    count.write(length.min(capacity))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetNodes(graph: usize, list: Out<NodeId>, count: Out<usize>) -> Status {
    entry(|| answer([(&list, Graph::find(graph)?.lock().nodes.keys().copied().collect())], &count))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetRootNodes(graph: usize, list: Out<NodeId>, count: Out<usize>) -> Status {
    entry(|| {
        let graph = Graph::find(graph)?;
        let roots = graph.lock().nodes.iter().filter(|(_, it)| it.dependencies.is_empty()).map(|(&id, _)| id).collect();
        answer([(&list, roots)], &count)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetEdges(graph: usize, from: Out<NodeId>, to: Out<NodeId>, count: Out<usize>) -> Status {
    entry(|| {
        let (tails, heads) = Graph::find(graph)?.lock().edges().unzip();
        answer([(&from, tails), (&to, heads)], &count)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetDependencies(node: NodeId, list: Out<NodeId>, count: Out<usize>) -> Status {
    entry(|| answer([(&list, Graph::of_node(node)?.lock().node(node)?.dependencies.clone())], &count))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetDependentNodes(node: NodeId, list: Out<NodeId>, count: Out<usize>) -> Status {
    entry(|| answer([(&list, Graph::of_node(node)?.lock().node(node)?.dependents.clone())], &count))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDebugDotPrint(graph: usize, path: In<c_char>, flags: u32) -> Status {
    entry(|| {
        let (graph, path, mut text) = (Graph::find(graph)?, path.path()?, Vec::new());
        graph.write_dot(flags, &mut text).and_then(|()| fs::write(path, text)).or(Err(Error::OperatingSystem))
    })
}
