//! A rank's device, and the proxy's way to its memory.

use std::ptr::null_mut;

use hip_abi::*;
use library_support::{Kernels, Shape, Stream, check, current_device, device_facts, kernels};

use crate::abi::{CopyArguments, VECTOR_BYTES, ncclUnhandledCudaError};
use crate::error::{Error, Result, valid};

static KERNELS: Kernels = kernels!("copy");

const VECTOR: usize = VECTOR_BYTES as usize;
/// CUDA rounds each allocation up to this, so a count that ends in the padding does no harm there.
const PADDED_TO: usize = 512;

pub struct Device {
    pub ordinal: i32,
    /// The proxy's own. There is none where the host reaches the device's memory.
    stream: Option<Stream>,
}

/// Makes a device the thread's current one, while it lives.
pub struct Current {
    previous: i32,
}

/// Bytes that lay within one allocation, or its padding, when the program named them. NCCL has the program keep them until its stream
/// has passed the operation, which is why [`Device::read`] and [`Device::write`] are safe.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Buffer {
    address: usize,
    bytes: usize,
    /// So many of them, at the end, lie past the allocation. They read as zeros, and are not written.
    padding: usize,
}

impl Buffer {
    pub fn address(self) -> usize {
        self.address
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// Up to `bytes` from `offset`.
    pub fn part(self, offset: usize, bytes: usize) -> Self {
        let offset = offset.min(self.bytes);
        let bytes = bytes.min(self.bytes - offset);
        let padding = (offset + bytes).saturating_sub(self.bytes - self.padding).min(bytes);
        Self { address: self.address + offset, bytes, padding }
    }

    fn without_padding(self) -> Self {
        self.part(0, self.bytes - self.padding)
    }

    /// In the stream's order. The sizes are equal.
    pub fn copy_to(self, to: Self, stream: Stream) -> Result {
        // SAFETY: the runtime checks both ranges again.
        Ok(unsafe { stream.copy(to.address, self.address, self.bytes - self.padding.max(to.padding)) }?)
    }
}

impl Device {
    /// The thread's current one.
    pub fn open() -> Result<Self> {
        let (ordinal, mut stream) = (current_device()?, Stream::default());
        if device_facts(ordinal)?.shares_all_memory {
            return Ok(Self { ordinal, stream: None });
        }
        // SAFETY: it writes one handle, which is all that a `Stream` is.
        check(unsafe { hipStreamCreateWithFlags((&raw mut stream).cast(), hipStreamNonBlocking) })?;
        Ok(Self { ordinal, stream: Some(stream) })
    }

    /// For the proxy's thread, whose work is no part of any capture.
    pub fn adopt_thread(&self) -> Result {
        let mut mode = hipStreamCaptureModeRelaxed;
        // SAFETY: it exchanges one integer.
        check(unsafe { hipThreadExchangeStreamCaptureMode(&raw mut mode) })?;
        set_device(self.ordinal)
    }

    pub fn close(&self) {
        // SAFETY: it takes any handle.
        self.stream.map(|stream| unsafe { hipStreamDestroy(stream.raw()) });
    }

    /// This device is the current one.
    pub fn check_stream(&self, stream: Stream) -> Result {
        // SAFETY: it takes any handle.
        let is_own = unsafe { hipGetStreamDeviceId(stream.raw()) } == self.ordinal;
        is_own.then_some(()).ok_or(Error::new(ncclUnhandledCudaError, "the stream is not of the rank's device"))
    }

