//! The threads that work through backlogs. A job may block for any time, so each gets a thread at once. The threads
//! are kept for later jobs, as some drivers lose memory for every thread that has called them.

use std::collections::VecDeque;

use opencl_devices::host;
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::error::{Error, Result};

/// Host functions expect the stack of an ordinary thread.
const STACK_BYTES: usize = 8 << 20;
const MAX_IDLE: usize = 64;

type Job = Box<dyn FnOnce() + Send>;

struct State {
    jobs: VecDeque<Job>,
    /// Threads that are at no job. There are never fewer than the jobs that wait.
    idle: usize,
}

static STATE: Mutex<State> = Mutex::new(State { jobs: VecDeque::new(), idle: 0 });
static ARRIVED: Condvar = Condvar::new();

pub fn start(job: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut state = STATE.lock();
    if state.idle == state.jobs.len() {
        let thread = std::thread::Builder::new().name("hipspv stream".into()).stack_size(STACK_BYTES);
        host::starting_threads(|| thread.spawn(serve)).or(Err(Error::OperatingSystem))?;
        state.idle += 1;
    }
    state.jobs.push_back(Box::new(job));
    ARRIVED.notify_one();
    Ok(())
}

fn serve() {
    let mut state = STATE.lock();
    loop {
        let Some(job) = state.jobs.pop_front() else {
            ARRIVED.wait(&mut state);
            continue;
        };
        state.idle -= 1;
        MutexGuard::unlocked(&mut state, job);
        if state.idle >= MAX_IDLE {
            return;
        }
        state.idle += 1;
    }
}
