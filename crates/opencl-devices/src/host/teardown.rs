//! For a process that is exiting while drivers' threads cannot end: they run a kernel that never does, or were left
//! behind by a fork. The program's own handlers and destructors run as always.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::null_mut;
use std::sync::OnceLock;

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
    // SAFETY: likewise.
    unsafe { skip_nvidia_handlers() };
}

/// The handlers of NVIDIA's Vulkan driver join its threads by functions that they have looked up themselves, and take
/// down a device that the parent still uses. From here on, a call into that driver returns at once.
///
/// # Safety
/// No thread is running the driver's code.
unsafe fn skip_nvidia_handlers() {
    extern "C" fn return_to_caller(signal: c_int, info: &libc::siginfo_t, context: &mut libc::ucontext_t) {
        let registers = &mut context.uc_mcontext.gregs;
        let [at, stack] = [libc::REG_RIP, libc::REG_RSP].map(|register| register as usize);
        // SAFETY: a fault has an address. One at a function's first instruction has the way back on top of the stack.
        unsafe {
            if info.si_addr() as i64 == registers[at] && info.si_code == ACCESS_REFUSED {
                registers[at] = *(registers[stack] as *const i64);
                registers[stack] += 8;
            } else if let Some(own) = OWN_ACTION.get() {
                libc::sigaction(signal, own, null_mut());
            }
        }
    }
    const ACCESS_REFUSED: c_int = 2;
    static OWN_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

    libraries::for_each_of_drivers(|library| {
        if ["libEGL_nvidia", "libGLX_nvidia", "libnvidia-eglcore", "libnvidia-gl"].iter().any(|it| library.is_named(it))
        {
            // SAFETY: the handler has the signature that the flag announces, and zeros are an action with no mask.
            OWN_ACTION.get_or_init(|| unsafe {
                let (sa_sigaction, mut own) = (return_to_caller as *const () as usize, zeroed());
                let action = libc::sigaction { sa_sigaction, sa_flags: libc::SA_SIGINFO, ..zeroed() };
                libc::sigaction(libc::SIGSEGV, &raw const action, &raw mut own);
                own
            });
            library.forbid_calls();
        }
    });
}
