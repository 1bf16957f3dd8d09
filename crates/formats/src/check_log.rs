//! The records that the runtime [logs](crate::log) for `hipspv check`.

use std::ffi::CStr;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::profile_log::Memory;

/// Holds the path of the log, which exists.
pub const VARIABLE: &str = "HIPSPV_CHECK_LOG";
/// Holds the bits of the [`Checks`], in decimal.
pub const CHECKS_VARIABLE: &str = "HIPSPV_CHECKS";
/// What hipFFT calls the code that VkFFT generates, in which idle threads read shared memory and throw the value away.
pub const VKFFT_SOURCE: &CStr = c"hipfft-vkfft.hip";

bitflags::bitflags! {
    /// What is checked besides bounds and alignment, which the others need.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Checks: u8 {
        const UNWRITTEN = 1;
        const RACES = 1 << 1;
        const BARRIERS = 1 << 2;
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub process: u32,
    pub event: Event,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// The runtime has started, in a program that may have replaced an earlier one of this process.
    Started,
    Allocated {
        address: u64,
        size: u64,
        memory: Memory,
        stack: Stack,
    },
    Freed {
        address: u64,
        stack: Stack,
    },
    /// A call has set the thread's last error.
    Failed {
        thread: u32,
        call: String,
        error: String,
        stack: Stack,
    },
    ErrorRead {
        thread: u32,
    },
    Found(Finding),
    /// A launch of this kernel was refused, or its findings could not be read.
    Unchecked {
        kernel: String,
    },
}

/// The host's calls that led into the runtime, innermost first.
pub type Stack = Vec<Caller>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Caller {
    /// The path of the program or library.
    pub file: Vec<u8>,
    /// Within the call's instruction, as that file counts addresses.
    pub address: u64,
}

/// What one launch did wrong at one place, and the first thread that was seen to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// Mangled.
    pub kernel: String,
    pub site: Site,
    pub count: u64,
    pub block: [u32; 3],
    pub thread: [u32; 3],
    pub problem: Problem,
}

/// An access, a barrier or a warp operation in the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Site {
    pub action: Action,
    /// The line, and then each inlined call. Code from release 0.1.0 has none.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
    Access { kind: AccessKind, space: Space, bytes: u32 },
    Barrier,
    WarpOperation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AccessKind {
    Read,
    Write,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Space {
    Global,
    Shared,
    Private,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Problem {
    OutOfBounds(Place),
    Misaligned(Place),
    /// `is_used` unless the launch threw away all that it made of unwritten memory.
    Unwritten {
        place: Place,
        is_used: bool,
    },
    /// `is_in_step` if both threads are of one warp, whose order makes it safe.
    Race {
        place: Place,
        other: Option<Site>,
        other_thread: [u32; 3],
        is_in_step: bool,
    },
    /// Another thread of the block waits elsewhere, or has passed more barriers.
    OtherBarrier(Site),
    /// The thread went on past a barrier at which others waited.
    MissedBarrier,
    OwnLaneUnnamed {
        mask: u64,
    },
    /// These lanes of the mask came with another one.
    OtherMasks {
        mask: u64,
        lanes: u64,
    },
    AbsentLanes {
        mask: u64,
        lanes: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// In shared and private memory, from the start of the array, and wrapping.
    pub address: u64,
    /// The array or allocation that the pointer came from, if it is known.
    pub origin: Option<Range<u64>>,
    /// The host has memory there, which is not the runtime's.
    pub is_hosts: bool,
}
