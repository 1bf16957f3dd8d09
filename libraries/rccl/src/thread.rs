//! The library's own threads, which stay out of the program's way as the runtime's do.

use std::thread::{Builder, JoinHandle};

use crate::error::{Error, Result};

unsafe extern "C" {
    fn fesetenv(environment: isize) -> i32;
}

const FE_DFL_ENV: isize = -1;

/// The thread takes no signal but its own faults, and has the default rounding whatever the program's is.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    let thread = Builder::new().name(name.into()).spawn(|| {
        // SAFETY: the set is initialised before it is read, and the calls change only this thread.
        unsafe {
            let mut signals = std::mem::zeroed();
            libc::sigfillset(&raw mut signals);
            for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGABRT] {
                libc::sigdelset(&raw mut signals, fault);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &raw const signals, std::ptr::null_mut());
            fesetenv(FE_DFL_ENV);
        }
        work();
    });
    thread.map_err(|error| Error::system(format!("cannot start a thread: {error}")))
}
