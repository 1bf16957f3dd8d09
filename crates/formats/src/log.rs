//! How the runtime hands records to the tool that runs a program.
//!
//! Each is appended with one write and never buffered, so threads and child processes share one file, and a program
//! that crashes leaves all that it had finished.

use std::fs::File;
use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Writer(File);

impl Writer {
    /// `None` if no tool has put the path of a log into the variable.
    pub fn open(variable: &str) -> Option<io::Result<Self>> {
        Some(File::options().append(true).open(std::env::var_os(variable)?).map(Self))
    }

    /// A full disk must not fail the program.
    pub fn append(&self, record: &impl Serialize) {
        let _ = (&self.0).write_all(&postcard::to_stdvec(record).expect("a record is plain data"));
    }
}

/// Takes a record off the front of a log. Bytes that are none stay, as when the disk filled up.
pub fn take<T: DeserializeOwned>(log: &mut &[u8]) -> Option<T> {
    let (record, rest) = postcard::take_from_bytes(log).ok()?;
    *log = rest;
    Some(record)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_log_that_is_cut_short_keeps_its_whole_records() {
        let record = (7_u32, String::from("hipMalloc"));
        let bytes = postcard::to_stdvec(&record).unwrap();
        let mut log = &[&bytes[..], &bytes[..5]].concat()[..];
        assert_eq!([super::take(&mut log), super::take(&mut log)], [Some(record), None]);
        assert_eq!(log.len(), 5);
    }
}
