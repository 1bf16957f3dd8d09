//! The end of the process. Drivers crash if their destructors run beside work in flight, so that work is waited for
//! first. Nothing is torn down, since static destructors still make calls.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::device::Device;
use crate::{completion, profile};

/// A kernel or host function that never ends must not keep the process alive.
const PATIENCE: Duration = Duration::from_secs(5);

static EXITING: AtomicBool = AtomicBool::new(false);
/// The process that opened a driver. A forked child has none of its threads.
static OWNER: AtomicI32 = AtomicI32::new(0);

pub fn has_begun() -> bool {
    EXITING.load(Relaxed)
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
    REGISTERED.call_once(|| {
        OWNER.store(std::process::id() as i32, Relaxed);
        // SAFETY: the library is never unloaded, so the handler stays callable.
        unsafe { libc::atexit(begin) };
    });
    watch_main_thread();
}

extern "C" fn begin() {
    if EXITING.swap(true, Relaxed) || OWNER.load(Relaxed) != std::process::id() as i32 {
        return;
    }
    let deadline = Instant::now() + PATIENCE;
    for device in Device::opened() {
        for stream in device.streams.all() {
            while stream.is_done() == Ok(false) && Instant::now() < deadline {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        completion::settle(device);
    }
    if let Some(profiler) = profile::active() {
        profiler.collect();
    }
}
