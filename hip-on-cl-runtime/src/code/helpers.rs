//! Processes that run the driver's compiler on idle cores, since drivers build one kernel at a time in each process.
//!
//! While a program is building many kernels, a launch that needs a build waits in its stream's backlog, and the program
//! goes on. The builds that later launches need are ordered meanwhile. A helper takes the fitted code from the cache,
//! and leaves the binary there. If one fails or is slow to start, the launch builds its kernel as it always would.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

use kernel_fit::Fitted;
use opencl_devices::{host, log, messages};
use parking_lot::{Condvar, Mutex};

use crate::cache::{self, Key};
use crate::device::Device;
use crate::opencl::Kernel;
use crate::{memory, process};

/// A helper takes as long to start as this many builds, so a program with fewer gets none.
const BUILDS_WORTH_A_HELPER: usize = 3;
/// After so long without a build, launches stop looking ahead, and helpers end.
const PATIENCE: Duration = Duration::from_secs(3);
/// On NVIDIA's GPUs each helper's context takes device memory, most of which must stay the program's.
const FREE_BYTES_EACH: usize = 4 << 30;

/// By default one for each core, but for that on which the launches build.
static MOST_HELPERS: LazyLock<usize> = LazyLock::new(|| {
    let cores = || host::starting_threads(thread::available_parallelism).map_or(1, usize::from).min(32);
    let jobs = env::var("HIPSPV_BUILD_JOBS").ok().and_then(|it| it.parse().ok()).unwrap_or_else(cores);
    if cache::is_on() && kernel_fit::may_be_cached() { jobs.saturating_sub(1) } else { 0 }
});

/// A device's ordinal, and the key of fitted code.
type Job = (usize, Key);

struct State {
    waiting: VecDeque<Job>,
    running: Vec<Key>,
    /// With those that have failed, which are not replaced.
    helpers: usize,
    builds: usize,
    last_build: Option<Instant>,
}

static STATE: Mutex<State> =
    Mutex::new(State { waiting: VecDeque::new(), running: Vec::new(), helpers: 0, builds: 0, last_build: None });
static CHANGE: Condvar = Condvar::new();
/// Keeps other launches from taking the lock.
static MAY_BE_WANTED: AtomicBool = AtomicBool::new(false);

/// A launch has waited for the driver's compiler.
pub(super) fn note_build() {
    let mut state = STATE.lock();
    (state.builds, state.last_build) = (state.builds + 1, Some(Instant::now()));
    MAY_BE_WANTED.store(state.builds >= BUILDS_WORTH_A_HELPER && *MOST_HELPERS > 0, Relaxed);
}

/// Whether launches should order their builds.
pub(super) fn are_wanted() -> bool {
    if !MAY_BE_WANTED.load(Relaxed) || process::IS_FORKED.load(Relaxed) {
        return false;
    }
    let state = STATE.lock();
    let is_building = !state.running.is_empty() || state.last_build.is_some_and(|it| it.elapsed() < PATIENCE);
    MAY_BE_WANTED.store(is_building, Relaxed);
    is_building
}

pub(super) fn is_ordered(key: Key) -> bool {
    let state = STATE.lock();
    state.running.contains(&key) || state.waiting.iter().any(|job| job.1 == key)
}

/// How many builds are still to come, as far as launches have told.
pub(super) fn orders() -> usize {
    let state = STATE.lock();
    state.waiting.len() + state.running.len()
}

pub(super) fn order(device: &Device, key: Key) {
    let affordable = device.info.target.ptx.map_or(usize::MAX, |_| memory::free_bytes(device) / FREE_BYTES_EACH);
    let mut state = STATE.lock();
    state.waiting.push_back((device.ordinal, key));
    state.last_build = Some(Instant::now());
    CHANGE.notify_all();
    if state.helpers < affordable.min(*MOST_HELPERS) && state.waiting.len() >= BUILDS_WORTH_A_HELPER + state.helpers {
        state.helpers += 1;
        let work = || match employ() {
            Ok(()) => STATE.lock().helpers -= 1,
            Err(why) => log!("a helper for builds has failed: {why}"),
        };
        _ = host::starting_threads(|| thread::Builder::new().name("hipspv helper".into()).spawn(work));
    }
}

/// The caller needs this build now. It waits for a helper that has begun it.
pub(super) fn take_over(key: Key) {
    let mut state = STATE.lock();
    state.waiting.retain(|job| job.1 != key);
    CHANGE.wait_while(&mut state, |state| state.running.contains(&key) && !process::IS_FORKED.load(Relaxed));
}

/// Starts a helper, and keeps it at work until there is none. It ends with its socket, and so with the program.
fn employ() -> io::Result<()> {
    let (mut socket, theirs) = UnixStream::pair()?;
    let mut command = Command::new(jit::tool_path("hipspv"));
    command.arg("build-helper").stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
    // The launch reports what goes wrong, so the helper speaks only to a log.
    command.stderr(if messages::logging() { Stdio::inherit() } else { Stdio::null() });
    let mut helper = command.spawn()?;
    // It holds the other end open.
    drop(command);
    let result = keep_at_work(&mut socket);
    _ = socket.shutdown(std::net::Shutdown::Both);
    _ = helper.wait();
    result
}

fn keep_at_work(socket: &mut UnixStream) -> io::Result<()> {
    socket.read_exact(&mut [0])?;
    // A compiler's first build is slow, so it gets the one that is needed last.
    let mut pick: fn(&mut VecDeque<Job>) -> Option<Job> = VecDeque::pop_back;
    loop {
        let mut state = STATE.lock();
        CHANGE.wait_while_for(&mut state, |state| state.waiting.is_empty(), PATIENCE);
        let Some(job) = pick(&mut state.waiting).filter(|_| !process::is_ending()) else { return Ok(()) };
        state.running.push(job.1);
        drop(state);
        let sent = postcard::to_io(&job, &mut *socket).map(drop).map_err(io::Error::other);
        let answered = sent.and_then(|()| socket.read_exact(&mut [0]));
        let mut state = STATE.lock();
        state.running.retain(|&key| key != job.1);
        state.last_build = Some(Instant::now());
        CHANGE.notify_all();
        answered?;
        pick = VecDeque::pop_front;
    }
}

/// The helper's side. Its standard input is the socket, on which it says each time that it is ready.
pub fn serve() -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    loop {
        socket.write_all(&[0])?;
        let Ok(((ordinal, key), _)) = postcard::from_io::<Job, _>((&mut socket, &mut [])) else { return Ok(()) };
        match build(ordinal, key) {
            Ok(()) => log!("a helper has built {key}"),
            Err(why) => log!("a helper cannot build {key}: {why}"),
        }
    }
}

fn build(ordinal: usize, key: Key) -> Result<(), String> {
    let context = Device::get(ordinal as i32).and_then(Device::context).map_err(|error| format!("{error:?}"))?;
    let fitted: Fitted = cache::load_value(key).ok_or("its code is not in the cache")?;
    Kernel::build(context, &fitted.code, &fitted.options, &fitted.entry_point).map(drop)
}
