//! The layout of spirv-lower/device-library/report.h.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{Allocation, Kind};

const FAULT_SLOTS: usize = 16;
const FAULTS_AT: usize = size_of::<Header>();
const OUTPUT_AT: usize = FAULTS_AT + FAULT_SLOTS * size_of::<Fault>();

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Header {
    capacity: u64,
    used: u64,
    fault_count: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fault {
    pub kind: u32,
    pub line: u32,
    pub block: [u32; 3],
    pub thread: [u32; 3],
    /// Expression, file and function, each ended by a zero.
    pub texts: [[u8; 1024]; 3],
}

pub struct Buffer {
    pub memory: Arc<Allocation>,
    /// The `hipLimitPrintfFifoSize` that it was made for.
    pub capacity: usize,
}

/// What kernels left in a buffer.
pub struct Contents {
    output: Vec<u64>,
    /// Some calls of printf did not fit.
    pub overflowed: bool,
    pub faults: Vec<Fault>,
    /// Those that found no slot too.
    pub fault_count: u64,
}

/// One call of printf.
pub struct Record<'a> {
    pub arguments: &'a [u64],
    /// The format and the text of each non-null `%s`, each ended by a zero.
    pub texts: &'a [u8],
}

impl Buffer {
    pub fn new(device: &'static Device, capacity: usize) -> Result<Self> {
        let size = capacity.checked_add(OUTPUT_AT).ok_or(Error::OutOfMemory)?;
        let buffer = Self { memory: Allocation::new(device, Kind::Device, size, 0)?, capacity };
        buffer.clear().map(|()| buffer)
    }

    /// Reads and empties it. No kernel may be using it.
    pub fn take(&self) -> Result<Contents> {
        let mut header = Header::default();
        self.memory.read(0, bytemuck::bytes_of_mut(&mut header))?;
        let Header { used, fault_count, .. } = header;
        let contents = Contents {
            output: self.memory.read_items(OUTPUT_AT, (used as usize).min(self.capacity) / 8)?,
            overflowed: used as usize > self.capacity,
            faults: self.memory.read_items(FAULTS_AT, (fault_count as usize).min(FAULT_SLOTS))?,
            fault_count,
        };
        if used != 0 || fault_count != 0 {
            self.clear()?;
        }
        Ok(contents)
    }

    fn clear(&self) -> Result<()> {
        let header = Header { capacity: self.capacity as u64 / 8 * 8, ..Header::default() };
        self.memory.write(0, bytemuck::bytes_of(&header))
    }
}

impl Contents {
    /// Ends at the first call that did not fit, or at a record that a stray write has damaged.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut rest = &self.output[..];
        std::iter::from_fn(move || {
            let words = *rest.first()? as usize / 8;
            let [_, count, body @ ..] = rest.split_off(..words)? else { return None };
            let (arguments, texts) = body.split_at_checked(*count as usize)?;
            Some(Record { arguments, texts: bytemuck::cast_slice(texts) })
        })
    }
}
