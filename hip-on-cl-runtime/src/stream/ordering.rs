//! The order between streams. Some of it no event asks for: work in the null stream follows earlier work in the
//! blocking streams, and theirs follows its.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::{Role, Stream, StreamList, Streams};
use crate::error::Result;
use crate::memory::VectorClock;

/// How far a blocking stream and the null stream have waited for each other, in steps.
#[derive(Default)]
pub struct Joins {
    of_null: AtomicU64,
    by_null: AtomicU64,
}

impl Stream {
    pub fn is_blocking(&self) -> bool {
        matches!(self.role, Role::Blocking | Role::PerThread)
    }

    /// The busy streams that a wait for this one covers too.
    pub(super) fn awaited_streams(&self) -> StreamList {
        if self.role != Role::Null {
            return StreamList::new();
        }
        Streams::of(self.device).busy_others(Self::is_blocking)
    }

    /// Of all that a wait for this stream covers.
    pub(super) fn awaited_clock(&self) -> VectorClock {
        let mut clock = self.clock();
        if self.role == Role::Null {
            Streams::of(self.device).all().iter().filter(|it| it.is_blocking()).for_each(|it| clock.merge(&it.clock()));
        }
        clock
    }

    /// Keeps the order between the null stream and the blocking streams.
    pub fn follow_implicit_order(self: &Arc<Self>) -> Result<()> {
        if let Some(null) = Streams::of(self.device).opened_null().filter(|_| self.is_blocking()) {
            self.follow(null, &self.joins.of_null)?;
        }
        self.follow_blocking_streams()
    }

    /// Makes this stream wait for the work that `leader` has now.
    pub fn wait_for_stream(self: &Arc<Self>, leader: &Arc<Self>) -> Result<()> {
        self.follow(leader, &AtomicU64::new(0))
    }

    pub fn follow_blocking_streams(self: &Arc<Self>) -> Result<()> {
        self.awaited_streams().iter().try_for_each(|stream| self.follow(stream, &stream.joins.by_null))
    }

    /// `followed` counts the steps of `leader` that this stream already waits for.
    fn follow(self: &Arc<Self>, leader: &Arc<Self>, followed: &AtomicU64) -> Result<()> {
        let steps = leader.submitted.load(SeqCst);
        if steps > followed.load(SeqCst).max(leader.completed.load(SeqCst)) {
            self.wait_for(leader.tail_after(steps).map_or_else(|| leader.mark(), Ok)?)?;
            // Only now, or another thread could put its work in front of the wait.
            followed.fetch_max(steps, SeqCst);
        }
        Ok(())
    }
}
