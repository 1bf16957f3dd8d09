//! Lets commands that come in a burst share a submission. Under Mesa each flush is one, which costs a GPU more than a
//! launch does. A command in a quiet queue starts at once, and this thread starts the others a moment later.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use opencl_devices::host;

use super::channel::Channel;
use crate::error::Result;
use crate::process;

const DELAY: Duration = Duration::from_micros(200);

#[derive(Default)]
pub(super) struct Burst {
    last_start: Option<Instant>,
    is_flush_due: bool,
}

/// Of what, and when.
type Flush = (Weak<Channel>, Instant);

/// `None` if the system gives no thread.
static DUE: LazyLock<Option<Sender<Flush>>> = LazyLock::new(|| {
    let (sender, receiver) = channel::<Flush>();
    let run = move || {
        for (channel, time) in receiver {
            thread::sleep(time.saturating_duration_since(Instant::now()));
            if let Some(channel) = channel.upgrade().filter(|_| !process::is_ending()) {
                channel.burst.lock().is_flush_due = false;
                // The next wait meets the same error.
                _ = channel.flush();
            }
        }
    };
    host::starting_threads(|| thread::Builder::new().name("hipspv flusher".into()).spawn(run)).ok().map(|_| sender)
});

/// Makes sure that what is enqueued will run without a wait.
pub(super) fn start(channel: &Arc<Channel>) -> Result<()> {
    let (now, mut burst) = (Instant::now(), channel.burst.lock());
    let is_busy = burst.last_start.replace(now).is_some_and(|last| now - last < DELAY);
    if is_busy && !burst.is_flush_due {
        burst.is_flush_due = DUE.as_ref().is_some_and(|due| due.send((Arc::downgrade(channel), now + DELAY)).is_ok());
    }
    if is_busy && burst.is_flush_due { Ok(()) } else { channel.flush() }
}
