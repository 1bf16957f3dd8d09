//! A launch under `hipspv profile --roofline`. Counting slows a kernel, so where it can, a build that counts runs first,
//! on copies of the arguments' memory. Later launches with the same shape and numbers are taken to do the same work.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use formats::bundle::{Needs, Parameter, SegmentKind};
use formats::profile_log::{Counts, Work};
use kernel_fit::{Instrument, Instrumented};
use parking_lot::Mutex;

use super::Launch;
use super::bindings::Bindings;
use super::launch::Mode;
use crate::error::Result;
use crate::memory::{self, Allocation, Kind};
use crate::opencl::{Blocking, Queue};
use crate::profile::{self, Profiler};
use crate::stream::Stream;

/// A kernel whose numbers change at every launch is counted this often.
const MOST_FORMS: usize = 16;

/// By kernel, and by [`form`].
static KNOWN: Mutex<BTreeMap<String, BTreeMap<u64, Work>>> = Mutex::new(BTreeMap::new());

pub(super) fn execute(launch: &Launch, profiler: &Profiler, stream: &Stream, queue: &Queue) -> Result<()> {
    let (name, form) = (launch.function.kernel().name, form(launch));
    let forms = KNOWN.lock().entry(name.into()).or_default().clone();
    let mut work = forms.get(&form).copied();
    if work.is_none() && forms.len() < MOST_FORMS {
        queue.finish()?;
        let copy = on_copies(launch, stream, queue);
        let (counted, started) = count(copy.as_ref().map_or(launch, |(copy, _)| copy), stream, queue)?;
        KNOWN.lock().entry(name.into()).or_default().insert(form, *work.insert(counted));
        if copy.is_none() {
            let counts = Counts { work: counted, is_slowed: true };
            profiler.on_track(stream.track(), started, launch.activity(stream.device, Some(counts)));
            return Ok(());
        }
    }
    launch.execute_as(stream, queue, Mode::Plain(work.map(|work| Counts { work, is_slowed: false })))
}

/// Stands for the shape, and the arguments that are no pointers.
fn form(launch: &Launch) -> u64 {
    let number = |parameter: &Parameter| match *parameter {
        Parameter::Value { offset, size } => Some(&launch.arguments[offset as usize..][..size as usize]),
        Parameter::ArgumentBlock => Some(&launch.arguments[..]),
        _ => None,
    };
    let numbers = Vec::from_iter(launch.function.kernel().parameters.iter().filter_map(number));
    BuildHasherDefault::<DefaultHasher>::new().hash_one((launch.shape.grid, launch.shape.block, numbers))
}

/// Also gives when the kernel started.
fn count(launch: &Launch, stream: &Stream, queue: &Queue) -> Result<(Work, u64)> {
    let mut prepared = None;
    let mut prepare = |instrumented: &Instrumented, _: &Bindings| {
        let Instrumented::Counted(counted) = instrumented else { unreachable!("the facts asked for counts") };
        let buffer = Allocation::new(stream.device, Kind::Device, counted.words() * 8, 0)?;
        buffer.clear()?;
        prepared = Some((counted.clone(), buffer.clone(), profile::now()));
        Ok(buffer)
    };
    launch.execute_as(stream, queue, Mode::Instrumented(Instrument::Count, &mut prepare))?;
    queue.finish()?;
    let (counted, buffer, started) = prepared.expect("a kernel that counts asks for its buffer");
    Ok((counted.work(&buffer.read_items(0, counted.words())?), started))
}

/// The same launch with no effect on the program, and the memory that it uses. `None` if it may reach more than its
/// arguments' own allocations on the device, or there is no room.
fn on_copies(launch: &Launch, stream: &Stream, queue: &Queue) -> Option<(Launch, BTreeMap<u64, Arc<Allocation>>)> {
    let (kernel, device) = (launch.function.kernel(), stream.device);
    if kernel.needs.contains(Needs::INDIRECT_POINTERS) || launch.function.may_poll() {
        return None;
    }
    let (mut copy, mut copies) = (launch.clone(), BTreeMap::new());
    for parameter in &kernel.parameters {
        let pointer = match *parameter {
            Parameter::Value { .. } | Parameter::DynamicShared | Parameter::Segment(SegmentKind::Constant) => continue,
            Parameter::Pointer { offset } => copy.arguments[offset as usize..].first_chunk_mut()?,
            _ => return None,
        };
        let address = usize::from_le_bytes(*pointer);
        if address == 0 {
            continue;
        }
        let own = memory::find_for_kernel(address).filter(|it| it.allocation.kind == Kind::Device)?;
        let (original, offset) = (Some(own.allocation).filter(|it| it.device == device)?, own.offset);
        if let Entry::Vacant(entry) = copies.entry(original.id) {
            let duplicate = Allocation::new(device, Kind::Device, original.size, 0).ok()?;
            // SAFETY: both have `size` bytes, and are held until the copy has ended.
            let started = unsafe { queue.copy(duplicate.side(0), original.side(0), original.size, Blocking::No) };
            started.and(queue.finish()).ok()?;
            entry.insert(duplicate);
        }
        *pointer = (copies[&original.id].address + offset).to_le_bytes();
    }
    (!launch.may_stray(device)).then_some((copy, copies))
}
