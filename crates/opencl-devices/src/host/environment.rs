//! Variables that only drivers see. The real environment would pass them to the program's children, and cannot be
//! changed safely beside other threads. PoCL reads its variables at any time, so they cannot be set for a moment
//! either.

use std::ffi::{CStr, CString, c_char};

use parking_lot::RwLock;

use super::libraries;

/// None is ever removed, as drivers keep the pointers.
static VARIABLES: RwLock<Vec<(&CStr, CString)>> = RwLock::new(Vec::new());

/// Sets a variable for the libraries whose name starts with `library`.
pub fn set(library: &str, name: &'static CStr, value: &str) {
    VARIABLES.write().extend(CString::new(value).map(|value| (name, value)));
    libraries::for_each(&mut |it| {
        if it.is_named(library) {
            // SAFETY: it has the signature of the original.
            unsafe { it.redirect(&[(c"getenv", getenv as *const ())]) };
        }
    });
}

unsafe extern "C" fn getenv(name: *const c_char) -> *const c_char {
    // SAFETY: the caller passes a C string.
    let (wanted, real) = unsafe { (CStr::from_ptr(name), libc::getenv(name)) };
    VARIABLES.read().iter().rfind(|(name, _)| *name == wanted).map_or(real, |(_, value)| value.as_ptr())
}
