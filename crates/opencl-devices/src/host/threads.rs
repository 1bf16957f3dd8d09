//! A driver may start threads long after it was opened, from any thread of the program. TBB does so at a launch.

use std::ffi::{c_int, c_void};

use libc::{pthread_attr_t, pthread_t};

use super::{libraries, starting_threads};

pub fn detach_from_creators() {
    // SAFETY: it has the signature of the original.
    libraries::for_each_of_drivers(|library| unsafe { library.redirect(&[(c"pthread_create", create as *const ())]) });
}

unsafe extern "C" fn create(
    thread: *mut pthread_t,
    attributes: *const pthread_attr_t,
    run: extern "C" fn(*mut c_void) -> *mut c_void,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: the caller's promise is the same.
    starting_threads(|| unsafe { libc::pthread_create(thread, attributes, run, argument) })
}
