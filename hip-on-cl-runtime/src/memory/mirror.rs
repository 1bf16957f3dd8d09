//! Host memory that a device's kernels cannot use where it lies. It is lent to the device for a launch that can reach
//! it, stays there for further launches, and is recalled before the host can learn that one of them has finished.
//!
//! Managed memory in coarse-grained SVM moves in place: lending unmaps it, and recalling maps it. Other memory gets a
//! shadow, a device copy at another address. The host may write such memory while a kernel runs, so a recall brings
//! back only the bytes that kernels changed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::access::copy_now;
use super::arena::Block;
use super::vector_clock::Timestamp;
use super::{Allocation, Arenas, Attachment, Kind, Timeline, VectorClock, address_map, host_pointers};
use crate::device::Device;
use crate::error::Result;
use crate::opencl::{ALIGNMENT, Marker, Passing, Side};

/// Every allocation that has been or may be lent, by id.
static MIRRORED: Mutex<BTreeMap<u64, Weak<Allocation>>> = Mutex::new(BTreeMap::new());
/// Those that are on loan.
static LENT: Mutex<BTreeMap<u64, Weak<Allocation>>> = Mutex::new(BTreeMap::new());
/// Keeps waits cheap while nothing is lent.
static LOANS: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct Mirror {
    started: AtomicBool,
    pub(super) attachment: Mutex<Attachment>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    shadows: Vec<Shadow>,
    loan: Option<Loan>,
}

struct Shadow {
    device: &'static Device,
    block: Block,
    address: usize,
}

struct Loan {
    device: &'static Device,
    /// What was uploaded to the shadow.
    snapshot: Vec<u8>,
    /// By the stream's id.
    uses: FxHashMap<u64, Use>,
}

/// One stream's launches on a loan.
struct Use {
    /// Of the first.
    timestamp: Timestamp,
    /// Their ends.
    first: Arc<Marker>,
    last: Arc<Marker>,
}

/// An allocation as one device's kernels see it.
pub struct View {
    pub address: usize,
    /// `None` for memory that this device's driver does not know.
    pub passing: Option<Passing>,
    pub needs_loan: bool,
}

impl Mirror {
    pub(super) fn start(allocation: &Arc<Allocation>) {
        MIRRORED.lock().insert(allocation.id, Arc::downgrade(allocation));
        if allocation.moves_in_place() {
            *allocation.mirror.attachment.lock() = Attachment::initial(allocation.flags);
        }
        allocation.mirror.started.store(true, SeqCst);
    }

    pub(super) fn end(&self, allocation: &Allocation) {
        if !allocation.is_mirrored() {
            return;
        }
        MIRRORED.lock().remove(&allocation.id);
        let displaced = allocation.storage().and_then(|it| it.displaced(allocation.address));
        displaced.filter(|&it| it != allocation.address).inspect(|&address| address_map::remove(address, allocation));
        let state = std::mem::take(&mut *self.state.lock());
        if state.loan.is_some() {
            note_return(allocation);
        }
        for shadow in state.shadows {
            address_map::remove(shadow.address, allocation);
            Arenas::of(shadow.device).device.free(shadow.device, shadow.block);
        }
    }
}

impl Allocation {
    pub fn is_mirrored(&self) -> bool {
        self.mirror.started.load(SeqCst)
    }

