//! The end of the process. Drivers crash if their destructors run beside work in flight, so that work is waited for
//! first. Nothing is torn down, since static destructors still make calls.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use opencl_devices::host::{self, DefaultFloatMode};

use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::memory::Horizon;
use crate::{completion, profile};

/// A kernel or host function that never ends must not keep the process alive.
const PATIENCE: Duration = Duration::from_secs(5);

static EXITING: AtomicBool = AtomicBool::new(false);
/// This process was forked from one that had started the drivers, and has none of their threads.
static IS_FORKED: AtomicBool = AtomicBool::new(false);
/// Work has outlasted the patience.
static IS_OVERDUE: AtomicBool = AtomicBool::new(false);
/// It still runs when the handlers that are younger than the driver have. CUDA's runtime shuts down at that moment.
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
    // SAFETY: the library is never unloaded, so the handler stays callable.
    REGISTERED.call_once(|| _ = unsafe { libc::atexit(shut_down) });
    watch_main_thread();
}

/// To be called once, when the drivers have started.
pub fn watch_forks() {
    extern "C" fn in_child() {
        IS_FORKED.store(true, Relaxed);
        EXITING.store(false, Relaxed);
        // The thread that forked is the main one here.
        watch_main_thread();
    }
    // SAFETY: the library is never unloaded, so the handler stays callable.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

extern "C" fn shut_down() {
    begin();
    let is_busy = |device: &Device| device.streams.busy().iter().any(|stream| stream.is_done() == Ok(false));
    HAS_GIVEN_UP.store(!IS_FORKED.load(Relaxed) && IS_OVERDUE.load(Relaxed) && Device::opened().any(is_busy), Relaxed);
}

fn begin() {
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
        for stream in device.streams.busy() {
            while stream.is_done() == Ok(false) {
                if Instant::now() >= deadline {
                    IS_OVERDUE.store(true, Relaxed);
                    break;
                }
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        completion::settle(device, &Horizon::default);
    }
    if IS_OVERDUE.load(Relaxed) {
        host::skip_driver_destructors();
    }
    if let Some(profiler) = profile::active() {
        profiler.collect();
    }
}
