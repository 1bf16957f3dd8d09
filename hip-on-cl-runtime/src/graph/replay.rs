//! Hands a schedule's commands to streams. They all go to the launch's own, which is fastest, unless a node may wait
//! for something that a parallel branch does. Then each branch gets a stream.

use std::ops::Range;
use std::sync::Arc;

use hip_abi as abi;

use super::schedule::{Entry, Schedule};
use super::{KernelNode, NodeId, Operation, recording};
use crate::code::Fused;
use crate::error::{Error, Result, ensure};
use crate::stream::{Event, Stream};
use crate::submit::{self, Command, capture};

#[derive(Default)]
struct Replay {
    /// Not all branches are in their streams yet, so a wait here might never end.
    is_branching: bool,
    has_deferred_wait: bool,
}

/// Each of `rows` stands for the entries at its positions.
pub fn run(schedule: &Schedule, rows: &[(Range<usize>, Fused)], stream: &Arc<Stream>) -> Result<()> {
    let mut replay = Replay::default();
    replay.schedule(schedule, rows, stream)?;
    if replay.has_deferred_wait { submit::synchronize(stream) } else { Ok(()) }
}

/// Adds the schedule's nodes, with their edges, to the capture that `stream` is in.
pub fn into_capture(schedule: &Schedule, stream: &Stream) -> Result<()> {
    let start = capture::frontier(stream)?;
    let (mut ends, mut is_last) = (Vec::<Vec<NodeId>>::new(), vec![true; schedule.entries().len()]);
    let follow = |mut nodes: Vec<NodeId>| {
        nodes.sort_unstable();
        nodes.dedup();
        capture::change_frontier(stream, if nodes.is_empty() { &start } else { &nodes }, false)
    };
    for entry in schedule.entries() {
        ensure(!entry.operation.manages_memory(), Error::StreamCaptureUnsupported)?;
        entry.dependencies.iter().for_each(|&before| is_last[before] = false);
        follow(entry.dependencies.iter().flat_map(|&before| &ends[before]).copied().collect())?;
        match &entry.child {
            Some(child) => into_capture(child, stream)?,
            None if entry.is_enabled => _ = recording::record(stream, || Ok(entry.operation.clone()))?,
            None => {}
        }
        ends.push(capture::frontier(stream)?);
    }
    follow(ends.into_iter().zip(is_last).filter(|(_, is_last)| *is_last).flat_map(|(nodes, _)| nodes).collect())
}

impl Replay {
    fn schedule(&mut self, schedule: &Schedule, rows: &[(Range<usize>, Fused)], stream: &Arc<Stream>) -> Result<()> {
        if schedule.stream_count > 1 && schedule.may_wait() {
            return self.branches(schedule, stream);
        }
        let (entries, mut next) = (schedule.entries(), 0);
        for (positions, fused) in rows {
            entries[next..positions.start].iter().try_for_each(|entry| self.entry(entry, stream))?;
            submit::dispatch(stream, Command::Launch(fused.launch.clone()))?;
            next = positions.end;
        }
        entries[next..].iter().try_for_each(|entry| self.entry(entry, stream))
    }

    fn branches(&mut self, schedule: &Schedule, stream: &Arc<Stream>) -> Result<()> {
        self.is_branching = true;
        let (entries, streams) = (schedule.entries(), stream.auxiliaries(schedule.stream_count)?);
        let start = record(stream)?;
        streams.iter().try_for_each(|auxiliary| submit::dispatch(auxiliary, Command::Wait(start.clone())))?;
        let mut ends: Vec<Option<Arc<Event>>> = Vec::new();
        let enqueued = entries.iter().try_for_each(|entry| {
            let auxiliary = &streams[entry.stream];
            for &before in entry.dependencies.iter().filter(|&&before| entries[before].stream != entry.stream) {
                ends[before].iter().try_for_each(|end| submit::dispatch(auxiliary, Command::Wait(end.clone())))?;
            }
            self.entry(entry, auxiliary)?;
            ends.push(entry.is_awaited_across_streams.then(|| record(auxiliary)).transpose()?);
            Ok(())
        });
        streams.iter().try_for_each(|auxiliary| stream.wait_for_stream(auxiliary)).and(enqueued)
    }

    fn entry(&mut self, entry: &Entry, stream: &Arc<Stream>) -> Result<()> {
        if !entry.is_enabled {
            return Ok(());
        }
        match &entry.operation {
            Operation::Child(_) => entry.child.iter().try_for_each(|child| self.schedule(child, &[], stream)),
            Operation::Kernel(kernel) => launch(kernel, stream),
            Operation::Copy(node) => {
                // Programs that were written on AMD's runtime count on its waiting for pageable memory.
                let (waits, copy) = (node.copy.kinds().contains(&None), Command::Copy(node.copy.clone()));
                self.has_deferred_wait |= waits && self.is_branching;
                if waits && !self.is_branching {
                    submit::synchronous(stream, copy)
                } else {
                    submit::dispatch(stream, copy)
                }
            }
            Operation::Fill(node) => submit::dispatch(stream, Command::Fill(node.fill.clone())),
            Operation::Host(command, _) => submit::dispatch(stream, command.clone()),
            Operation::Batch(commands, _) => {
                commands.iter().try_for_each(|command| submit::dispatch(stream, command.clone()))
            }
            Operation::Record(event) => submit::dispatch(stream, Command::Record(event.clone())),
            Operation::Wait(event) => submit::dispatch(stream, Command::Wait(event.clone())),
            Operation::Empty | Operation::Allocate(..) | Operation::Free(_) => Ok(()),
        }
    }
}

fn record(stream: &Arc<Stream>) -> Result<Arc<Event>> {
    let event = Event::new(stream.device, abi::hipEventDisableTiming);
    submit::dispatch(stream, Command::Record(event.clone())).map(|()| event)
}

fn launch(kernel: &KernelNode, stream: &Arc<Stream>) -> Result<()> {
    let command = Command::Launch(kernel.launch.clone());
    if kernel.device == stream.device {
        return submit::dispatch(stream, command);
    }
    let peer = submit::per_thread_stream(kernel.device)?;
    peer.wait_for_stream(stream)?;
    submit::dispatch(&peer, command)?;
    stream.wait_for_stream(&peer)
}