    /// Makes a shadow, if `device` needs one.
    pub fn view(self: &Arc<Self>, device: &'static Device) -> Result<View> {
        let own_storage = self.storage().filter(|_| self.device == device);
        let memory = &device.info.memory;
        let is_reachable = self.kind == Kind::Device
            || memory.kernels_reach_host
            || own_storage.is_some() && (self.moves_in_place() || !memory.displaces_host_memory());
        if is_reachable {
            let needs_loan = own_storage.is_some() && self.moves_in_place();
            return Ok(View { address: self.address, passing: own_storage.map(|it| it.passing()), needs_loan });
        }
        // Kernels would use managed memory too often to leave it on the host.
        let in_place = own_storage.filter(|_| self.kind == Kind::Pinned);
        if let Some((address, storage)) = in_place.and_then(|it| Some((it.displaced(self.address)?, it))) {
            // From now on its copies wait for kernels, which a driver would not know to do.
            if !self.is_mirrored() {
                address_map::insert(address, self);
                Mirror::start(self);
            }
            return Ok(View { address, passing: Some(storage.passing()), needs_loan: false });
        }
        // Opening a device builds kernels, which must not hold up other users of this memory.
        device.context()?;
        let mut state = self.mirror.state.lock();
        if state.shadow(device).is_none() {
            let block = Arenas::of(device).device.allocate(device, self.size + ALIGNMENT)?;
            // Pointers into it are then aligned as the host's are.
            let address = block.address + self.address % ALIGNMENT;
            address_map::insert(address, self);
            state.shadows.push(Shadow { device, block, address });
            Mirror::start(self);
            host_pointers::note(self);
        }
        let shadow = state.shadow(device).expect("it was just made");
        Ok(View { address: shadow.address, passing: Some(shadow.block.storage.passing()), needs_loan: true })
    }

    /// Gives it back to the host, after the launches that have it.
    pub fn recall(&self) -> Result<()> {
        while self.is_mirrored() {
            let mut state = self.mirror.state.lock();
            let Some(launch) = state.loan.as_ref().and_then(Loan::unfinished) else { return state.recall(self) };
            // Other threads' queries must not wait with this one.
            drop(state);
            launch.wait()?;
        }
        Ok(())
    }

    /// Takes effect for launches from now on. A wait for what is now in the stream's queue brings it to the host.
    pub fn attach(self: &Arc<Self>, timeline: &Timeline, attachment: Attachment) -> Result<()> {
        let mut state = self.mirror.state.lock();
        *self.mirror.attachment.lock() = attachment;
        if attachment == Attachment::Stream(timeline.id) {
            timeline.attached.add(self);
        }
        if let Some(loan) = state.loan.as_mut().filter(|_| attachment != Attachment::Global) {
            let end = Arc::new(timeline.queue.marker()?);
            loan.note_use(timeline, timeline.clock.lock().add_launch(timeline.id), &end);
        }
        Ok(())
    }
}

impl Shadow {
    fn side(&self) -> Side<'_> {
        Side { storage: Some(&self.block.storage), address: self.address }
    }
}

impl Loan {
    fn note_use(&mut self, timeline: &Timeline, timestamp: Timestamp, end: &Arc<Marker>) {
        let first_use = || Use { timestamp, first: end.clone(), last: end.clone() };
        self.uses.entry(timeline.id).or_insert_with(first_use).last = end.clone();
    }

    /// The end of a launch that still has it.
    fn unfinished(&self) -> Option<Arc<Marker>> {
        self.uses.values().map(|it| &it.last).find(|end| end.is_complete() == Ok(false)).cloned()
    }

    /// Whether the host knows that one of its launches has finished.
    fn is_due(&self, seen: &VectorClock) -> bool {
        self.uses.iter().any(|(&stream, it)| seen.covers(stream, it.timestamp) && it.first.is_complete() != Ok(false))
    }
}

impl State {
    fn shadow(&self, device: &Device) -> Option<&Shadow> {
        self.shadows.iter().find(|shadow| shadow.device == device)
    }

    fn lend(&mut self, allocation: &Arc<Allocation>, timeline: &Timeline) -> Result<()> {
        let device = timeline.device;
        let has_shadow = self.shadow(device).is_some();
        let is_current = |loan: &Loan| loan.device == device && (!has_shadow || allocation.matches(&loan.snapshot));
        if self.loan.as_ref().is_some_and(is_current) {
            return Ok(());
        }
        self.recall(allocation)?;
        let mut snapshot = Vec::new();
        if let Some(shadow) = self.shadow(device) {
            // A copy into it may have been enqueued before it had a shadow.
            timeline.queue.finish()?;
            snapshot = allocation.snapshot();
            // SAFETY: both are as large as the allocation.
            unsafe { copy_now(device, shadow.side(), Side::host(snapshot.as_ptr() as usize), snapshot.len()) }?;
        } else if let Some(storage) = allocation.storage() {
            storage.unmap()?;
        }
        LENT.lock().insert(allocation.id, Arc::downgrade(allocation));
        LOANS.fetch_add(1, SeqCst);
        self.loan = Some(Loan { device, snapshot, uses: FxHashMap::default() });
        Ok(())
    }

