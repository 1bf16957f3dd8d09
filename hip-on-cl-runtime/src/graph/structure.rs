//! A graph's nodes and edges.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::ShownArguments;
use super::user_object::References;
use super::weak_handles::{Registration, WeakHandles};
use super::{Instance, NodeId, Operation};
use crate::error::{Error, Result, ensure, valid};
use crate::memory::Allocation;

static GRAPHS: WeakHandles<Graph> = WeakHandles::new();
/// From a node to its graph.
static NODES: WeakHandles<Graph> = WeakHandles::new();

pub struct Graph {
    registration: Registration<Self>,
    /// The program's own reference. A child graph has none: it belongs to its node.
    program: Mutex<Option<Arc<Self>>>,
    /// Locked before that of a child.
    structure: Mutex<Structure>,
}

pub struct Structure {
    graph: Weak<Graph>,
    pub nodes: BTreeMap<NodeId, Node>,
    pub user_objects: References,
    /// By the id of an allocation: whether the latest node for it allocates or frees.
    is_allocated: FxHashMap<u64, bool>,
    /// The latest one.
    pub(super) instance: Weak<Instance>,
}

pub struct Node {
    _registration: Registration<Graph>,
    pub operation: Operation,
    pub dependencies: Vec<NodeId>,
    pub dependents: Vec<NodeId>,
    pub shown_arguments: ShownArguments,
    /// The node that this is a clone of.
    pub original: Option<NodeId>,
}

impl Graph {
    pub fn new() -> Arc<Self> {
        Arc::new_cyclic(|graph| Self {
            registration: GRAPHS.register(graph),
            program: Mutex::default(),
            structure: Mutex::new(Structure {
                graph: graph.clone(),
                nodes: BTreeMap::new(),
                user_objects: References::default(),
                is_allocated: FxHashMap::default(),
                instance: Weak::new(),
            }),
        })
    }

    pub fn find(handle: usize) -> Result<Arc<Self>> {
        GRAPHS.find(handle)
    }

    pub fn of_node(node: NodeId) -> Result<Arc<Self>> {
        NODES.find(node)
    }

    pub fn handle(&self) -> usize {
        self.registration.handle
    }

    /// Leaves it to the program to destroy, and gives its handle.
    pub fn give_to_program(self: &Arc<Self>) -> usize {
        *self.program.lock() = Some(self.clone());
        self.handle()
    }

    pub fn is_with_program(&self) -> bool {
        self.program.lock().is_some()
    }

    pub fn take_from_program(&self) -> Result<()> {
        valid(self.program.lock().take().is_some())
    }

    pub fn lock(&self) -> MutexGuard<'_, Structure> {
        self.structure.lock()
    }

    /// A deep copy. Memory nodes rule that out, since each stands for one address.
    pub fn duplicate(&self) -> Result<Arc<Self>> {
        let (original, clone) = (self.lock(), Self::new());
        ensure(!original.manages_memory(), Error::NotSupported)?;
        let mut structure = clone.lock();
        structure.user_objects = original.user_objects.clone();
        let mut clones = BTreeMap::new();
        for (&id, node) in &original.nodes {
            let operation = match &node.operation {
                Operation::Child(child) => Operation::Child(child.duplicate()?),
                operation => operation.clone(),
            };
            clones.insert(id, structure.add(operation, &[])?);
        }
        for (&id, node) in &original.nodes {
            let cloned = structure.node(clones[&id])?;
            cloned.original = Some(id);
            cloned.dependencies = node.dependencies.iter().map(|id| clones[id]).collect();
            cloned.dependents = node.dependents.iter().map(|id| clones[id]).collect();
        }
        drop(structure);
        Ok(clone)
    }
}

impl Structure {
    pub fn node(&mut self, id: NodeId) -> Result<&mut Node> {
        self.nodes.get_mut(&id).ok_or(Error::InvalidValue)
    }

