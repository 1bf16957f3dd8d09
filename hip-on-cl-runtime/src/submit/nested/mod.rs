//! Launches from kernels. CUDA does not promise that a child grid starts before its parent has ended, so the host
//! waits for the parent, and reads what it has asked for. It runs those commands depth first in the order of the calls,
//! and those for the tail last, which is one of the orders that any streams and events allow.

mod queue;

pub use queue::LaunchQueues;

use super::Command;
use crate::code::Launch;
use crate::error::Result;
use crate::stream::Stream;

/// Takes a launch that has children, and all its descendants. `start` takes the commands that have none.
pub(super) fn run(stream: &Stream, root: &Launch, start: impl Fn(&Command) -> Result<()>) -> Result<()> {
    let queue = LaunchQueues::of(stream.device).take(stream.device, &root.function.module)?;
    let mut pending = vec![Command::Launch(root.clone())];
    while let Some(command) = pending.pop() {
        match command {
            Command::Launch(launch) if launch.function.may_launch() => {
                Launch { children: Some(queue.memory.clone()), ..launch }.execute(stream, stream.queue())?;
                stream.queue().finish()?;
                pending.extend(queue.take_commands()?.into_iter().rev());
            }
            command => start(&command)?,
        }
    }
    LaunchQueues::of(stream.device).give_back(queue);
    stream.queue().finish()
}
