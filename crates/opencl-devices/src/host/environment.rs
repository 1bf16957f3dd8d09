//! Variables that only drivers see. The real environment would pass them to the program's children, and cannot be
//! changed safely beside other threads. PoCL reads its variables at any time, so they cannot be set for a moment
//! either.

use std::ffi::{CStr, CString, c_char, c_void};

use parking_lot::RwLock;

use super::libraries;

/// None is ever removed, as drivers keep the pointers.
static VARIABLES: RwLock<Vec<(&CStr, CString)>> = RwLock::new(Vec::new());
/// The starts of the names of the libraries that see them.
static READERS: RwLock<Vec<&str>> = RwLock::new(Vec::new());

/// Sets a variable for the libraries whose name starts with `library`.
pub fn set(library: &'static str, name: &'static CStr, value: &str) {
    VARIABLES.write().extend(CString::new(value).map(|value| (name, value)));
    READERS.write().push(library);
    redirect_readers();
}

/// Makes what is set reach the drivers that the OpenCL loader has yet to open, before they start.
pub fn follow_loader() {
    /// The loader asks for a driver's entry point between opening and starting it.
    unsafe extern "C" fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void {
        redirect_readers();
        // SAFETY: the caller's arguments are passed on.
        unsafe { libc::dlsym(library, name) }
    }
    _ = cl3::load_library();
    libraries::for_each(&mut |it| {
        if it.is_named("libOpenCL.") {
            // SAFETY: it has the signature of the original.
            unsafe { it.redirect(&[(c"dlsym", dlsym as *const ())]) };
        }
    });
}

/// Runs `start`. Khronos' loader splits its lists where they lie, so the program's children would get only the first item.
pub fn keeping_lists<T>(start: impl FnOnce() -> T) -> T {
    // SAFETY: the names are C strings, and so are the values, which the C library never frees.
    let lists = [c"OCL_ICD_FILENAMES", c"OPENCL_LAYERS"].map(|name| unsafe {
        let place = libc::getenv(name.as_ptr());
        (!place.is_null()).then(|| (place, CStr::from_ptr(place).to_owned()))
    });
    let started = start();
    for (place, whole) in lists.into_iter().flatten() {
        // SAFETY: it is as long as it was, and writable if it has been cut.
        unsafe {
            if CStr::from_ptr(place).count_bytes() < whole.count_bytes() {
                place.copy_from(whole.as_ptr(), whole.count_bytes());
            }
        }
    }
    started
}

fn redirect_readers() {
    let readers = READERS.read().clone();
    libraries::for_each(&mut |it| {
        if readers.iter().any(|name| it.is_named(name)) {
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_that_the_loader_cuts_is_whole_again() {
        // SAFETY: no other test of this crate reads the environment, and `setenv` makes a writable copy.
        unsafe { std::env::set_var("OPENCL_LAYERS", "a.so:b.so") };
        super::keeping_lists(|| {
            // SAFETY: as above, and the value is longer than that.
            unsafe { libc::getenv(c"OPENCL_LAYERS".as_ptr()).add(4).write(0) };
            assert_eq!(std::env::var("OPENCL_LAYERS").unwrap(), "a.so");
        });
        assert_eq!(std::env::var("OPENCL_LAYERS").unwrap(), "a.so:b.so");
    }
}
