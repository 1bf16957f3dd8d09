//! The records that the runtime writes for `hipspv profile`.
//!
//! Each is appended with one write and never buffered, so threads and child processes share one file, and a program
//! that crashes leaves all that it had finished.

use serde::{Deserialize, Serialize};

/// Holds the path of the log, which exists.
pub const VARIABLE: &str = "HIPSPV_PROFILE_LOG";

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

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a record is plain data")
    }
}

/// The records of a log, and the count of bytes after them that are none, as when the disk filled up.
pub fn parse(mut log: &[u8]) -> (Vec<Record>, usize) {
    let mut records = Vec::new();
    while let Ok((record, rest)) = postcard::take_from_bytes(log) {
        records.push(record);
        log = rest;
    }
    (records, log.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_is_cut_short_keeps_its_whole_records() {
        let activity = Activity::Call("hipMalloc".into());
        let record = Record { process: 7, track: Track::Thread(8), start: 1 << 40, nanoseconds: 900, activity };
        let bytes = record.to_bytes();
        assert_eq!(parse(&[&bytes[..], &bytes[..5]].concat()), (vec![record], 5));
    }
}
