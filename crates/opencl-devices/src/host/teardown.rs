//! For a process that is exiting while drivers' threads cannot end: they run a kernel that never does, or were left
//! behind by a fork. The program's own handlers and destructors run as always.

use std::ffi::c_int;

use super::libraries;

/// Intel's runtime waits for all its queues in a destructor.
pub fn skip_driver_destructors() {
    libraries::for_each_of_drivers(|library| library.forget_destructors());
}

/// Mesa joins its threads in an `atexit` handler, which cannot be taken back.
///
/// # Safety
/// None of the drivers' threads exists in this process.
pub unsafe fn skip_driver_waits() {
    extern "C" fn succeed() -> c_int {
        0
    }
    let waits = [
        c"pthread_join",
        c"pthread_mutex_lock",
        c"pthread_mutex_unlock",
        c"pthread_cond_signal",
        c"pthread_cond_broadcast",
        c"pthread_cond_destroy",
    ];
    // SAFETY: each returns a status, and there is no other thread to wait for or to keep out.
    libraries::for_each_of_drivers(|it| unsafe { it.redirect(&waits.map(|name| (name, succeed as *const ()))) });
}