    fn recall(&mut self, allocation: &Allocation) -> Result<()> {
        let Some(loan) = self.loan.take() else { return Ok(()) };
        let result = loan.uses.values().try_for_each(|it| it.last.wait()).and_then(|()| {
            let Some(shadow) = self.shadow(loan.device) else {
                return allocation.storage().map_or(Ok(()), |it| it.map());
            };
            let mut changed = vec![0; allocation.size];
            // SAFETY: both are as large as the allocation.
            unsafe { copy_now(loan.device, Side::host(changed.as_mut_ptr() as usize), shadow.side(), changed.len()) }?;
            allocation.write_changes(&loan.snapshot, &changed);
            Ok(())
        });
        // Only now may other threads' waits pass this allocation by.
        note_return(allocation);
        result
    }
}

fn note_return(allocation: &Allocation) {
    LENT.lock().remove(&allocation.id);
    LOANS.fetch_sub(1, SeqCst);
}

fn live(list: &Mutex<BTreeMap<u64, Weak<Allocation>>>) -> Vec<Arc<Allocation>> {
    list.lock().values().filter_map(Weak::upgrade).collect()
}

/// All that must be lent to a kernel that follows pointers in memory.
pub fn reachable_from(device: &Device) -> Vec<Arc<Allocation>> {
    let mut all = live(&MIRRORED);
    all.retain(|it| match it.moves_in_place() && it.device == device {
        true => *it.mirror.attachment.lock() == Attachment::Global,
        false => it.mirror.state.lock().shadow(device).is_some(),
    });
    all
}

/// Lends `allocations`, and those attached to the stream, to its device for the kernel that `launch` enqueues there.
/// That is given all of them.
pub fn lend(
    timeline: &Timeline,
    mut allocations: Vec<Arc<Allocation>>,
    launch: impl FnOnce(&[Arc<Allocation>]) -> Result<()>,
) -> Result<()> {
    allocations.extend(timeline.attached.current());
    if allocations.is_empty() {
        return launch(&[]);
    }
    // One order of locking, for all threads.
    allocations.sort_by_key(|allocation| allocation.id);
    allocations.dedup_by_key(|allocation| allocation.id);
    let mut states: Vec<_> =
        allocations.iter().map(|allocation| (allocation, allocation.mirror.state.lock())).collect();
    let timestamp = timeline.clock.lock().add_launch(timeline.id);
    let launched = states
        .iter_mut()
        .try_for_each(|(allocation, state)| state.lend(allocation, timeline))
        .and_then(|()| launch(&allocations))
        .and_then(|()| timeline.queue.marker().map(Arc::new));
    for (allocation, state) in &mut states {
        match (&launched, &mut state.loan) {
            (Ok(end), Some(loan)) => loan.note_use(timeline, timestamp, end),
            _ => state.recall(allocation)?,
        }
    }
    launched.map(drop)
}

/// Recalls each loan whose launches have all finished. Gives the end of a launch that holds up one which is due, since
/// memory moves as a whole.
pub fn recall_finished(seen: &dyn Fn() -> VectorClock) -> Result<Option<Arc<Marker>>> {
    if LOANS.load(SeqCst) == 0 {
        return Ok(None);
    }
    let (seen, mut obstacle) = (seen(), None);
    for allocation in live(&LENT) {
        // A launch may hold the lock while it waits for another.
        let state = &allocation.mirror.state;
        let Some(mut state) = (if seen.is_empty() { state.try_lock() } else { Some(state.lock()) }) else { continue };
        let Some(loan) = &state.loan else { continue };
        match loan.unfinished() {
            None => state.recall(&allocation)?,
            Some(launch) if obstacle.is_none() && loan.is_due(&seen) => obstacle = Some(launch),
            Some(_) => {}
        }
    }
    Ok(obstacle)
}
