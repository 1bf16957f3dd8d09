//! Puts what a kernel found into words. The kernel knows only that an address is bad; the host's allocations tell why.

use std::collections::BTreeMap;
use std::ops::Range;

use formats::bundle::demangle;
use formats::check_log::{AccessKind, Action, Finding, Line, Place, Problem, Site, Space, VKFFT_SOURCE};

use super::history::Allocation;
use super::report::{Kind, Other, Report, Thread, counted, place};
use super::symbols::is_ours;

/// An address within this of an allocation is taken to be meant for it, when the pointer's origin is not known.
const NEAR: u64 = 4096;
/// Likewise in the host's own memory, from which a driver may take its allocations.
const ADJOINING: u64 = 16;

pub struct Explanation<'a> {
    pub report: Report,
    pub allocation: Option<&'a Allocation>,
}

/// Whether it is one of our own libraries', which a user could not mend.
pub fn is_harmless(Finding { site, problem, .. }: &Finding) -> bool {
    matches!(
        (problem, site.action),
        (Problem::Unwritten { is_used: false, .. }, Action::Access { space: Space::Shared, .. })
    ) && site.lines.last().is_some_and(|line| line.file.as_bytes() == VKFFT_SOURCE.to_bytes())
}

pub fn finding<'a>(finding: &Finding, allocations: &'a BTreeMap<u64, Allocation>) -> Explanation<'a> {
    let Finding { kernel, site, block, thread, problem, .. } = finding;
    let (what, bytes) =
        (action(site.action), if let Action::Access { bytes, .. } = site.action { bytes.into() } else { 0 });
    let array = match site.action {
        Action::Access { space: Space::Shared, .. } => Some("a shared array"),
        Action::Access { space: Space::Private, .. } => Some("a private array"),
        _ => None,
    };
    let accessed = match problem {
        Problem::OutOfBounds(place)
        | Problem::Misaligned(place)
        | Problem::Unwritten { place, .. }
        | Problem::Race { place, .. } => Some(place),
        _ => None,
    };
    let allocation = accessed.filter(|_| array.is_none()).and_then(|place| meant(place, allocations));
    let extent = allocation.map(|it| it.address..it.address + it.size).or(accessed.and_then(origin_of));
    let object = array.unwrap_or(if allocation.is_some() { "an allocation" } else { "a region" });
    let position = accessed.zip(extent.as_ref()).map(|(place, extent)| position(place.address, bytes, extent, object));
    let located = |text: &str| [Some(text), position.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(", ");

    let mut other = None;
    let (kind, message) = match problem {
        Problem::OutOfBounds(place) => match allocation.zip(extent) {
            Some((it, extent))
                if it.freed_at.is_some() && extent.start <= place.address && place.address + bytes <= extent.end =>
            {
                (Kind::UseAfterFree, located(&format!("{what} after a free")))
            }
            _ if position.is_some() => (Kind::OutOfBounds, located(&format!("{what} out of bounds"))),
            _ if place.address < NEAR => (Kind::OutOfBounds, format!("{what} through a null pointer")),
            _ if place.is_hosts => {
                (Kind::HostPointer, format!("{what} through a host pointer, which a GPU cannot reach"))
            }
            _ => (Kind::OutOfBounds, format!("{what} outside every allocation")),
        },
        Problem::Misaligned(_) => (Kind::Misaligned, located(&format!("misaligned {what}"))),
        Problem::Unwritten { is_used: true, .. } => {
            (Kind::Unwritten, located(&format!("{what} that nothing has written")))
        }
        Problem::Unwritten { is_used: false, .. } => {
            (Kind::UnwrittenUnused, located(&format!("unused {what} that nothing has written")))
        }
        Problem::Race { other: rival, other_thread, is_in_step, .. } => {
            let what_else = rival.as_ref().map_or("access".into(), |it| action(it.action));
            let lines = rival.iter().flat_map(lines).collect();
            other = Some(Other { what: format!("against thread {}'s {what_else}", place(*other_thread)), lines });
            match is_in_step {
                true => (Kind::RaceInStep, located(&format!("race that only lanes in step make safe: {what}"))),
                false => (Kind::Race, located(&format!("race on shared memory: {what}"))),
            }
        }
        Problem::OtherBarrier(elsewhere) if elsewhere == site => {
            (Kind::Barrier, "the threads of a block have passed different numbers of barriers".into())
        }
        Problem::OtherBarrier(elsewhere) => {
            other = Some(Other { what: "another thread waits".into(), lines: lines(elsewhere) });
            (Kind::Barrier, "the threads of a block wait at different barriers".into())
        }
        Problem::MissedBarrier => {
            (Kind::Barrier, "a thread went on past a barrier at which others of its block waited".into())
        }
        Problem::OwnLaneUnnamed { mask } => {
            (Kind::Mask, format!("the mask {mask:#x} does not name the lane that passes it"))
        }
        Problem::OtherMasks { mask, lanes } => {
            (Kind::Mask, format!("the mask {mask:#x} names lanes {lanes:#x}, which pass another mask"))
        }
        Problem::AbsentLanes { mask, lanes } => {
            (Kind::AbsentLanes, format!("the mask {mask:#x} names lanes {lanes:#x}, which do not come here"))
        }
    };
    let report = Report {
        thread: Some(Thread { kernel: demangle(kernel), lines: lines(site), block: *block, thread: *thread }),
        address: accessed.filter(|_| array.is_none()).map(|place| format!("{:#x}", place.address)),
        other,
        ..Report::new(kind, message, 0)
    };
    Explanation { report, allocation }
}

