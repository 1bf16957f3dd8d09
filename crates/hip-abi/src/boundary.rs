//! What the entry points of all our libraries share: a wrapper that stops panics, and types for C's pointers.
//!
//! An [`In`] or [`Out`] is an argument from C, whose API says that it is null or valid for the count that comes with
//! it. Safe Rust can make only a null one, which is why their methods are safe.

use std::ffi::{CStr, OsStr, c_char};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// A library's error type, and the C status that stands for it.
pub trait ApiError: Sized {
    type Status;
    const SUCCESS: Self::Status;
    /// For a null or misaligned pointer, or an impossible count.
    const INVALID_ARGUMENT: Self;
    /// For a panic.
    const INTERNAL: Self;

    fn status(self) -> Self::Status;
}

/// Runs the body of an entry point.
#[inline]
pub fn entry<E: ApiError>(body: impl FnOnce() -> Result<(), E>) -> E::Status {
    status(catch_panic(body))
}

/// For a library that looks at the result before C does, and for work on its own threads.
#[inline]
pub fn catch_panic<E: ApiError>(body: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(E::INTERNAL))
}

pub fn status<E: ApiError>(result: Result<(), E>) -> E::Status {
    result.map_or_else(E::status, |()| E::SUCCESS)
}

fn valid<E: ApiError>(condition: bool) -> Result<(), E> {
    if condition { Ok(()) } else { Err(E::INVALID_ARGUMENT) }
}

/// A pointer through which a call reads. Null gives [`ApiError::INVALID_ARGUMENT`].
#[repr(transparent)]
pub struct In<T, E>(*const T, PhantomData<E>);

/// A pointer through which a call answers. Null gives [`ApiError::INVALID_ARGUMENT`].
#[repr(transparent)]
pub struct Out<T, E>(*mut T, PhantomData<E>);

impl<T, E: ApiError> In<T, E> {
    pub const NULL: Self = Self(std::ptr::null(), PhantomData);

    /// For a pointer that C passed within a struct.
    ///
    /// # Safety
    /// While the result lives, `pointer` is null or valid for all that is read through it.
    pub unsafe fn from_raw(pointer: *const T) -> Self {
        Self(pointer, PhantomData)
    }

    pub fn address(&self) -> usize {
        self.0.addr()
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn get(&self) -> Result<&T, E> {
        self.slice(1).map(|items| &items[0])
    }

    /// An empty array may be null.
    pub fn slice(&self, count: usize) -> Result<&[T], E> {
        if count == 0 {
            return Ok(&[]);
        }
        valid(!self.is_null() && self.0.is_aligned() && count <= isize::MAX as usize / size_of::<T>())?;
        // SAFETY: the caller of the entry point passed an array of so many.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

impl<E: ApiError> In<c_char, E> {
    pub fn text(&self) -> Result<&CStr, E> {
        valid(!self.is_null())?;
        // SAFETY: the caller of the entry point passed a C string.
        Ok(unsafe { CStr::from_ptr(self.0) })
    }

    pub fn os_str(&self) -> Result<&OsStr, E> {
        self.text().map(|text| OsStr::from_bytes(text.to_bytes()))
    }

    pub fn path(&self) -> Result<&Path, E> {
        self.os_str().map(Path::new)
    }
}

impl<T, E: ApiError> Out<T, E> {
    /// # Safety
    /// While the result lives, `pointer` is null or valid for all that is written through it.
    pub unsafe fn from_raw(pointer: *mut T) -> Self {
        Self(pointer, PhantomData)
    }

    /// To pass on to another entry point.
    pub fn as_ptr(&self) -> *mut T {
        self.0
    }

    /// For a `void *`, whose type another argument decides.
    pub fn cast<U>(&self) -> Out<U, E> {
        Out(self.0.cast(), PhantomData)
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// Fails now, before the call has any effect, if [`Self::write`] would.
    pub fn check(&self) -> Result<(), E> {
        valid(!self.is_null())
    }

    pub fn write(&self, value: T) -> Result<(), E> {
        self.write_at(0, value)
    }

    /// For an answer that the caller need not ask for.
    pub fn write_optional(&self, value: T) {
        let _ = self.write(value);
    }

    /// `index` is within the count that the caller gave with the pointer.
    pub fn write_at(&self, index: usize, value: T) -> Result<(), E> {
        self.check()?;
        // SAFETY: the caller of the entry point passed room for it.
        unsafe { self.0.add(index).write_unaligned(value) };
        Ok(())
    }
}

impl<T: Copy, E: ApiError> Out<T, E> {
    /// For an argument that goes both ways.
    pub fn read(&self) -> Result<T, E> {
        In(self.0, PhantomData).get().copied()
    }

    /// The caller has made room for as many as there are.
    pub fn write_slice(&self, items: &[T]) -> Result<(), E> {
        self.check()?;
        // SAFETY: the caller of the entry point passed that room, and bytes need no alignment.
        unsafe { self.0.cast::<u8>().copy_from(items.as_ptr().cast(), size_of_val(items)) };
        Ok(())
    }
}

impl<E: ApiError> Out<c_char, E> {
    /// Writes as much of `text` as fits, and a terminator.
    pub fn write_text(&self, text: &str, capacity: i32) -> Result<(), E> {
        valid(capacity > 0)?;
        let bytes = text.bytes().take(capacity as usize - 1).chain([0]);
        bytes.enumerate().try_for_each(|(index, byte)| self.write_at(index, byte as c_char))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    enum Error {
        Invalid = -1,
        Internal = -2,
    }

    impl ApiError for Error {
        type Status = i32;
        const SUCCESS: i32 = 7;
        const INVALID_ARGUMENT: Self = Self::Invalid;
        const INTERNAL: Self = Self::Internal;

        fn status(self) -> i32 {
            self as i32
        }
    }

    #[test]
    fn an_entry_point_answers_in_its_own_librarys_status() {
        assert_eq!(entry::<Error>(|| Ok(())), 7);
        assert_eq!(entry(|| In::<u32, Error>::NULL.get().map(drop)), -1);
        assert_eq!(entry::<Error>(|| panic!("a bug")), -2);
    }

    #[test]
    fn an_array_is_aligned_and_null_only_if_empty() {
        let words = [1_u32, 2];
        // SAFETY: `words` outlives both, and holds all that is read.
        let (whole, skewed) =
            unsafe { (In::<_, Error>::from_raw(words.as_ptr()), In::<_, Error>::from_raw(words.as_ptr().byte_add(1))) };
        assert_eq!(whole.slice(2), Ok(&words[..]));
        assert_eq!(whole.slice(usize::MAX), Err(Error::Invalid));
        assert_eq!(skewed.slice(1), Err(Error::Invalid));
        assert_eq!(In::<u32, Error>::NULL.slice(0), Ok(&[][..]));
    }
}
