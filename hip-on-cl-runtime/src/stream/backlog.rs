//! What waits in front of a stream's queue. From a step that needs the host (a host function, a wait for another
//! device) until the stream has caught up, all steps pass through a thread that serves only this stream, and may block.
//!
//! OpenCL's user events and callbacks could hold a queue back too, but then nothing could be decided at a command's
//! turn, such as which memory to lend, and a driver's wait might depend on the program.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use hip_abi::boundary::catch_panic;
use parking_lot::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{Step, Stream, workers};
use crate::error::Result;

#[derive(Default)]
pub struct Backlog {
    /// Steps that wait, and the one that is being taken.
    length: AtomicUsize,
    /// Shared by those who go straight to the queue. The thread lets them finish before it takes a step.
    turn: RwLock<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    steps: VecDeque<Box<dyn Step>>,
    has_thread: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.length.load(SeqCst) == 0
    }

    /// Permission to use the queue directly, if nothing waits.
    pub fn bypass(&self) -> Option<RwLockReadGuard<'_, ()>> {
        self.is_empty().then(|| self.turn.read()).filter(|_| self.is_empty())
    }

    /// Permission to be alone with the queue, if nothing waits and nobody is using it.
    pub fn monopolise(&self) -> Option<RwLockWriteGuard<'_, ()>> {
        self.turn.try_write().filter(|_| self.is_empty())
    }

    pub fn push(&self, stream: &Arc<Stream>, step: Box<dyn Step>) -> Result<()> {
        let mut state = self.state.lock();
        if !state.has_thread {
            let stream = stream.clone();
            workers::start(move || stream.backlog.work(&stream))?;
            state.has_thread = true;
        }
        self.length.fetch_add(1, SeqCst);
        state.steps.push_back(step);
        Ok(())
    }

    fn work(&self, stream: &Stream) {
        stream.device.make_current();
        while let Some(step) = self.next() {
            drop(self.turn.write());
            if let Err(error) = catch_panic(|| step(stream)) {
                stream.device.fail_later(error);
            }
            self.length.fetch_sub(1, SeqCst);
        }
    }

    fn next(&self) -> Option<Box<dyn Step>> {
        let mut state = self.state.lock();
        state.has_thread = !state.steps.is_empty();
        state.steps.pop_front()
    }
}
