//! Reading a code object that the program supplies. Only its own header says how long it is, and that may be wrong.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::Arc;

use formats::bundle;
use formats::bundle::Bundle;
use opencl_devices::complain;

use super::{Module, identity};
use crate::error::{Error, Result, valid};

/// A header that claims more is corrupt.
const MAX_BYTES: usize = 1 << 31;
/// No page is smaller, and no pipe holds less.
const PAGE: usize = 4096;

impl Module {
    pub fn from_file(path: &Path) -> Result<Arc<Self>> {
        valid(!path.as_os_str().is_empty())?;
        Self::read(File::open(path).or(Err(Error::FileNotFound))?)
    }

    pub fn from_memory(address: usize) -> Result<Arc<Self>> {
        valid(address != 0)?;
        Self::read(ProcessMemory { address, pipe: io::pipe().or(Err(Error::OperatingSystem))? })
    }

    fn read(mut source: impl Read) -> Result<Arc<Self>> {
        let mut bytes = Vec::new();
        // Whatever stops the reading, the parser finds the bytes too few.
        let mut read_up_to = |size: usize, bytes: &mut Vec<u8>| {
            _ = source.by_ref().take((size - bytes.len()) as u64).read_to_end(bytes);
        };
        read_up_to(bundle::HEADER_SIZE, &mut bytes);
        if jit::text::begins(&bytes) {
            _ = BufReader::new(source).read_until(0, &mut bytes);
            return Self::from_text(bytes);
        }
        let size = bundle::total_size(&bytes).map_err(Self::refuse)?;
        if size > MAX_BYTES {
            return Err(Self::refuse(bundle::Error::Corrupt));
        }
        read_up_to(size, &mut bytes);
        Self::from_bytes(bytes)
    }

    /// It may hold relocatable code.
    fn from_text(text: Vec<u8>) -> Result<Arc<Self>> {
        let mut linker = jit::Linker::default();
        linker.add(text);
        let code = linker.complete().inspect_err(|log| complain!("cannot load kernels: {log}"));
        Self::from_bytes(code.or(Err(Error::InvalidImage))?.to_vec())
    }

    fn from_bytes(bytes: Vec<u8>) -> Result<Arc<Self>> {
        Self::new(bytes, |bytes| Bundle::parse(bytes)).inspect(|module| identity::note_loaded(module.bundle()))
    }
}

/// Reads through a pipe, so that a page which is not there gives an error and no crash.
struct ProcessMemory {
    address: usize,
    pipe: (PipeReader, PipeWriter),
}

impl Read for ProcessMemory {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = buffer.len().min(PAGE - self.address % PAGE);
        // SAFETY: the operating system checks the range, and only reads it.
        let written = unsafe { libc::write(self.pipe.1.as_raw_fd(), self.address as *const _, wanted) };
        let count = usize::try_from(written).map_err(|_| io::Error::last_os_error())?;
        self.address += count;
        self.pipe.0.read_exact(&mut buffer[..count]).map(|()| count)
    }
}
