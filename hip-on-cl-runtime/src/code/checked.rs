//! A launch under `hipspv check`: the kernel is built with checks, gets a buffer for them, and is waited for.

use formats::check_log::{Action, Event, Place, Problem, Space};
use kernel_fit::{CheckedLaunch, Instrument, Instrumented};

use super::Launch;
use super::bindings::Bindings;
use super::launch::{Mode, Shape};
use crate::check::Checker;
use crate::device::Device;
use crate::error::Result;
use crate::memory::{self, Allocation, Kind};
use crate::opencl::Queue;
use crate::stream::Stream;

pub(super) fn execute(launch: &Launch, checker: &Checker, stream: &Stream, queue: &Queue) -> Result<()> {
    let kernel = launch.function.kernel().name;
    run(launch, checker, stream, queue).inspect_err(|_| checker.write(Event::Unchecked { kernel: kernel.into() }))
}

fn run(launch: &Launch, checker: &Checker, stream: &Stream, queue: &Queue) -> Result<()> {
    let (device, kernel, Shape { grid, block, shared_bytes }) = (stream.device, launch.function.kernel(), launch.shape);
    let mut facts =
        CheckedLaunch { grid, block, shared_bytes: shared_bytes as u64, extents: Vec::new(), pointers: Vec::new() };
    let mut prepared = None;
    let mut prepare = |instrumented: &Instrumented, bindings: &Bindings| {
        let Instrumented::Checked(checked) = instrumented else { unreachable!("the facts asked for checks") };
        (facts.extents, facts.pointers) = (bindings.extents.clone(), bindings.addresses(&kernel.parameters));
        let (words, size) = checked.buffer(&facts, &device.info.target);
        let buffer = Allocation::new(device, Kind::Device, size, 0)?;
        buffer.write(0, bytemuck::cast_slice(&words))?;
        prepared = Some((checked.clone(), buffer.clone()));
        Ok(buffer)
    };
    launch.execute_as(stream, queue, Mode::Instrumented(Instrument::Check(checker.checks), &mut prepare))?;
    queue.finish()?;

    let (checked, buffer) = prepared.expect("a checked kernel asks for its buffer");
    if buffer.read_items::<u64>(0, 1)? == [0] {
        return Ok(());
    }
    for mut finding in checked.findings(kernel.name, &facts, &buffer.read_items(0, checked.words_of_findings())?) {
        if let Problem::OutOfBounds(place) | Problem::Misaligned(place) | Problem::Unwritten { place, .. } =
            &mut finding.problem
            && let Action::Access { space: Space::Global, .. } = finding.site.action
        {
            translate(place);
        }
        checker.write(Event::Found(finding));
    }
    Ok(())
}

/// The device may have the host's memory at another address than the program knows.
fn translate(place: &mut Place) {
    if let Some(origin) = &mut place.origin
        && let Some(own) = memory::find_for_kernel(origin.start as usize)
    {
        let distance = (own.address() as u64).wrapping_sub(origin.start);
        *origin = origin.start.wrapping_add(distance)..origin.end.wrapping_add(distance);
        place.address = place.address.wrapping_add(distance);
    }
    let address = place.address as usize;
    place.is_hosts = !Device::any_owns(address) && memory::is_mapped(address, address.saturating_add(1));
}
