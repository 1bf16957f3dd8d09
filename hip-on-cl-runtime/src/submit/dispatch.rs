//! Where a command runs. Small work in an idle stream runs in the caller. Work that needs the host runs in the thread
//! of the stream's backlog. All else is left in the driver's queue.

use std::sync::Arc;

use hip_abi::boundary::status;
use opencl_devices::host::DefaultFloatMode;

use super::{Command, nested, timing};
use crate::code::{GridBarrier, Launch};
use crate::error::{Error, Result, Status};
use crate::memory::VectorClock;
use crate::stream::{Role, Stream, completion};
use crate::{check, thread};

/// Puts `command` after the stream's earlier work, past any capture, and does not wait.
pub fn dispatch(stream: &Arc<Stream>, mut command: Command) -> Result<()> {
    stream.device.health()?;
    if let (Command::Launch(launch), Some(checker)) = (&mut command, check::active()) {
        launch.made_at = Some(checker.now());
    }
    // A kernel may fault before its own launch returns. That shows at the next wait, as on a GPU.
    place(stream, command).or_else(|error| if fault_behind(stream, error).is_some() { Ok(()) } else { Err(error) })
}

fn fault_behind(stream: &Stream, error: Error) -> Option<Error> {
    let is_drivers = matches!(error, Error::Unknown | Error::LaunchOutOfResources | Error::IllegalAddress);
    is_drivers.then(|| completion::find_fault(stream.device))?.err()
}

fn place(stream: &Arc<Stream>, command: Command) -> Result<()> {
    stream.limit_queue();
    follow_other_streams(stream, &command)?;
    if matches!(&command, Command::Launch(launch) if launch.orders_build(stream)) {
        return stream.schedule(true, move |stream| take_turn(stream, &command));
    }
    if stream.is_idle() && runs_inline(stream, &command) {
        return run(stream, &command);
    }
    match command {
        Command::Record(event) => event.record(stream),
        Command::Wait(event) => event.hold_back(stream),
        Command::Free(allocation) => stream.free(allocation),
        command => schedule(stream, command),
    }
}

/// As [`dispatch`] and a wait, with fewer calls to the driver.
pub fn dispatch_and_wait(stream: &Arc<Stream>, command: Command) -> Result<()> {
    completion::may_wait()?;
    stream.drain_awaited_streams();
    stream.device.health()?;
    follow_other_streams(stream, &command)?;
    match stream.run_in_caller(|| run(stream, &command)) {
        Some(result) => result.map_err(|error| fault_behind(stream, error).unwrap_or(error))?,
        None => schedule(stream, command).map(|()| stream.drain())?,
    }
    stream.observe()
}

fn follow_other_streams(stream: &Arc<Stream>, command: &Command) -> Result<()> {
    stream.follow_implicit_order()?;
    if let (Role::Null, Command::Copy(copy)) = (stream.role, command) {
        // A copy in the null stream is in the null streams of both its devices.
        for peer in copy.devices().filter(|&device| device != stream.device) {
            let null = Stream::null(peer)?;
            null.follow_blocking_streams()?;
            stream.wait_for_stream(&null)?;
        }
    }
    Ok(())
}

fn schedule(stream: &Arc<Stream>, command: Command) -> Result<()> {
    // Asked again at its turn, as memory may have got a shadow while the command waited.
    stream.schedule(needs_host(stream, &command), move |stream| take_turn(stream, &command))
}

fn take_turn(stream: &Stream, command: &Command) -> Result<()> {
    if needs_host(stream, command) { run(stream, command) } else { start(stream, command) }
}

/// Whether, in an idle stream, the caller does it sooner than the queue would.
fn runs_inline(stream: &Stream, command: &Command) -> bool {
    match command {
        Command::Launch(launch) => launch.runs_inline(stream.device),
        Command::Copy(copy) => copy.runs_inline(),
        Command::Fill(fill) => fill.runs_inline(),
        _ => false,
    }
}

fn needs_host(stream: &Stream, command: &Command) -> bool {
    match command {
        // A polling kernel may hold all threads of Intel's CPU runtime but those that wait for a queue.
        Command::Launch(_) | Command::Copy(_) | Command::Fill(_)
            if stream.role == Role::Auxiliary && stream.device.info.runs_in_caller =>
        {
            true
        }
        Command::Copy(copy) => copy.needs_host(stream.device),
        Command::Fill(fill) => fill.needs_host(stream.device),
        Command::Host(_) | Command::WaitValue(_) => true,
        Command::Launch(launch) => {
            launch.function.may_launch()
                || launch.is_cooperative && GridBarrier::needs_host(stream.device)
                || Launch::are_instrumented()
        }
        Command::Record(_) | Command::Wait(_) | Command::Free(_) => false,
    }
}

/// Leaves the command in the queue.
fn start(stream: &Stream, command: &Command) -> Result<()> {
    let queue = stream.queue();
    mark_written(command)?;
    timing::queued(stream, command, || {
        match command {
            Command::Launch(launch) => launch.execute(stream, queue),
            Command::Copy(copy) => copy.enqueue(queue),
            Command::Fill(fill) => fill.enqueue(queue),
            _ => unreachable!("it needs the host, or is a step of the stream's own"),
        }?;
        queue.start()
    })
}

/// Does the command after all that is in the queue, and waits.
fn run(stream: &Stream, command: &Command) -> Result<()> {
    mark_written(command)?;
    timing::blocking(stream, command, || match command {
        Command::Launch(launch) if launch.function.may_launch() => {
            nested::run(stream, launch, |command| take_turn(stream, command))
        }
        Command::Launch(launch) if launch.runs_inline(stream.device) => {
            let queue = stream.queue_in_caller()?;
            stream.finish_queue()?;
            launch.execute(stream, queue).map(|()| queue.note_finished())
        }
        Command::Copy(copy) => copy.run(stream),
        Command::Fill(fill) => fill.run(stream),
        Command::Host(function) => {
            call_host_function(stream, &**function);
            Ok(())
        }
        Command::WaitValue(wait) => {
            stream.queue().finish().and_then(|()| wait.poll())?;
            // Any stream may have written the value.
            *stream.timeline.clock.lock() = VectorClock::everything();
            Ok(())
        }
        _ => start(stream, command).and_then(|()| stream.queue().finish()),
    })
}

/// Checked launches are waited for, so all the earlier ones have left their marks by now.
fn mark_written(command: &Command) -> Result<()> {
    match command {
        Command::Copy(copy) if check::active().is_some() => copy.mark_written(),
        Command::Fill(fill) if check::active().is_some() => fill.mark_written(),
        _ => Ok(()),
    }
}

fn call_host_function(stream: &Stream, function: &dyn Fn(Status)) {
    if let Err(error) = stream.queue().finish() {
        stream.device.fail(error);
    }
    completion::settle(stream.device, &|| stream.clock());
    // The function may leave another mode behind.
    let _float_mode = DefaultFloatMode::enter();
    thread::IN_HOST_FUNCTION.set(true);
    function(status(stream.device.health()));
    thread::IN_HOST_FUNCTION.set(false);
}
