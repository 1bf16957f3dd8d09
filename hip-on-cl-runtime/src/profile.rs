//! Writes the log that `hipspv profile` asks for. When it has not asked, each hook is one test of a flag.
//!
//! Work in a queue is timed by the driver and not waited for, so streams overlap as they do unobserved.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

use formats::profile_log;
use formats::profile_log::{Activity, Memory, Record, Track};
use opencl_devices::complain;
use parking_lot::Mutex;

use crate::code::Launch;
use crate::error::Result;
use crate::memory::Kind;
use crate::opencl::{Marker, Moment};
use crate::stream::{Command, Role, Stream};

/// The headers add it to some names.
const ABI_SUFFIX: &str = "R0600";

pub struct Profiler {
    log: File,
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
        let log = File::options().append(true).open(std::env::var_os(profile_log::VARIABLE)?);
        let log = log.inspect_err(|why| complain!("cannot open the log of the profile: {why}")).ok()?;
        Some(Profiler { log, unfinished: Mutex::default() })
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
        // SAFETY: the call has no preconditions.
        self.write(Track::Thread(unsafe { libc::gettid() } as u32), start, now() - start, activity);
    }

    /// `enqueue` gives the marker of the kernel itself.
    pub fn launch(&self, stream: &Stream, launch: &Launch, enqueue: impl FnOnce() -> Result<Marker>) -> Result<()> {
        let (name, grid, block) = (launch.function.kernel().name.into(), launch.shape.grid, launch.shape.block);
        let activity = Activity::Kernel { name, grid, block };
        self.follow(stream, Unfinished { activity, enqueued: now(), before: None, last: enqueue()? });
        Ok(())
    }

    /// Times a command that `enqueue` leaves in the queue.
    pub fn enqueue(&self, stream: &Stream, command: &Command, enqueue: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(activity) = activity(command) else { return enqueue() };
        let (enqueued, before) = (now(), Some(stream.queue.marker()?));
        enqueue()?;
        self.follow(stream, Unfinished { activity, enqueued, before, last: stream.queue.marker()? });
        Ok(())
    }

    /// Times a command that `run` waits for, less its wait for the stream's earlier work.
    pub fn run(&self, stream: &Stream, command: &Command, run: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(activity) = activity(command) else { return run() };
        // A failure is for the command to meet and report.
        let _ = stream.finish_queue();
        let start = now();
        run().inspect(|()| self.write(track(stream), start, now() - start, activity))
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

    fn follow(&self, stream: &Stream, work: Unfinished) {
        self.unfinished.lock().entry(track(stream)).or_default().push_back(work);
    }

    fn write(&self, track: Track, start: u64, nanoseconds: u64, activity: Activity) {
        let record = Record { process: std::process::id(), track, start, nanoseconds, activity };
        // A full disk must not fail the program.
        let _ = (&self.log).write_all(&record.to_bytes());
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
        // The calls that clang generates begin with underscores, and would only be noise.
        let is_call = |word: &&str| word.strip_prefix("hip").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        if let Some(name) = self.closure.rsplit("::").find(is_call) {
            self.profiler.on_this_thread(self.start, Activity::Call(name.trim_end_matches(ABI_SUFFIX).into()));
        }
        self.profiler.collect();
    }
}

fn track(stream: &Stream) -> Track {
    Track::Stream { device: stream.device.ordinal, id: stream.id, is_null: stream.role == Role::Null }
}

/// Kernels record themselves, since a launch may first have to build one.
fn activity(command: &Command) -> Option<Activity> {
    match command {
        Command::Copy(copy) => {
            let [to, from] = copy.kinds().map(|kind| match kind {
                None => Memory::Pageable,
                Some(Kind::Pinned | Kind::Registered) => Memory::Pinned,
                Some(Kind::Managed) => Memory::Managed,
                Some(Kind::Device) => Memory::Device,
            });
            Some(Activity::Copy { from, to, bytes: copy.bytes() })
        }
        Command::Fill(fill) => Some(Activity::Fill { bytes: fill.bytes() }),
        Command::Host(_) => Some(Activity::HostFunction),
        _ => None,
    }
}
