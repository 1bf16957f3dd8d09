//! How a [`Command`] enters a stream: a [`capture`] may take it, or else [`dispatch()`] decides where it runs.

pub mod capture;
mod command;
mod dispatch;
mod nested;
mod per_thread;
mod timing;

use std::sync::Arc;

pub use command::{Command, ValueWait};
pub use dispatch::dispatch;
pub use nested::LaunchQueues;
pub use per_thread::per_thread_stream;

use crate::error::Result;
use crate::stream::{Role, Stream};

/// Takes the work of an asynchronous call. As in HIP, pageable memory is the program's again on return.
pub fn asynchronous(stream: &Arc<Stream>, command: Command) -> Result<()> {
    let Some(command) = capture::intercept(stream, command)? else { return Ok(()) };
    match command {
        Command::Copy(mut copy) if copy.ends_within_call() => {
            let is_immediate = copy.runs_inline() && stream.role == Role::NonBlocking && stream.is_idle();
            let snapshot = if is_immediate { None } else { copy.snapshot_source()? };
            let Some(snapshot) = snapshot else { return synchronous(stream, Command::Copy(copy)) };
            dispatch(stream, Command::Copy(copy))?;
            stream.free(snapshot)
        }
        command => dispatch(stream, command),
    }
}

/// Takes the work of a synchronous call, which has ended on return.
pub fn synchronous(stream: &Arc<Stream>, command: Command) -> Result<()> {
    let Some(command) = capture::intercept(stream, command)? else { return Ok(()) };
    dispatch::dispatch_and_wait(stream, command)
}

/// [`Stream::synchronize`], unless the stream is being captured.
pub fn synchronize(stream: &Arc<Stream>) -> Result<()> {
    capture::permit_stream_wait(stream).and_then(|()| stream.synchronize())
}

/// [`Stream::query`], unless the stream is being captured.
pub fn query(stream: &Arc<Stream>) -> Result<()> {
    capture::permit_stream_wait(stream).and_then(|()| stream.query())
}

/// [`Stream::destroy`], and the end of a capture that began there.
pub fn destroy(stream: &Arc<Stream>) {
    capture::abandon(|origin| origin.id == stream.id);
    stream.destroy();
}
