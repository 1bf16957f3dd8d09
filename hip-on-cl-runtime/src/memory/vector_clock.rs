//! Which launches with lent memory come before a place in a stream. A host that has waited for that
//! place may look at their memory, and has no claim to what other launches have borrowed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rustc_hash::FxHashMap;

/// Later launches have greater ones.
pub type Timestamp = u64;

static LATEST: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Default)]
pub struct VectorClock {
    /// The latest launch of each stream, by its id.
    by_stream: Option<Arc<FxHashMap<u64, Timestamp>>>,
    /// Holds for all streams.
    floor: Timestamp,
}

impl VectorClock {
    /// Of all launches so far.
    pub fn everything() -> Self {
        Self { by_stream: None, floor: LATEST.load(SeqCst) }
    }

    pub fn is_empty(&self) -> bool {
        self.by_stream.is_none() && self.floor == 0
    }

    pub fn covers(&self, stream: u64, timestamp: Timestamp) -> bool {
        let latest = self.by_stream.as_ref().and_then(|it| it.get(&stream));
        timestamp <= self.floor || latest.is_some_and(|&latest| timestamp <= latest)
    }

    pub(super) fn add_launch(&mut self, stream: u64) -> Timestamp {
        let timestamp = LATEST.fetch_add(1, SeqCst) + 1;
        Arc::make_mut(self.by_stream.get_or_insert_default()).insert(stream, timestamp);
        timestamp
    }

    pub fn merge(&mut self, other: &Self) {
        self.floor = self.floor.max(other.floor);
        for (&stream, &timestamp) in other.by_stream.iter().flat_map(|it| it.iter()) {
            if !self.covers(stream, timestamp) {
                Arc::make_mut(self.by_stream.get_or_insert_default()).insert(stream, timestamp);
            }
        }
    }
}
