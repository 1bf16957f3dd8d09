//! What `hipspv check` adds to the program's allocations. Each is followed by its marks, which tell what has been
//! written, and by a gap, so that an overrun does not land in the next. When freed it rests for a while, so that a stale
//! pointer leads to no other.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use formats::check_log::{Checks, Event};
use kernel_fit::Extent;
use parking_lot::Mutex;

use super::arena::Block;
use super::{Allocation, Kind, address_map, copy_now};
use crate::check::{self, Checker, Moment};
use crate::device::Device;
use crate::error::Result;
use crate::opencl::{ALIGNMENT, Side};

const MARKED: usize = Extent::MARKED_BYTES;
const WRITTEN: u8 = u8::MAX;
/// Odd, so that a stride of a power of two seldom leads from one allocation into the next.
const LEAST_GAP: usize = 9 * 512;
const WIDEST_GAP: usize = 16 << 20;
const RESTING_BYTES: usize = 64 << 20;
const MARKS_AT_ONCE: usize = 1 << 20;

#[derive(Default)]
pub struct Watch {
    has_room: bool,
    has_marks: AtomicBool,
    was_given: AtomicBool,
    /// Set while a free may be waiting for launches.
    freed_at: Mutex<Option<Moment>>,
}

impl Watch {
    /// A block for `size` bytes, with room to watch them if the device has that to spare.
    pub(super) fn allocate(size: usize, allocate: impl Fn(usize) -> Result<Block>) -> Result<(Block, Self)> {
        let room = size / MARKED + (size / 2).min(WIDEST_GAP) + LEAST_GAP;
        let roomy = check::active().and_then(|_| allocate(size.checked_add(room)?).ok());
        let watch = Self { has_room: roomy.is_some(), ..Self::default() };
        Ok((roomy.map_or_else(|| allocate(size), Ok)?, watch))
    }
}

impl Allocation {
    pub(super) fn note_given(&self, checker: &Checker) {
        let (address, size) = (self.address as u64, self.size as u64);
        if self.kind != Kind::Registered {
            checker.write(Event::Allocated { address, size, memory: self.kind.into(), stack: check::stack() });
        }
        // A graph gives the same memory again, while its last launch may still use it.
        let is_new = !self.watch.was_given.swap(true, SeqCst);
        if is_new && self.watch.has_room && self.kind == Kind::Device && checker.checks.contains(Checks::UNWRITTEN) {
            let is_clear = self.set_marks(0..self.size.div_ceil(MARKED), |_, _| Ok(())).is_ok();
            self.watch.has_marks.store(is_clear, SeqCst);
        }
    }

    pub(super) fn note_freed(&self, checker: &Checker) {
        *self.watch.freed_at.lock() = Some(checker.now());
        checker.write(Event::Freed { address: self.address as u64, stack: check::stack() });
    }

    /// No launch of any thread may use it from now on, though a graph may keep it alive.
    pub fn note_free_ended(&self) {
        *self.watch.freed_at.lock() = None;
    }

    /// From where its bytes are counted, if it has any.
    fn marks(&self) -> Option<usize> {
        self.watch.has_marks.load(SeqCst).then(|| self.marks_offset())
    }

    fn marks_offset(&self) -> usize {
        self.size.next_multiple_of(ALIGNMENT)
    }

    /// For a fill or a copy of these bytes. What is copied from an offset of `source` is as written as it was there.
    pub fn mark_written(&self, bytes: Range<usize>, source: Option<(&Self, usize)>) -> Result<()> {
        if self.marks().is_none() {
            return Ok(());
        }
        let all = bytes.start / MARKED..bytes.end.div_ceil(MARKED);
        let source = source.filter(|&(_, offset)| offset.is_multiple_of(MARKED) && bytes.start.is_multiple_of(MARKED));
        let Some((source, start)) = source.and_then(|(it, offset)| Some((it, it.marks()? + offset / MARKED))) else {
            return self.set_marks(all, |_, marks| {
                marks.fill(WRITTEN);
                Ok(())
            });
        };
        self.set_marks(all.start..bytes.end / MARKED, |done, marks| {
            // SAFETY: the marks lie in the source's block, and `marks` is borrowed for the whole copy.
            unsafe {
                copy_now(source.device, Side::host(marks.as_mut_ptr() as usize), source.side(start + done), marks.len())
            }
        })?;
        self.mark_written(bytes.end / MARKED * MARKED..bytes.end, None)
    }

    /// `fill` gets zeros to change, and how many marks came before them.
    fn set_marks(&self, marks: Range<usize>, fill: impl Fn(usize, &mut [u8]) -> Result<()>) -> Result<()> {
        for done in (0..marks.len()).step_by(MARKS_AT_ONCE) {
            let mut part = vec![0; MARKS_AT_ONCE.min(marks.len() - done)];
            fill(done, &mut part)?;
            let to = self.side(self.marks_offset() + marks.start + done);
            // SAFETY: the block has room for all marks, and `part` is borrowed for the whole copy.
            unsafe { copy_now(self.device, to, Side::host(part.as_ptr() as usize), part.len()) }?;
        }
        Ok(())
    }

    /// Gives the blocks that may now be used again, each with its device and kind.
    pub(super) fn retire(&self, block: Block) -> Vec<(Block, &'static Device, Kind)> {
        type Resting = VecDeque<((Block, &'static Device, Kind), usize)>;
        static RESTING: Mutex<(Resting, usize)> = Mutex::new((VecDeque::new(), 0));
        let (own, size) = ((block, self.device, self.kind), self.size + LEAST_GAP);
        if size > RESTING_BYTES {
            return vec![own];
        }
        let (resting, bytes) = &mut *RESTING.lock();
        resting.push_back((own, size));
        *bytes += size;
        let oldest = || resting.pop_front_if(|_| *bytes > RESTING_BYTES).inspect(|(_, size)| *bytes -= size);
        std::iter::from_fn(oldest).map(|(block, _)| block).collect()
    }

    pub(super) fn is_watched(&self) -> bool {
        self.watch.was_given.load(SeqCst)
    }
}

/// All that a launch on `device` may access. A free that was asked for later, or by another thread, may still be waiting
/// for the launch.
pub fn extents(device: &Device, launched_at: Option<Moment>) -> Vec<Extent> {
    let is_reachable = |it: &Allocation| it.kind != Kind::Device || it.device == device || device.reaches(it.device);
    let may_wait = |freed_at: Moment| launched_at.is_none_or(|launched_at| !freed_at.is_before(launched_at));
    let is_live = |it: &Allocation| !it.freed.load(SeqCst) || it.watch.freed_at.lock().is_some_and(may_wait);
    let all = address_map::all().into_iter().filter(|(_, it)| is_reachable(it) && is_live(it));
    all.map(|(start, it)| {
        let marks = it.marks().map_or(0, |offset| it.address + offset);
        Extent { start: start as u64, size: it.size as u64, marks: marks as u64 }
    })
    .collect()
}
