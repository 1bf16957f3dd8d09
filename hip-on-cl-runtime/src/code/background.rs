//! A thread for builds that no launch waits for. Drivers crash if their destructors run beside a build, so the process
//! does not end during one.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};
use std::time::Duration;

use opencl_devices::host;
use parking_lot::{Condvar, Mutex};

use crate::process;

/// Drivers' compilers recurse deeply. It is twice what a program's main thread has.
const STACK_BYTES: usize = 16 << 20;
/// Longer than any build. A signal handler that exits may have stopped its thread with a lock that the build needs.
const PATIENCE: Duration = Duration::from_secs(600);

type Job = Box<dyn FnOnce() + Send>;

struct Jobs {
    waiting: VecDeque<Job>,
    /// With the one that runs.
    unfinished: usize,
}

static JOBS: Mutex<Jobs> = Mutex::new(Jobs { waiting: VecDeque::new(), unfinished: 0 });
static CHANGE: Condvar = Condvar::new();
static THREAD: LazyLock<Option<ThreadId>> = LazyLock::new(|| {
    let builder = thread::Builder::new().name("hipspv builder".into()).stack_size(STACK_BYTES);
    host::starting_threads(|| builder.spawn(serve)).ok().map(|it| it.thread().id())
});

/// The job is dropped if the process ends before its turn, or can have no more threads.
pub fn start(job: impl FnOnce() + Send + 'static) {
    /// If this thread calls `exit`, only its own destructors come before the drivers'.
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            finish();
        }
    }
    thread_local!(static WATCH: Watch = const { Watch });

    if process::is_ending() || THREAD.is_none() {
        return;
    }
    // The main thread has a watch already, which also drops the jobs that wait.
    if !process::is_main_thread() {
        let _ = WATCH.try_with(|_| ());
    }
    let mut jobs = JOBS.lock();
    jobs.waiting.push_back(Box::new(job));
    jobs.unfinished += 1;
    CHANGE.notify_all();
}

/// Waits until no job is left, and tells whether it came to that.
pub fn finish() -> bool {
    if process::IS_FORKED.load(Relaxed) {
        return true;
    }
    let mut jobs = JOBS.lock();
    // A compiler calls `exit` on a fatal error.
    if jobs.unfinished > 0 && *THREAD != Some(thread::current().id()) {
        CHANGE.wait_while_for(&mut jobs, |jobs| jobs.unfinished > 0, PATIENCE);
    }
    jobs.unfinished == 0
}

fn serve() {
    loop {
        let mut jobs = JOBS.lock();
        CHANGE.wait_while(&mut jobs, |jobs| jobs.waiting.is_empty());
        let job = jobs.waiting.pop_front().filter(|_| !process::is_ending());
        drop(jobs);
        let _ = job.map(|job| panic::catch_unwind(AssertUnwindSafe(job)));
        JOBS.lock().unfinished -= 1;
        CHANGE.notify_all();
    }
}
