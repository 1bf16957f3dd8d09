//! The states and tables that kernels use.
//!
//! A graph captures only the kernel that draws. Set-up runs at once, or each launch of the graph would seed again and
//! repeat its numbers. So a graph keeps the memory that it has captured, which is not set up again meanwhile.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use hip_abi::*;
use library_support::{Stream, check};
use parking_lot::Mutex;

use crate::error::Result;
use crate::place::Place;

/// What graphs have let go of. Their callback may not call the runtime, so it is dropped later.
static RELEASED: Mutex<Vec<Arc<Memory>>> = Mutex::new(Vec::new());

struct Memory {
    address: usize,
    bytes: usize,
    /// Aligned for any unit. Device memory has none.
    host: Option<Vec<u128>>,
}

/// Memory that is set up for one `Key` at a time.
pub struct Prepared<Key> {
    key: Option<Key>,
    memory: Option<Arc<Memory>>,
}

impl<Key> Default for Prepared<Key> {
    fn default() -> Self {
        Self { key: None, memory: None }
    }
}

impl<Key> Prepared<Key> {
    pub fn key(&self) -> Option<&Key> {
        self.key.as_ref()
    }

    pub fn invalidate(&mut self) {
        self.key = None;
    }

    /// `write` gets the place to work in, and the address of `bytes` that nothing else will use meanwhile.
    pub fn set_up(
        &mut self,
        place: Place,
        key: Key,
        bytes: usize,
        write: impl FnOnce(Place, usize) -> Result,
    ) -> Result {
        self.key = None;
        free_released();
        let is_capturing = place.capturing()?.is_some();
        let reusable = self.memory.take().filter(|it| !is_capturing && Arc::strong_count(it) == 1 && it.bytes >= bytes);
        let memory = reusable.map_or_else(|| Memory::new(place, bytes).map(Arc::new), Ok)?;
        if is_capturing {
            in_own_stream(|stream| write(Place::Device(stream), memory.address))?;
        } else {
            write(place, memory.address)?;
        }
        (self.key, self.memory) = (Some(key), Some(memory));
        Ok(())
    }

    pub fn upload(&mut self, place: Place, key: Key, bytes: &[u8]) -> Result {
        // SAFETY: `set_up` gives that much room.
        self.set_up(place, key, bytes.len(), |place, address| unsafe { place.write(address, bytes) })
    }

    /// For the next work in that place.
    pub fn address(&self, place: Place) -> Result<*mut c_void> {
        let memory = self.memory.as_ref().expect("it has been set up");
        if let Some(stream) = place.capturing()? {
            share_with_graph(memory.clone(), stream)?;
        }
        Ok(memory.address as *mut c_void)
    }
}

/// Device memory with these contents, which any stream may read from now on.
pub fn publish(bytes: &[u8]) -> Result<(usize, impl Send + Sync + use<>)> {
    let memory = Memory::new(Place::Device(Stream::default()), bytes.len())?;
    // SAFETY: the memory is new, and has that size.
    in_own_stream(|stream| unsafe { Place::Device(stream).write(memory.address, bytes) })?;
    Ok((memory.address, memory))
}

pub fn free_released() {
    let released = std::mem::take(&mut *RELEASED.lock());
    drop(released);
}

impl Memory {
    fn new(place: Place, bytes: usize) -> Result<Self> {
        if place == Place::Host {
            let mut words = vec![0; bytes.div_ceil(size_of::<u128>())];
            return Ok(Self { address: words.as_mut_ptr() as usize, bytes, host: Some(words) });
        }
        let mut pointer = null_mut();
        // SAFETY: it writes one pointer.
        check(despite_captures(|| unsafe { hipMalloc(&raw mut pointer, bytes) }))?;
        Ok(Self { address: pointer as usize, bytes, host: None })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if self.host.is_none() {
            // SAFETY: the allocation is ours, and the runtime waits for the work that uses it.
            despite_captures(|| unsafe { hipFree(self.address as *mut c_void) });
        }
    }
}

/// Allows the calls that a capture in progress would forbid.
fn despite_captures<T>(work: impl FnOnce() -> T) -> T {
    let mut mode = hipStreamCaptureModeRelaxed;
    // SAFETY: it swaps one value.
    let mut exchange = || unsafe { hipThreadExchangeStreamCaptureMode(&raw mut mode) };
    exchange();
    let result = work();
    exchange();
    result
}

/// Waits for the work, and for nothing of the program's.
fn in_own_stream(work: impl FnOnce(Stream) -> Result) -> Result {
    despite_captures(|| {
        let mut stream = Stream::default();
        // SAFETY: a `Stream` is a handle, and it writes one.
        check(unsafe { hipStreamCreateWithFlags((&raw mut stream).cast(), hipStreamNonBlocking) })?;
        let result = work(stream).and_then(|()| Ok(stream.synchronize()?));
        // SAFETY: the stream is ours.
        unsafe { hipStreamDestroy(stream.raw()) };
        result
    })
}

fn share_with_graph(memory: Arc<Memory>, stream: Stream) -> Result {
    extern "C" fn release(memory: *mut c_void) {
        // SAFETY: it is the reference from below, and the runtime calls once.
        RELEASED.lock().push(unsafe { Arc::from_raw(memory.cast()) });
    }
    let (mut status, mut graph, mut object) = (hipStreamCaptureStatusNone, null_mut(), null_mut());
    let none = null_mut::<c_void>();
    // SAFETY: each call writes only the locals that it is given, and `release` takes that reference.
    unsafe {
        check(hipStreamGetCaptureInfo_v2(
            stream.raw(),
            &raw mut status,
            none.cast(),
            &raw mut graph,
            none.cast(),
            none.cast(),
        ))?;
        let memory = Arc::into_raw(memory).cast_mut().cast();
        check(hipUserObjectCreate(&raw mut object, memory, Some(release), 1, hipUserObjectNoDestructorSync))?;
        let retained = hipGraphRetainUserObject(graph, object, 1, 0);
        hipUserObjectRelease(object, 1);
        Ok(check(retained)?)
    }
}
