//! What every entry point shares: the wrapper around its body, and the pointers that C passes.
//!
//! Each [`In`] and [`Out`] comes from a C caller, and HIP's contract says that it is null or valid. That is why
//! their methods are safe.

use std::any::type_name_of_val;
use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use opencl_devices::host::DefaultFloatMode;

use crate::device::Device;
use crate::error::{Error, Result, Status, status, valid};
use crate::{exit, profile, stack, thread};

/// Runs the body of an entry point: needs a device, stops a panic, and records the thread's last error.
pub fn entry(body: impl FnOnce() -> Result<()>) -> Status {
    guarded(type_name_of_val(&body), || exit::check_drivers().and_then(|()| Device::all()).and_then(|_| body()))
}

/// For the few calls that work on a machine with no device.
pub fn entry_without_device(body: impl FnOnce() -> Result<()>) -> Status {
    guarded(type_name_of_val(&body), body)
}

/// `closure` is the type of the entry point's body, which tells the profiler the entry point's name.
fn guarded(closure: &str, body: impl FnOnce() -> Result<()>) -> Status {
    let _float_mode = DefaultFloatMode::enter();
    let call = profile::active().and_then(|profiler| profiler.begin_call(closure));
    let result = catch_unwind(AssertUnwindSafe(|| stack::with_room(body))).unwrap_or(Err(Error::Unknown));
    drop(call);
    thread::LAST_RESULT.set(result);
    if let Some(error) = result.err().filter(|&error| error != Error::NotReady) {
        thread::LAST_ERROR.set(Some(error));
    }
    status(result)
}

/// A pointer through which a call reads. Null gives [`Error::InvalidValue`].
#[repr(transparent)]
pub struct In<T>(*const T);

/// A pointer through which a call answers. Null gives [`Error::InvalidValue`].
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> In<T> {
    /// For a pointer that C passed within a struct or an array.
    pub fn member(pointer: *mut T) -> Self {
        Self(pointer)
    }

    pub fn address(&self) -> usize {
        self.0.addr()
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn get(&self) -> Result<&T> {
        self.slice(1).map(|items| &items[0])
    }

    /// An empty array may be null.
    pub fn slice(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        valid(!self.is_null() && self.0.is_aligned() && count <= isize::MAX as usize / size_of::<T>())?;
        // SAFETY: the caller of the entry point passed an array of so many.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

impl In<c_char> {
    pub fn text(&self) -> Result<&CStr> {
        valid(!self.is_null())?;
        // SAFETY: the caller of the entry point passed a C string.
        Ok(unsafe { CStr::from_ptr(self.0) })
    }

    pub fn path(&self) -> Result<&Path> {
        self.text().map(|text| OsStr::from_bytes(text.to_bytes()).as_ref())
    }
}

impl<T> Out<T> {
    /// For a `void *`, whose type another argument decides.
    pub fn cast<U>(&self) -> Out<U> {
        Out(self.0.cast())
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// Fails now, before the call has any effect, if [`Self::write`] would.
    pub fn check(&self) -> Result<()> {
        valid(!self.is_null())
    }

    pub fn write(&self, value: T) -> Result<()> {
        self.write_at(0, value)
    }

    /// For an answer that the caller need not ask for.
    pub fn write_optional(&self, value: T) {
        let _ = self.write(value);
    }

    /// `index` is within the count that the caller gave with the pointer.
    pub fn write_at(&self, index: usize, value: T) -> Result<()> {
        self.check()?;
        // SAFETY: the caller of the entry point passed room for it.
        unsafe { self.0.add(index).write_unaligned(value) };
        Ok(())
    }
}

impl<T: Copy> Out<T> {
    /// For an argument that goes both ways.
    pub fn read(&self) -> Result<T> {
        In(self.0).get().copied()
    }
}

impl Out<c_char> {
    /// Writes as much of `text` as fits, and a terminator.
    pub fn write_text(&self, text: &str, capacity: i32) -> Result<()> {
        valid(capacity > 0)?;
        let bytes = text.bytes().take(capacity as usize - 1).chain([0]);
        bytes.enumerate().try_for_each(|(index, byte)| self.write_at(index, byte as c_char))
    }
}
