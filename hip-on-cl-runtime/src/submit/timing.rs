//! Shows commands to the profiler, if there is one.

use formats::profile_log::{Activity, Memory};

use super::Command;
use crate::error::Result;
use crate::profile::{self, Profiler};
use crate::stream::Stream;

/// For a command that `start` leaves in the queue.
pub fn queued(stream: &Stream, command: &Command, start: impl FnOnce() -> Result<()>) -> Result<()> {
    let Some((profiler, activity)) = observed(command) else { return start() };
    profiler.time_queued(stream.track(), activity, stream.queue(), start)
}

/// For a command that `run` waits for. Its wait for the stream's earlier work does not count.
pub fn blocking(stream: &Stream, command: &Command, run: impl FnOnce() -> Result<()>) -> Result<()> {
    let Some((profiler, activity)) = observed(command) else { return run() };
    // A failure is for the command to meet and report.
    let _ = stream.finish_queue();
    profiler.time_blocking(stream.track(), activity, run)
}

fn observed(command: &Command) -> Option<(&'static Profiler, Activity)> {
    Some((profile::active()?, activity(command)?))
}

/// Kernels record themselves, since a launch may first have to build one.
fn activity(command: &Command) -> Option<Activity> {
    match command {
        Command::Copy(copy) => {
            let [to, from] = copy.kinds().map(|kind| kind.map_or(Memory::Pageable, Memory::from));
            Some(Activity::Copy { from, to, bytes: copy.bytes() })
        }
        Command::Fill(fill) => Some(Activity::Fill { bytes: fill.bytes() }),
        Command::Host(_) => Some(Activity::HostFunction),
        _ => None,
    }
}
