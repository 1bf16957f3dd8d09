//! Finds the rows of small kernels in a graph that is replayed often, and gives each row one launch.

use std::ops::Range;
use std::sync::Arc;

use super::Operation;
use super::schedule::{Entry, Schedule};
use crate::code::{Fused, Row};
use crate::device::Device;
use crate::stream::Stream;
use crate::{check, profile};

/// A graph that has run fewer nodes is not worth a build.
const NODES_WORTH_A_BUILD: usize = 2000;
/// A graph that is updated between its launches never gets so far.
const LEAST_REPLAYS: usize = 3;
const SHORTEST_ROW: usize = 4;

/// Holds for the schedule as it is, and must be cleared when that changes.
#[derive(Default)]
pub struct Fusions {
    replays: usize,
    /// With the positions of each one's entries, in order.
    rows: Option<Vec<(Range<usize>, Fused)>>,
    device: Option<&'static Device>,
}

impl Fusions {
    /// Counts a replay, and gives the rows for it.
    pub fn for_replay(&mut self, schedule: &Schedule, stream: &Stream) -> &[(Range<usize>, Fused)] {
        self.replays += 1;
        let is_due = self.replays >= LEAST_REPLAYS && self.replays * schedule.entries().len() >= NODES_WORTH_A_BUILD;
        if self.rows.is_none() && is_due {
            // Tools show each kernel by itself. A driver may load no code beside a kernel that waits.
            let is_wanted = Row::is_wanted_on(stream.device)
                && profile::active().is_none()
                && check::active().is_none()
                && !schedule.may_wait();
            self.rows = Some(if is_wanted { find(schedule.entries(), stream) } else { Vec::new() });
            self.device = Some(stream.device);
        }
        self.rows.as_deref().filter(|_| self.device == Some(stream.device)).unwrap_or_default()
    }

    /// `stream` has the latest replay.
    pub fn clear(&mut self, stream: &Arc<Stream>) {
        for (_, fused) in std::mem::take(self).rows.into_iter().flatten() {
            // It fails only on a device that runs nothing any more.
            let _ = stream.free(fused.memory);
        }
    }
}

/// A row that cannot be fused is launched node by node, as before.
fn find(entries: &[Entry], stream: &Stream) -> Vec<(Range<usize>, Fused)> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while start < entries.len() {
        let mut row = Row::default();
        let taken = entries[start..].iter().take_while(|entry| match &entry.operation {
            _ if !entry.is_enabled => true,
            Operation::Kernel(node) => node.device == stream.device && row.try_add(&node.launch, node.device),
            operation => matches!(operation, Operation::Empty),
        });
        let end = start + taken.count().max(1);
        let fused = (row.launches() >= SHORTEST_ROW).then(|| row.fuse(stream).ok()).flatten();
        rows.extend(fused.map(|fused| (start..end, fused)));
        start = end;
    }
    rows
}
