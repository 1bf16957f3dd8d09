//! An executable graph. All was checked when its nodes were made, so a launch only hands their commands to the stream.

use std::sync::Arc;

use hip_abi as abi;
use parking_lot::Mutex;

use super::fusion::Fusions;
use super::memory::Effects;
use super::schedule::{Entry, Schedule};
use super::{Graph, Mismatch, NodeId, Operation, replay};
use crate::error::{Error, Result, ensure, valid};
use crate::stream::Stream;
use crate::submit::{self, Command, capture};

pub struct Instance {
    pub flags: u64,
    state: Mutex<State>,
}

struct State {
    schedule: Schedule,
    effects: Effects,
    fusions: Fusions,
    /// Where the latest launch went.
    stream: Option<Arc<Stream>>,
}

impl Instance {
    pub fn new(graph: &Graph, flags: u64) -> Result<Arc<Self>> {
        let schedule = Schedule::new(graph)?;
        let state = State { effects: Effects::of(&schedule)?, schedule, fusions: Fusions::default(), stream: None };
        let instance = Arc::new(Self { flags, state: Mutex::new(state) });
        let mut structure = graph.lock();
        // Two instances would use the same memory at the same time.
        ensure(structure.instance.strong_count() == 0 || !structure.manages_memory(), Error::NotSupported)?;
        structure.instance = Arc::downgrade(&instance);
        Ok(instance)
    }

    /// Follows the stream's earlier work, and this instance's earlier launches.
    pub fn launch(&self, stream: &Arc<Stream>) -> Result<()> {
        let mut state = self.state.lock();
        if capture::status(stream).is_some() {
            return replay::into_capture(&state.schedule, stream);
        }
        state.effects.begin(self.flags & u64::from(abi::hipGraphInstantiateFlagAutoFreeOnLaunch) != 0)?;
        if let Some(earlier) = state.stream.replace(stream.clone()).filter(|earlier| earlier.id != stream.id) {
            stream.wait_for_stream(&earlier)?;
        }
        let State { schedule, fusions, effects, .. } = &mut *state;
        replay::run(schedule, fusions.for_replay(schedule, stream), stream)?;
        effects.end(stream)
    }

    pub fn update(&self, graph: &Graph) -> Result<std::result::Result<(), Mismatch>> {
        let schedule = Schedule::new(graph)?;
        let effects = Effects::of(&schedule)?;
        let mut state = self.state.lock();
        state.protect_launches()?;
        state.forget_fusions();
        Ok(state.schedule.update(schedule).map(|()| state.effects = effects))
    }

    /// Gives a node another operation of the same type.
    pub fn replace(&self, node: NodeId, operation: Operation) -> Result<()> {
        let child = if let Operation::Child(child) = &operation { Some(Schedule::new(child)?) } else { None };
        if child.is_some() {
            self.state.lock().protect_launches()?;
        }
        self.with_entry(node, |entry| {
            valid(entry.operation.check_update(&operation).is_ok())?;
            if let (Some(old), Some(new)) = (&mut entry.child, child) {
                valid(old.update(new).is_ok())?;
            }
            entry.operation.replace(operation)
        })
    }

    /// Reads or changes whether a node runs.
    pub fn with_switch<T>(&self, node: NodeId, access: impl FnOnce(&mut bool) -> T) -> Result<T> {
        self.with_entry(node, |entry| valid(entry.operation.can_be_disabled()).map(|()| access(&mut entry.is_enabled)))
    }

    fn with_entry<T>(&self, node: NodeId, access: impl FnOnce(&mut Entry) -> Result<T>) -> Result<T> {
        Graph::of_node(node)?;
        let mut state = self.state.lock();
        state.forget_fusions();
        access(state.schedule.entry(node).ok_or(Error::InvalidValue)?)
    }
}

impl State {
    fn forget_fusions(&mut self) {
        self.stream.iter().for_each(|stream| self.fusions.clear(stream));
    }

    /// Leaves with the launches in flight what they use and the schedule may be the last to hold.
    fn protect_launches(&self) -> Result<()> {
        let Some(stream) = &self.stream else { return Ok(()) };
        let mut used = Vec::new();
        self.schedule.try_for_each(&mut |operation| {
            used.extend(operation.manages_memory().then(|| operation.clone()));
            Ok(())
        })?;
        let user_objects = self.schedule.user_objects();
        if (used.is_empty() && user_objects.is_empty()) || stream.is_done()? {
            return Ok(());
        }
        submit::dispatch(stream, Command::Host(Arc::new(move |_| _ = (&used, &user_objects))))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.forget_fusions();
        // It fails only on a device that runs nothing any more.
        let _ = self.protect_launches();
    }
}
