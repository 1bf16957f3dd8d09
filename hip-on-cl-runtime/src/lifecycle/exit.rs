//! The end of the process. Drivers crash if their destructors run beside work in flight, so that work is waited for
//! first. Nothing is torn down, since static destructors still make calls.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use opencl_devices::host::{self, DefaultFloatMode};

use crate::code::background;
use crate::device::Device;
use crate::memory::VectorClock;
use crate::process::{self, IS_EXITING, IS_FORKED, IS_SHUT_DOWN};
use crate::stream::{Streams, completion};
use crate::{opencl, profile};

/// A kernel or host function that never ends must not keep the process alive.
const TIMEOUT: Duration = Duration::from_secs(5);

static HAS_TIMED_OUT: AtomicBool = AtomicBool::new(false);

/// `exit` runs its thread's destructors before any `atexit` handler, also before those that a driver adds later.
pub fn watch_main_thread() {
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            begin();
        }
    }
    thread_local!(static WATCH: Watch = const { Watch });

    if process::is_main_thread() {
        let _ = WATCH.try_with(|_| ());
    }
}

/// Covers an `exit` from another thread than the main one.
pub(super) fn watch_driver() {
    static REGISTERED: Once = Once::new();
    // SAFETY: the library is never unloaded, so the handler stays callable.
    REGISTERED.call_once(|| _ = unsafe { libc::atexit(shut_down) });
    watch_main_thread();
}

/// To be called once, when the drivers have started.
pub(super) fn watch_forks() {
    extern "C" fn in_child() {
        IS_FORKED.store(true, Relaxed);
        IS_EXITING.store(false, Relaxed);
        // The thread that forked is the main one here.
        watch_main_thread();
    }
    // SAFETY: the library is never unloaded, so the handler stays callable.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

extern "C" fn shut_down() {
    begin();
    let is_busy = |device: &Device| Streams::of(device).busy().iter().any(|stream| stream.is_done() == Ok(false));
    let is_stuck = !IS_FORKED.load(Relaxed) && HAS_TIMED_OUT.load(Relaxed) && Device::opened().any(is_busy);
    IS_SHUT_DOWN.store(is_stuck, Relaxed);
}

fn begin() {
    if IS_EXITING.swap(true, Relaxed) {
        return;
    }
    if IS_FORKED.load(Relaxed) {
        host::skip_driver_destructors();
        // SAFETY: a fork copies only its own thread.
        return unsafe { host::skip_driver_waits() };
    }
    let is_building = !background::finish();
    let (deadline, _float_mode) = (Instant::now() + TIMEOUT, DefaultFloatMode::enter());
    for device in Device::opened() {
        for stream in Streams::of(device).busy() {
            while stream.is_done() == Ok(false) {
                if Instant::now() >= deadline {
                    HAS_TIMED_OUT.store(true, Relaxed);
                    break;
                }
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        completion::settle(device, &VectorClock::default);
    }
    if is_building || HAS_TIMED_OUT.load(Relaxed) || opencl::check_kernels().is_err() {
        host::skip_driver_destructors();
    }
    if let Some(profiler) = profile::active() {
        profiler.collect();
    }
}
