//! Keeps drivers and the program out of each other's way. A GPU shares nothing with the process that uses it. A driver
//! for CPUs runs in it: it installs signal handlers, starts threads that inherit their creator's state, and has
//! destructors that wait for those threads.

mod affinity;
mod children;
pub(crate) mod environment;
mod faults;
mod float_mode;
pub mod libraries;
mod signals;
pub(crate) mod stacks;
mod teardown;
mod threads;

pub use faults::{catch_kernel_faults, kernel_fault, until_kernel_fault};
pub use float_mode::DefaultFloatMode;
use parking_lot::Mutex;
pub use teardown::{skip_driver_destructors, skip_driver_waits};

/// Runs `start`, which loads drivers or opens a device, and takes back what they did to the process.
pub fn starting_drivers<T>(start: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    // Intel's runtime counts the cores of the main thread, whichever thread calls it.
    let _main_thread = affinity::AllCores::for_thread(std::process::id() as libc::pid_t);
    // Signals stay blocked, and so pending, until the program's handlers are back.
    starting_threads(|| {
        let handlers = signals::Handlers::save();
        let started = environment::keeping_lists(|| libraries::note_loaded_by(start));
        handlers.restore();
        children::tolerate_reaping();
        threads::detach_from_creators();
        started
    })
}

/// Runs `start`, whose new threads get none of the program's signals, all of its cores, and the default float mode.
pub fn starting_threads<T>(start: impl FnOnce() -> T) -> T {
    let _state = (signals::Blocked::new(), affinity::AllCores::for_thread(0), DefaultFloatMode::enter());
    start()
}

/// Runs `build`, in which a driver's compiler may install signal handlers and start threads. It can take long, so
/// signals get through.
pub fn building<T>(build: impl FnOnce() -> T) -> T {
    let (handlers, _cores) = (signals::Handlers::save(), affinity::AllCores::for_thread(0));
    let built = build();
    handlers.restore();
    built
}
