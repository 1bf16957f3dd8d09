//! A graph's nodes in an order that respects its edges. Among nodes that are ready the oldest goes first, so a
//! captured graph keeps the order of its calls, and two graphs that were built alike pair up node by node.

use std::collections::BTreeSet;
use std::sync::Arc;

use hip_abi as abi;
use rustc_hash::FxHashMap;

use super::{Graph, NodeId, Operation, UserObject, stream_assignment};
use crate::error::{Result, valid};

pub struct Schedule {
    entries: Vec<Entry>,
    pub stream_count: usize,
    positions: FxHashMap<NodeId, usize>,
    user_objects: Vec<Arc<UserObject>>,
}

pub struct Entry {
    id: NodeId,
    /// Positions, sorted.
    pub dependencies: Vec<usize>,
    /// Which auxiliary stream takes it, when branches run side by side.
    pub stream: usize,
    pub is_awaited_across_streams: bool,
    pub operation: Operation,
    pub child: Option<Schedule>,
    pub is_enabled: bool,
}

/// Why one graph cannot update another.
pub struct Mismatch {
    pub result: abi::hipGraphExecUpdateResult,
    /// Of the new graph.
    pub node: Option<NodeId>,
}

impl Schedule {
    /// Fails on a cycle.
    pub fn new(graph: &Graph) -> Result<Self> {
        let structure = graph.lock();
        let user_objects = structure.user_objects.objects().collect();
        let mut schedule = Self { entries: Vec::new(), stream_count: 0, positions: FxHashMap::default(), user_objects };
        let mut awaited: FxHashMap<_, _> =
            structure.nodes.iter().map(|(&id, it)| (id, it.dependencies.len())).collect();
        let mut ready: BTreeSet<_> = awaited.iter().filter(|(_, count)| **count == 0).map(|(&id, _)| id).collect();
        while let Some(id) = ready.pop_first() {
            let node = &structure.nodes[&id];
            let mut dependencies: Vec<_> = node.dependencies.iter().map(|id| schedule.positions[id]).collect();
            dependencies.sort_unstable();
            let child = if let Operation::Child(child) = &node.operation { Some(Self::new(child)?) } else { None };
            schedule.positions.insert(id, schedule.entries.len());
            schedule.entries.push(Entry {
                id,
                dependencies,
                stream: 0,
                is_awaited_across_streams: false,
                operation: node.operation.clone(),
                child,
                is_enabled: true,
            });
            for &dependent in &node.dependents {
                if *awaited.entry(dependent).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(dependent);
                }
            }
        }
        valid(schedule.entries.len() == structure.nodes.len())?;
        schedule.assign_streams();
        Ok(schedule)
    }

    fn assign_streams(&mut self) {
        let streams =
            stream_assignment::assign(&self.entries.iter().map(|it| it.dependencies.as_slice()).collect::<Vec<_>>());
        self.stream_count = streams.iter().max().map_or(0, |last| last + 1);
        for (position, &stream) in streams.iter().enumerate() {
            let (earlier, later) = self.entries.split_at_mut(position);
            later[0].stream = stream;
            later[0].dependencies.iter().for_each(|&it| earlier[it].is_awaited_across_streams |= streams[it] != stream);
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn may_wait(&self) -> bool {
        let may_wait = |entry: &Entry| entry.child.as_ref().map_or_else(|| entry.operation.may_wait(), Self::may_wait);
        self.entries.iter().any(|entry| entry.is_enabled && may_wait(entry))
    }

    /// Also finds a node of a child graph.
    pub fn entry(&mut self, id: NodeId) -> Option<&mut Entry> {
        match self.positions.get(&id) {
            Some(&position) => self.entries.get_mut(position),
            None => self.entries.iter_mut().find_map(|entry| entry.child.as_mut()?.entry(id)),
        }
    }

    /// Visits the enabled operations in order, with those of child graphs in their place.
    pub fn try_for_each(&self, visit: &mut impl FnMut(&Operation) -> Result<()>) -> Result<()> {
        self.entries.iter().filter(|entry| entry.is_enabled).try_for_each(|entry| match &entry.child {
            Some(child) => child.try_for_each(visit),
            None => visit(&entry.operation),
        })
    }

    pub fn user_objects(&self) -> Vec<Arc<UserObject>> {
        let children = self.entries.iter().filter_map(|entry| entry.child.as_ref());
        children.flat_map(Self::user_objects).chain(self.user_objects.iter().cloned()).collect()
    }

    /// Takes the operations of a graph of the same shape, or changes nothing. Nodes keep their names.
    pub fn update(&mut self, new: Self) -> std::result::Result<(), Mismatch> {
        self.check_update(&new)?;
        self.take_operations(new);
        Ok(())
    }

    fn check_update(&self, new: &Self) -> std::result::Result<(), Mismatch> {
        let result = abi::hipGraphExecUpdateErrorTopologyChanged;
        if self.entries.len() != new.entries.len() {
            return Err(Mismatch { result, node: None });
        }
        self.entries.iter().zip(&new.entries).try_for_each(|(old, new)| {
            let node = Some(new.id);
            if old.dependencies != new.dependencies {
                return Err(Mismatch { result, node });
            }
            old.operation.check_update(&new.operation).map_err(|result| Mismatch { result, node })?;
            old.child.as_ref().zip(new.child.as_ref()).map_or(Ok(()), |(old, new)| old.check_update(new))
        })
    }

    fn take_operations(&mut self, new: Self) {
        self.user_objects = new.user_objects;
        for (old, new) in self.entries.iter_mut().zip(new.entries) {
            old.operation = new.operation;
            if let (Some(old), Some(new)) = (&mut old.child, new.child) {
                old.take_operations(new);
            }
        }
    }
}
