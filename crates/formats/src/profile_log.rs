//! The records that the runtime [logs](crate::log) for `hipspv profile`.

use serde::{Deserialize, Serialize};

/// Holds the path of the log, which exists.
pub const VARIABLE: &str = "HIPSPV_PROFILE_LOG";
/// Is set if kernels' [`Work`] is wanted.
pub const COUNTS_VARIABLE: &str = "HIPSPV_PROFILE_COUNTS";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub process: u32,
    pub track: Track,
    /// In nanoseconds of the machine's monotonic clock.
    pub start: u64,
    pub nanoseconds: u64,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Track {
    Thread(u32),
    Stream { device: usize, id: u64, is_null: bool },
}

/// Kernels go by their mangled names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    Call(String),
    Build {
        kernel: String,
        from_cache: bool,
    },
    Kernel {
        name: String,
        grid: [u32; 3],
        block: [u32; 3],
        emulates_doubles: bool,
        counts: Option<Counts>,
    },
    Copy {
        from: Memory,
        to: Memory,
        bytes: usize,
    },
    Fill {
        bytes: usize,
    },
    HostFunction,
    /// NVTX's. One that is not nested may overlap anything, and belongs to the thread that ended it.
    Range {
        name: String,
        is_nested: bool,
    },
    Mark(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Memory {
    Pageable,
    Pinned,
    Managed,
    Device,
}

impl Memory {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pageable => "host",
            Self::Pinned => "pinned host",
            Self::Managed => "managed",
            Self::Device => "device",
        }
    }
}

/// What a launch has done, as counted in it or in an earlier one of the same shape and arguments.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub work: Work,
    /// The counting is part of this launch's time.
    pub is_slowed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Work {
    /// Floating-point operations of 32 bits or fewer.
    pub single: u64,
    pub double: u64,
    /// Of all loads and stores in global memory.
    pub accessed_bytes: u64,
    /// The same, with each byte counted once as read and once as written at most.
    pub distinct_bytes: u64,
}
