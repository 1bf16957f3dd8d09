//! All that a stream can be asked to do.

use std::sync::Arc;
use std::time::Duration;

use crate::code::Launch;
use crate::error::{Result, Status};
use crate::memory::{Allocation, Place};
use crate::stream::Event;
use crate::transfer::{Copy, Fill};

/// A plain value, checked when it was made. It can be kept, and submitted any number of times.
#[derive(Clone)]
pub enum Command {
    Launch(Launch),
    Copy(Copy),
    Fill(Fill),
    /// Is told how the stream's earlier work went.
    Host(Arc<dyn Fn(Status) + Send + Sync>),
    WaitValue(ValueWait),
    Record(Arc<Event>),
    /// For the event's latest record at the time of submission.
    Wait(Arc<Event>),
    /// Lets go of an allocation after the stream's earlier work.
    Free(Arc<Allocation>),
}

/// Holds a stream until the masked word at a place passes a test against a value.
#[derive(Clone)]
pub struct ValueWait {
    pub place: Place,
    /// 4 or 8.
    pub bytes: usize,
    pub mask: u64,
    pub value: u64,
    /// Takes the word, the value and the mask.
    pub passes: fn(u64, u64, u64) -> bool,
}

impl ValueWait {
    pub(super) fn poll(&self) -> Result<()> {
        loop {
            let mut word = [0; 8];
            self.place.allocation.read(self.place.offset, &mut word[..self.bytes])?;
            if (self.passes)(u64::from_le_bytes(word), self.value, self.mask) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}