    pub fn buffer(&self, address: usize, bytes: usize) -> Result<Buffer> {
        if bytes == 0 {
            return Ok(Buffer::default());
        }
        let (mut base, mut size, mut attributes) = (null_mut(), 0, hipPointerAttribute_t::default());
        // SAFETY: they look the address up, and write what they are given room for.
        let is_known = address != 0
            && unsafe {
                hipPointerGetAttributes(&raw mut attributes, address as _) == hipSuccess
                    && attributes.device != hipInvalidDeviceId
                    && hipMemGetAddressRange(&raw mut base, &raw mut size, address as _) == hipSuccess
            };
        valid(is_known, "a buffer is not device, managed or pinned memory")?;
        let offset = address - base.addr();
        valid(bytes <= size.next_multiple_of(PADDED_TO) - offset, "a buffer is shorter than the count")?;
        let is_foreign = attributes.type_ == hipMemoryTypeDevice && attributes.device != self.ordinal;
        let is_shared =
            || self.stream.is_none() && device_facts(attributes.device).is_ok_and(|it| it.shares_all_memory);
        valid(!is_foreign || is_shared(), "a buffer is on another device than the rank")?;
        Ok(Buffer { address, bytes, padding: bytes.saturating_sub(size - offset) })
    }

    pub fn read(&self, from: Buffer) -> Result<Vec<u8>> {
        let mut bytes = self.read_allocated(from.without_padding())?;
        bytes.resize(from.bytes, 0);
        Ok(bytes)
    }

    fn read_allocated(&self, from: Buffer) -> Result<Vec<u8>> {
        let Some(stream) = self.stream.filter(|_| from.bytes > 0) else {
            let mut bytes = Vec::<u8>::with_capacity(from.bytes);
            // SAFETY: see `Buffer`. The copy sets all the new bytes.
            unsafe {
                bytes.as_mut_ptr().copy_from(from.address as *const u8, from.bytes);
                bytes.set_len(from.bytes);
            }
            return Ok(bytes);
        };
        let mut bytes = vec![0; from.bytes];
        with_staging(stream, from, |staging| {
            copy_by_kernel(stream, staging, from)?;
            // SAFETY: both ranges are ours, and the runtime is done with pageable memory on return.
            Ok(unsafe { stream.copy(bytes.as_mut_ptr().addr(), staging.address, from.bytes) }?)
        })?;
        Ok(bytes)
    }

    pub fn write(&self, to: Buffer, bytes: &[u8]) -> Result {
        assert_eq!(to.bytes, bytes.len());
        let to = to.without_padding();
        let Some(stream) = self.stream.filter(|_| to.bytes > 0) else {
            // SAFETY: see `Buffer`.
            unsafe { (to.address as *mut u8).copy_from(bytes.as_ptr(), to.bytes) };
            return Ok(());
        };
        with_staging(stream, to, |staging| {
            // SAFETY: as in `read`.
            unsafe { stream.copy(staging.address, bytes.as_ptr().addr(), to.bytes) }?;
            copy_by_kernel(stream, to, staging)
        })
    }
}

/// Lends `work` device memory with the size and alignment of `like`, and waits for the stream.
///
/// The program may free a buffer as soon as its call returns. From then on a copy takes the address for the host's,
/// while a kernel still finds the allocation. So only a kernel touches the program's buffers.
fn with_staging(stream: Stream, like: Buffer, work: impl FnOnce(Buffer) -> Result) -> Result {
    let scratch = stream.scratch(like.bytes + VECTOR)?;
    work(Buffer { address: scratch.address + like.address % VECTOR, ..like })?;
    drop(scratch);
    Ok(stream.synchronize()?)
}

fn copy_by_kernel(stream: Stream, to: Buffer, from: Buffer) -> Result {
    let head = (to.address.wrapping_neg() % VECTOR).min(to.bytes);
    let arguments = CopyArguments { to: to.address as _, from: from.address as _, bytes: to.bytes, head };
    let shape = Shape::linear((to.bytes / VECTOR) as u64, 256, u32::MAX);
    // SAFETY: the kernel takes that struct, and the caller waits for it.
    Ok(unsafe { KERNELS.launch("rccl_copy", shape, stream, &arguments) }?)
}

fn set_device(ordinal: i32) -> Result {
    // SAFETY: it takes any number.
    Ok(check(unsafe { hipSetDevice(ordinal) })?)
}

impl Current {
    pub fn set(ordinal: i32) -> Result<Self> {
        let previous = current_device()?;
        set_device(ordinal).map(|()| Self { previous })
    }
}

impl Drop for Current {
    fn drop(&mut self) {
        let _ = set_device(self.previous);
    }
}
