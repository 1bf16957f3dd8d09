//! The end of the process. Drivers crash if their destructors run beside work in flight, so that work is waited for
//! first. Nothing is torn down, since static destructors still make calls.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use opencl_devices::host::{self, DefaultFloatMode};

use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::{completion, profile};

/// A kernel or host function that never ends must not keep the process alive.
const PATIENCE: Duration = Duration::from_secs(5);

static EXITING: AtomicBool = AtomicBool::new(false);
/// This process was forked from one that had started the drivers, and has none of their threads.
static IS_FORKED: AtomicBool = AtomicBool::new(false);
/// Work has outlasted the patience.
static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// In a forked child it has from the start, as that cannot release anything either.
pub fn has_begun() -> bool {
    EXITING.load(Relaxed) || IS_FORKED.load(Relaxed)
}

/// Fails, with CUDA's codes, where a call could wait for ever.
#[inline]
pub fn check_drivers() -> Result<()> {
    ensure(!IS_FORKED.load(Relaxed), Error::NotInitialized)?;
    ensure(!HAS_GIVEN_UP.load(Relaxed), Error::Deinitialized)
}

pub fn is_main_thread() -> bool {
    // SAFETY: these calls have no preconditions.
    unsafe { libc::gettid() == libc::getpid() }
}

/// `exit` runs its thread's destructors before any `atexit` handler, also before those that a driver adds later.
pub fn watch_main_thread() {
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            begin();
        }
    }
    thread_local!(static WATCH: Watch = const { Watch });

    if is_main_thread() {
        let _ = WATCH.try_with(|_| ());
    }
}

/// Covers an `exit` from another thread than the main one.
pub fn watch_driver() {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(watch_exit);
    watch_main_thread();
}

fn watch_exit() {
    // SAFETY: the library is never unloaded, so the handler stays callable.
    unsafe { libc::atexit(begin) };
}

/// To be called once, when the drivers have started.
pub fn watch_forks() {
    extern "C" fn in_child() {
        IS_FORKED.store(true, Relaxed);
        EXITING.store(false, Relaxed);
        // The thread that forked is the main one here.
        watch_main_thread();
    }
    // SAFETY: as for `watch_exit`.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

extern "C" fn begin() {
    if EXITING.swap(true, Relaxed) {
        return;
    }
    if IS_FORKED.load(Relaxed) {
        host::skip_driver_destructors();
        // SAFETY: a fork copies only its own thread.
        return unsafe { host::skip_driver_waits() };
    }
    let (deadline, _float_mode) = (Instant::now() + PATIENCE, DefaultFloatMode::enter());
    for device in Device::opened() {
        for stream in device.streams.all() {
            while stream.is_done() == Ok(false) {
                if Instant::now() >= deadline {
                    HAS_GIVEN_UP.store(true, Relaxed);
                    break;
                }
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        completion::settle(device);
    }
    if HAS_GIVEN_UP.load(Relaxed) {
        host::skip_driver_destructors();
    }
    if let Some(profiler) = profile::active() {
        profiler.collect();
    }
}
