//! Copies and fills in a queue.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use cl3::ext::*;

use super::{Queue, Storage, check_waiting};
use crate::error::{Error, Result};

/// Where a transfer reads or writes.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// `None` for the host's memory.
    pub storage: Option<&'a Storage>,
    pub address: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocking {
    No,
    /// The host's side is free again when the call returns.
    Yes,
}

impl Side<'_> {
    pub fn host(address: usize) -> Self {
        Self { storage: None, address }
    }

    pub fn add(self, bytes: usize) -> Self {
        Self { address: self.address + bytes, ..self }
    }

    pub fn is_buffer(self) -> bool {
        self.buffer().is_some()
    }

    /// With the offset in it.
    fn buffer(self) -> Option<(cl_mem, usize)> {
        self.storage.and_then(|storage| Some((storage.buffer()?, self.address - storage.address)))
    }

    fn pointer(self) -> *mut c_void {
        self.address as *mut c_void
    }
}

impl Queue {
    /// # Safety
    /// Both sides stay valid for `bytes` until the copy has run, and a storage is of this queue's context.
    pub unsafe fn copy(&self, to: Side, from: Side, bytes: usize, blocking: Blocking) -> Result<()> {
        if blocking == Blocking::Yes && self.channel().hides_faults() {
            // SAFETY: the caller's promise is the same.
            return unsafe { self.copy(to, from, bytes, Blocking::No) }.and_then(|()| self.finish());
        }
        let (queue, wait) = (self.raw(), cl_bool::from(blocking == Blocking::Yes));
        let (target, source) = (to.pointer(), from.pointer());
        // SAFETY: the caller vouches for both ranges.
        unsafe {
            match (to.buffer(), from.buffer(), self.extensions.copy) {
                (Some((target, at)), Some((source, start)), _) => {
                    checked!(clEnqueueCopyBuffer(queue, source, target, start, at, bytes, 0, null(), null_mut()))
                }
                (Some((target, at)), None, _) => {
                    checked!(clEnqueueWriteBuffer(queue, target, wait, at, bytes, source, 0, null(), null_mut()))
                }
                (None, Some((source, start)), _) => {
                    checked!(clEnqueueReadBuffer(queue, source, wait, start, bytes, target, 0, null(), null_mut()))?;
                    self.channel().note_mapping()
                }
                (None, None, Some(copy)) => check_waiting("clEnqueueMemcpyINTEL", || {
                    copy(queue, wait, target, source, bytes, 0, null(), null_mut())
                }),
                (None, None, None) => {
                    checked!(clEnqueueSVMMemcpy(queue, wait, target, source, bytes, 0, null(), null_mut()))
                }
            }
        }
    }

    /// Copies `rows` rows of `width` bytes, without blocking. Each side comes with its pitch.
    ///
    /// # Safety
    /// As for [`Self::copy`], for every row.
    pub unsafe fn copy_rows(&self, to: (Side, usize), from: (Side, usize), width: usize, rows: usize) -> Result<()> {
        // Only buffers have a command for this, and it refuses two pitches within one buffer.
        // SAFETY: the caller vouches for every row.
        if rows > 1 && unsafe { self.copy_rectangle(to, from, [width, rows, 1]) }.is_ok() {
            return self.channel().note_mapping();
        }
        // SAFETY: the caller vouches for every row.
        (0..rows).try_for_each(|row| unsafe {
            self.copy(to.0.add(row * to.1), from.0.add(row * from.1), width, Blocking::No)
        })
    }

    /// # Safety
    /// As for [`Self::copy_rows`].
    #[rustfmt::skip]
    unsafe fn copy_rectangle(&self, to: (Side, usize), from: (Side, usize), region: [usize; 3]) -> Result<()> {
        let origin = |(side, pitch): (Side, usize)| side.buffer().map_or([0; 3], |(_, at)| [at % pitch, at / pitch, 0]);
        let origins = [origin(to), origin(from)];
        let (queue, at, start, region) = (self.raw(), origins[0].as_ptr(), origins[1].as_ptr(), region.as_ptr());
        let (host_to, host_from) = (to.0.pointer(), from.0.pointer());
        // SAFETY: the caller vouches for every row, and the origins and the region have three axes.
        unsafe {
            match (to.0.buffer(), from.0.buffer()) {
                (Some((target, _)), Some((source, _))) => checked!(clEnqueueCopyBufferRect(
                    queue, source, target, start, at, region, from.1, 0, to.1, 0, 0, null(), null_mut()
                )),
                (Some((target, _)), None) => checked!(clEnqueueWriteBufferRect(
                    queue, target, CL_FALSE, at, start, region, to.1, 0, from.1, 0, host_from, 0, null(), null_mut()
                )),
                (None, Some((source, _))) => checked!(clEnqueueReadBufferRect(
                    queue, source, CL_FALSE, start, at, region, from.1, 0, to.1, 0, host_to, 0, null(), null_mut()
                )),
                (None, None) => Err(Error::NotSupported),
            }
        }
    }

    /// Repeats `pattern`, whose length divides the address and `bytes`.
    ///
    /// # Safety
    /// The range lies in a storage of this queue's context, which lives until the fill has run.
    pub unsafe fn fill(&self, to: Side, pattern: &[u8], bytes: usize) -> Result<()> {
        let (queue, target, value, length) = (self.raw(), to.pointer(), pattern.as_ptr().cast(), pattern.len());
        // SAFETY: the caller vouches for the range, and the driver copies the pattern at once.
        unsafe {
            match (to.buffer(), self.extensions.fill) {
                (Some((buffer, at)), _) => {
                    checked!(clEnqueueFillBuffer(queue, buffer, value, length, at, bytes, 0, null(), null_mut()))
                }
                (None, Some(fill)) => check_waiting("clEnqueueMemFillINTEL", || {
                    fill(queue, target, value, length, bytes, 0, null(), null_mut())
                }),
                (None, None) => {
                    checked!(clEnqueueSVMMemFill(queue, target, value, length, bytes, 0, null(), null_mut()))
                }
            }
        }
    }
}
