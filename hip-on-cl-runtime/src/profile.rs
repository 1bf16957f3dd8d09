//! Writes the log that `hipspv profile` asks for. When it has not asked, each hook is one test of a flag.
//!
//! Work in a queue is timed by the driver and not waited for, so streams overlap as they do unobserved.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use formats::log::Writer;
use formats::profile_log;
use formats::profile_log::{Activity, Record, Track};
use opencl_devices::complain;
use parking_lot::Mutex;

use crate::error::Result;
use crate::opencl::{Marker, Moment, Queue};
use crate::thread;

/// The headers add it to some names.
const ABI_SUFFIX: &str = "R0600";

pub struct Profiler {
    pub counts_work: bool,
    log: Writer,
    /// In the order in which each stream's work ends.
    unfinished: Mutex<BTreeMap<Track, VecDeque<Unfinished>>>,
}

struct Unfinished {
    activity: Activity,
    /// By the host's clock, just before the first marker.
    enqueued: u64,
    /// Stands before work that takes several commands.
    before: Option<Marker>,
    last: Marker,
}

/// An API call, which is recorded when this is dropped.
pub struct Call<'a> {
    profiler: &'a Profiler,
    /// Such as `hipspv::api::allocation::hipMalloc::{{closure}}`.
    closure: &'a str,
    start: u64,
}

thread_local!(static IN_CALL: Cell<bool> = const { Cell::new(false) });

#[inline]
pub fn active() -> Option<&'static Profiler> {
    static PROFILER: LazyLock<Option<Profiler>> = LazyLock::new(|| {
        let log = Writer::open(profile_log::VARIABLE)?;
        let log = log.inspect_err(|why| complain!("cannot open the log of the profile: {why}")).ok()?;
        let counts_work = std::env::var_os(profile_log::COUNTS_VARIABLE).is_some();
        Some(Profiler { counts_work, log, unfinished: Mutex::default() })
    });
    PROFILER.as_ref()
}

/// Nanoseconds of a clock that all processes share.
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a timespec.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &raw mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

impl Profiler {
    /// `None` within another call, on which an entry point may be built.
    #[cold]
    pub fn begin_call<'a>(&'a self, closure: &'a str) -> Option<Call<'a>> {
        (!IN_CALL.replace(true)).then(|| Call { profiler: self, closure, start: now() })
    }

    /// Records what began at `start` and has just ended.
    pub fn on_this_thread(&self, start: u64, activity: Activity) {
        self.on_track(Track::Thread(thread::id()), start, activity);
    }

    pub fn on_track(&self, track: Track, start: u64, activity: Activity) {
        self.write(track, start, now() - start, activity);
    }

    /// Times a kernel, whose own marker `enqueue` gives.
    pub fn time_kernel(
        &self,
        track: Track,
        activity: Activity,
        enqueue: impl FnOnce() -> Result<Marker>,
    ) -> Result<()> {
        self.follow(track, Unfinished { activity, enqueued: now(), before: None, last: enqueue()? });
        Ok(())
    }

    /// Times the commands that `start` leaves in `queue`.
    pub fn time_queued(
        &self,
        track: Track,
        activity: Activity,
        queue: &Queue,
        start: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (enqueued, before) = (now(), Some(queue.marker()?));
        start()?;
        self.follow(track, Unfinished { activity, enqueued, before, last: queue.marker()? });
        Ok(())
    }

    /// Times work that has ended when `run` returns.
    pub fn time_blocking(&self, track: Track, activity: Activity, run: impl FnOnce() -> Result<()>) -> Result<()> {
        let start = now();
        run().inspect(|()| self.on_track(track, start, activity))
    }

    /// Records the work that has finished.
    pub fn collect(&self) {
        self.unfinished.lock().retain(|&track, queue| {
            while let Some(work) = queue.pop_front_if(|work| work.last.is_complete() != Ok(false)) {
                if let Ok((start, nanoseconds)) = work.span() {
                    self.write(track, start, nanoseconds, work.activity);
                }
            }
            !queue.is_empty()
        });
    }

    fn follow(&self, track: Track, work: Unfinished) {
        self.unfinished.lock().entry(track).or_default().push_back(work);
    }

    fn write(&self, track: Track, start: u64, nanoseconds: u64, activity: Activity) {
        self.log.append(&Record { process: std::process::id(), track, start, nanoseconds, activity });
    }
}

impl Unfinished {
    /// Its start by the host's clock, and its length.
    fn span(&self) -> Result<(u64, u64)> {
        let (first, beginning) = self.before.as_ref().map_or((&self.last, Moment::Started), |it| (it, Moment::Ended));
        let (start, end) = (first.time_of(beginning)?, self.last.time_of(Moment::Ended)?);
        Ok((self.enqueued + start.saturating_sub(first.time_of(Moment::Enqueued)?), end.saturating_sub(start)))
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        IN_CALL.set(false);
        if let Some(name) = name_of_call(self.closure) {
            self.profiler.on_this_thread(self.start, Activity::Call(name.into()));
        }
        self.profiler.collect();
    }
}

/// `None` for the calls that clang generates, which begin with underscores, and would only be noise.
pub fn name_of_call(closure: &str) -> Option<&str> {
    let is_call = |word: &&str| matches!(word.split_once(char::is_uppercase), Some(("hip" | "cuda" | "cu", _)));
    Some(closure.rsplit("::").find(is_call)?.trim_end_matches(ABI_SUFFIX))
}