fn lines(site: &Site) -> Vec<Line> {
    site.lines[site.lines.iter().position(|line| !is_ours(&line.file)).unwrap_or(0)..].to_vec()
}

fn action(action: Action) -> String {
    let Action::Access { kind, bytes, .. } = action else { return String::new() };
    let verb = match kind {
        AccessKind::Read => "read",
        AccessKind::Write => "write",
        AccessKind::Atomic => "atomic access",
    };
    format!("{verb} of {}", counted(bytes.into(), "byte"))
}

/// A pointer from memory is laid to the allocation below it, and a GPU's addresses may all be far below the host's.
fn origin_of(place: &Place) -> Option<Range<u64>> {
    place.origin.clone().filter(|origin| !place.is_hosts || place.address.abs_diff(origin.end) <= u32::MAX.into())
}

/// The allocation that the pointer came from, or else the one that the address lies in or near.
fn meant<'a>(place: &Place, allocations: &'a BTreeMap<u64, Allocation>) -> Option<&'a Allocation> {
    let address = place.address;
    let below = allocations
        .range(..=address)
        .next_back()
        .map(|(_, it)| (it, (address - it.address).saturating_sub(it.size - 1)));
    let above = allocations.range(address..).next().map(|(_, it)| (it, it.address - address));
    let nearest = below.into_iter().chain(above).min_by_key(|&(_, distance)| distance);
    match origin_of(place) {
        Some(origin) => allocations.get(&origin.start),
        None => {
            nearest.filter(|&(_, distance)| distance <= if place.is_hosts { ADJOINING } else { NEAR }).map(|(it, _)| it)
        }
    }
}

fn position(address: u64, bytes: u64, extent: &Range<u64>, object: &str) -> String {
    let (offset, size) = (address.wrapping_sub(extent.start) as i64, extent.end.wrapping_sub(extent.start));
    let relation = match u64::try_from(offset) {
        Err(_) => format!("{} before the start", counted(offset.unsigned_abs(), "byte")),
        Ok(offset) if offset == size => "just past the end".into(),
        Ok(offset) if offset >= size => format!("{} past the end", counted(offset - size, "byte")),
        Ok(offset) if offset + bytes > size => {
            format!("ending {} past the end", counted(offset + bytes - size, "byte"))
        }
        Ok(offset) => format!("at byte {offset}"),
    };
    format!("{relation} of {object} of {}", counted(size, "byte"))
}
