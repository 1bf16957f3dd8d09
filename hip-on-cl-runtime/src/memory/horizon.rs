//! Which launches with lent memory come before a place in a stream: a vector clock. A host that has waited for that
//! place may look at their memory, and has no claim to what other launches have borrowed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rustc_hash::FxHashMap;

/// Later launches have greater ones.
pub type Ticket = u64;

static LATEST: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Default)]
pub struct Horizon {
    /// The latest launch of each stream, by its id.
    by_stream: Option<Arc<FxHashMap<u64, Ticket>>>,
    /// Holds for all streams.
    floor: Ticket,
}

impl Horizon {
    /// Of all launches so far.
    pub fn everything() -> Self {
        Self { by_stream: None, floor: LATEST.load(SeqCst) }
    }

    pub fn is_empty(&self) -> bool {
        self.by_stream.is_none() && self.floor == 0
    }

    pub fn covers(&self, stream: u64, ticket: Ticket) -> bool {
        let latest = self.by_stream.as_ref().and_then(|it| it.get(&stream));
        ticket <= self.floor || latest.is_some_and(|&latest| ticket <= latest)
    }

    pub(super) fn add_launch(&mut self, stream: u64) -> Ticket {
        let ticket = LATEST.fetch_add(1, SeqCst) + 1;
        Arc::make_mut(self.by_stream.get_or_insert_default()).insert(stream, ticket);
        ticket
    }

    pub fn merge(&mut self, other: &Self) {
        self.floor = self.floor.max(other.floor);
        for (&stream, &ticket) in other.by_stream.iter().flat_map(|it| it.iter()) {
            if !self.covers(stream, ticket) {
                Arc::make_mut(self.by_stream.get_or_insert_default()).insert(stream, ticket);
            }
        }
    }
}
