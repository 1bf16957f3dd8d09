//! What ranks send each other.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// Names one operation of a communicator.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Tag(pub u64);

/// An integer, as it comes from another process.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Kind(u64);

impl Kind {
    pub const DATA: Self = Self(0);
    /// The receiver has taken the data. Until then the sender sends no more with that tag.
    pub const ACKNOWLEDGEMENT: Self = Self(1);
    /// The rank will send nothing more: it has ended, or failed.
    pub const RANK_LEFT: Self = Self(2);
    /// The same for all ranks of the sending process.
    pub const PROCESS_LEFT: Self = Self(3);
}

/// Integers without padding, so it travels as it lies in memory.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Header {
    /// Names the communicator.
    pub context: u64,
    pub from: usize,
    pub to: usize,
    pub kind: Kind,
    pub tag: Tag,
    /// The operation's, and the bytes of its buffer, for the receiver to compare with its own.
    pub signature: u64,
    pub total: usize,
    /// Of the payload.
    pub bytes: usize,
}

/// Bytes that several messages can share.
#[derive(Clone, Default)]
pub struct Payload {
    whole: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Payload {
    /// Up to `bytes` from `offset`.
    pub fn part(&self, offset: usize, bytes: usize) -> Self {
        let place = |offset: usize| self.range.end.min(self.range.start + offset);
        Self { whole: self.whole.clone(), range: place(offset)..place(offset + bytes) }
    }
}

impl From<Vec<u8>> for Payload {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), whole: Arc::new(bytes) }
    }
}

impl Deref for Payload {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.whole[self.range.clone()]
    }
}
