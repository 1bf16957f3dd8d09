//! PoCL runs a linker for each kernel, and aborts if it cannot wait for it. It cannot where the program ignores
//! SIGCHLD, or reaps all children in a handler. The linker has ended then too, and a failure shows in its missing
//! output.

use std::ffi::c_int;
use std::ptr::null_mut;

use libc::{pid_t, rusage};

use super::libraries;

pub fn tolerate_reaping() {
    let replacements = [(c"wait4", wait4 as *const ()), (c"waitpid", waitpid as *const ())];
    // SAFETY: they have the signatures of the originals.
    libraries::for_each_of_drivers(|library| unsafe { library.redirect(&replacements) });
}

unsafe extern "C" fn waitpid(child: pid_t, status: *mut c_int, options: c_int) -> pid_t {
    // SAFETY: the caller's promise is the same.
    unsafe { wait4(child, status, options, null_mut()) }
}

unsafe extern "C" fn wait4(child: pid_t, status: *mut c_int, options: c_int, usage: *mut rusage) -> pid_t {
    // SAFETY: the caller passes null, or room for each answer.
    unsafe {
        let ended = libc::wait4(child, status, options, usage);
        if ended != -1 || child <= 0 || *libc::__errno_location() != libc::ECHILD {
            return ended;
        }
        if let Some(status) = status.as_mut() {
            *status = 0;
        }
        if let Some(usage) = usage.as_mut() {
            *usage = std::mem::zeroed();
        }
    }
    child
}