    pub fn add(&mut self, operation: Operation, dependencies: &[NodeId]) -> Result<NodeId> {
        self.check_distinct_nodes(dependencies)?;
        match &operation {
            Operation::Allocate(allocation, _) => _ = self.is_allocated.insert(allocation.id, true),
            Operation::Free(allocation) => valid(self.is_allocated.insert(allocation.id, false) != Some(false))?,
            _ => {}
        }
        let registration = NODES.register(&self.graph);
        let id = registration.handle;
        for &dependency in dependencies {
            self.node(dependency)?.dependents.push(id);
        }
        let node = Node {
            _registration: registration,
            operation,
            dependencies: dependencies.to_vec(),
            dependents: Vec::new(),
            shown_arguments: ShownArguments::default(),
            original: None,
        };
        self.nodes.insert(id, node);
        Ok(id)
    }

    /// Gives a node another operation of the same type.
    pub fn replace(&mut self, id: NodeId, operation: Operation) -> Result<()> {
        self.node(id)?.operation.replace(operation)
    }

    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        ensure(!self.node(id)?.operation.manages_memory(), Error::NotSupported)?;
        let node = self.nodes.remove(&id).ok_or(Error::InvalidValue)?;
        node.dependencies.iter().for_each(|&from| self.unlink(from, id));
        node.dependents.iter().for_each(|&to| self.unlink(id, to));
        Ok(())
    }

    pub fn edges(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.nodes.iter().flat_map(|(&from, node)| node.dependents.iter().map(move |&to| (from, to)))
    }

    /// Adds all of the edges, or none. A cycle is found at instantiation.
    pub fn connect(&mut self, edges: &[(NodeId, NodeId)]) -> Result<()> {
        self.check_edges(edges, false)?;
        for &(from, to) in edges {
            self.node(from)?.dependents.push(to);
            self.node(to)?.dependencies.push(from);
        }
        Ok(())
    }

    /// Removes all of the edges, or none.
    pub fn disconnect(&mut self, edges: &[(NodeId, NodeId)]) -> Result<()> {
        self.check_edges(edges, true)?;
        edges.iter().for_each(|&(from, to)| self.unlink(from, to));
        Ok(())
    }

    pub(super) fn check_distinct_nodes(&self, ids: &[NodeId]) -> Result<()> {
        let mut seen = FxHashSet::default();
        valid(ids.iter().all(|id| self.nodes.contains_key(id) && seen.insert(id)))
    }

    /// These nodes, and all that they depend on.
    pub(super) fn with_ancestors(&self, ids: &[NodeId]) -> FxHashSet<NodeId> {
        let (mut found, mut pending) = (FxHashSet::default(), ids.to_vec());
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.nodes.get(&id).iter().flat_map(|node| &node.dependencies));
            }
        }
        found
    }

    pub(super) fn manages_memory(&self) -> bool {
        !self.is_allocated.is_empty()
    }

    /// Whether a node allocates it, and no later one frees it.
    pub(super) fn holds(&self, allocation: &Allocation) -> bool {
        self.is_allocated.get(&allocation.id) == Some(&true)
    }

    fn check_edges(&self, edges: &[(NodeId, NodeId)], should_exist: bool) -> Result<()> {
        let mut seen = FxHashSet::default();
        valid(
            edges.iter().all(|&(from, to)| {
                from != to && self.has_edge(from, to) == Some(should_exist) && seen.insert((from, to))
            }),
        )
    }

    /// `None` if a node is unknown. Searches the shorter list, as a fork or a join can have thousands of edges.
    fn has_edge(&self, from: NodeId, to: NodeId) -> Option<bool> {
        let (after, before) = (&self.nodes.get(&from)?.dependents, &self.nodes.get(&to)?.dependencies);
        Some(if after.len() < before.len() { after.contains(&to) } else { before.contains(&from) })
    }

    fn unlink(&mut self, from: NodeId, to: NodeId) {
        if let Some(node) = self.nodes.get_mut(&from) {
            remove_edge(&mut node.dependents, to);
        }
        if let Some(node) = self.nodes.get_mut(&to) {
            remove_edge(&mut node.dependencies, from);
        }
    }
}

/// Edges are mostly in the order of their nodes.
fn remove_edge(ends: &mut Vec<NodeId>, end: NodeId) {
    if let Some(position) = ends.binary_search(&end).ok().or_else(|| ends.iter().position(|&it| it == end)) {
        ends.remove(position);
    }
}
