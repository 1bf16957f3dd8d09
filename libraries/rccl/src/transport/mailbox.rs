//! Where a rank's messages wait for it.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::message::{Header, Kind, Payload, Tag};
use crate::error::{Error, Result};

/// By context and rank. One is made at its first use, since a message may come before its rank does. A closed one
/// stays, empty, to swallow late messages.
static ALL: Mutex<BTreeMap<(u64, usize), Arc<Mailbox>>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
pub struct Mailbox {
    /// Of the communicator, as its rank gave it.
    size: OnceLock<usize>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    messages: HashMap<(usize, Kind, Tag), VecDeque<(Header, Payload)>>,
    departed: HashSet<usize>,
    changes: u64,
    is_closed: bool,
}

impl Mailbox {
    fn of(context: u64, rank: usize) -> Arc<Self> {
        ALL.lock().entry((context, rank)).or_default().clone()
    }

    pub fn claim(context: u64, rank: usize, size: usize) -> Result<Arc<Self>> {
        let mailbox = Self::of(context, rank);
        mailbox.size.set(size).map_err(|_| Error::usage(format!("rank {rank} has joined with this id before")))?;
        Ok(mailbox)
    }

    /// The ranks of this process, each with the size that it gave.
    pub fn claimed(context: u64) -> Vec<(usize, usize)> {
        let all = ALL.lock();
        let boxes = all.range((context, 0)..=(context, usize::MAX));
        boxes.filter_map(|(&(_, rank), mailbox)| Some((rank, *mailbox.size.get()?))).collect()
    }

    pub fn deliver(header: Header, payload: Payload) {
        Self::of(header.context, header.to).change(|state| match header.kind {
            _ if state.is_closed => {}
            Kind::RANK_LEFT => _ = state.departed.insert(header.from),
            kind => state.messages.entry((header.from, kind, header.tag)).or_default().push_back((header, payload)),
        });
    }

    pub fn take(&self, from: usize, kind: Kind, tag: Tag) -> Option<(Header, Payload)> {
        let messages = &mut self.state.lock().messages;
        let mut queue = messages.remove(&(from, kind, tag))?;
        let first = queue.pop_front();
        if !queue.is_empty() {
            messages.insert((from, kind, tag), queue);
        }
        first
    }

    pub fn has_departed(&self, rank: usize) -> bool {
        self.state.lock().departed.contains(&rank)
    }

    pub fn close(&self) {
        self.change(|state| *state = State { is_closed: true, changes: state.changes, ..State::default() });
    }

    pub fn wake(&self) {
        self.change(|_| {});
    }

    pub fn changes(&self) -> u64 {
        self.state.lock().changes
    }

    /// Whether there are more changes than `seen`, after a wait for that. It may end early.
    pub fn wait(&self, seen: u64, at_most: Option<Duration>) -> bool {
        let mut state = self.state.lock();
        match at_most {
            _ if state.changes != seen => {}
            Some(time) => _ = self.changed.wait_for(&mut state, time),
            None => self.changed.wait(&mut state),
        }
        state.changes != seen
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        state.changes += 1;
        self.changed.notify_one();
    }
}
