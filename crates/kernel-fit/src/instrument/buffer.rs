//! The memory that a checked launch gets, in words of 64 bits.
//!
//! | Part | Holds |
//! |---|---|
//! | Header | The fields of [`Header`] |
//! | Parameters | For each, the [`Bounds`](super::bounds::Bounds) of what it points into |
//! | Records | For each site, a record of each [`Mistake`] that can be made there |
//! | Table | An [`Extent`] for each allocation, by address, after an empty one |
//! | Locks | One for each slot, which is zero while that is free |
//! | Slots | See [`slot`](super::slot). A block clears the one that it takes. |

use formats::check_log::{Action, Finding, Place, Problem, Site, Space};
use opencl_devices::Target;
use serde::{Deserialize, Serialize};

use super::races::Stamp;
use super::slot::{HEADER_BYTES, Plan};

pub const WORD: u64 = 8;
/// The words of a parameter's bounds, and of a row of the table.
pub const ROW: u64 = 3;
/// In words: whether it is taken and the count, as halves; the thread; and three details.
const RECORD: u64 = 5;
const RECORDS_PER_SITE: u64 = 5;
/// A thread's rank takes this many of the low bits of its number, and its block the rest.
pub const RANK_BITS: u64 = 10;
/// Past this, blocks that find no free slot are not checked for races.
const MOST_SLOT_BYTES: u64 = 128 << 20;

/// Those that tell where a part lies count bytes from the buffer's start.
#[derive(Clone, Copy)]
pub enum Header {
    HasFindings,
    /// See [`taint`](super::taint).
    UsesUnwritten,
    Table,
    Rows,
    DynamicShared,
    Locks,
    Slots,
    FirstSlot,
    SlotBytes,
    Granules,
    End,
}

/// The details of an access are its address, its offset in its array, and that array's size. In a race, the other
/// thread's stamp stands in for the address.
#[derive(Clone, Copy)]
pub enum Mistake {
    OutOfBounds,
    Misaligned,
    Unwritten,
    Race,
    RaceInStep,
    /// The detail is the other site.
    OtherBarrier,
    MissedBarrier,
    /// The details of these three are the mask, and the lanes concerned.
    OwnLaneUnnamed,
    OtherMasks,
    AbsentLanes,
}

impl Mistake {
    fn possible_at(action: Action) -> &'static [Self] {
        match action {
            Action::Access { .. } => {
                &[Self::OutOfBounds, Self::Misaligned, Self::Unwritten, Self::Race, Self::RaceInStep]
            }
            Action::Barrier => &[Self::OtherBarrier, Self::MissedBarrier],
            Action::WarpOperation => &[Self::OwnLaneUnnamed, Self::OtherMasks, Self::AbsentLanes],
        }
    }
}

/// Where things lie, in bytes, for a kernel with this many parameters.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Offsets(pub usize);

impl Offsets {
    pub const SITE_BYTES: u64 = RECORDS_PER_SITE * RECORD * WORD;

    pub fn parameter(index: usize) -> u64 {
        (Header::End as u64 + index as u64 * ROW) * WORD
    }

    pub fn record(self, site: u64, mistake: Mistake) -> u64 {
        Self::parameter(self.0) + site * Self::SITE_BYTES + Self::within_site(mistake)
    }

    pub fn within_site(mistake: Mistake) -> u64 {
        mistake as u64 % RECORDS_PER_SITE * RECORD * WORD
    }
}

/// Memory that a kernel may access.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub start: u64,
    pub size: u64,
    /// The address of a byte for each [`Self::MARKED_BYTES`], which is zero until one of those is written. 0 for none.
    pub marks: u64,
}

impl Extent {
    pub const MARKED_BYTES: usize = 4;

    /// The one that holds an address, or ends there.
    pub(crate) fn around(sorted: &[Self], address: u64) -> Option<Self> {
        let below = sorted.partition_point(|it| it.start <= address).checked_sub(1)?;
        Some(sorted[below]).filter(|it| address - it.start <= it.size)
    }
}

pub struct CheckedLaunch {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u64,
    /// Sorted.
    pub extents: Vec<Extent>,
    /// For each parameter, the address that it holds, or 0.
    pub pointers: Vec<u64>,
}

/// What the host must know of a checked kernel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    pub(super) offsets: Offsets,
    pub(super) sites: Vec<Site>,
    pub(super) slot: Option<Plan>,
}

impl Checked {
    /// The words with which the buffer starts, and its whole size in bytes.
    pub fn buffer(&self, launch: &CheckedLaunch, target: &Target) -> (Vec<u64>, usize) {
        let mut words = vec![0; Header::End as usize];
        for &address in &launch.pointers {
            let own = Extent::around(&launch.extents, address);
            words.extend(own.map_or([0; 3], |it| [address - it.start, it.size, it.marks]));
        }
        words.resize(self.words_of_findings(), 0);
        let table = words.len() as u64 * WORD;
        words.extend([Extent::default()].iter().chain(&launch.extents).flat_map(|it| [it.start, it.size, it.marks]));

        let granules = self.slot.map_or(0, |plan| plan.granules(launch.shared_bytes));
        let slot_bytes = self.slot.map_or(0, |plan| HEADER_BYTES + granules * plan.cells * WORD);
        let blocks = launch.grid.iter().fold(1, |all: u64, &size| all.saturating_mul(size.into()));
        let resident = u64::from(target.compute_units + 1) * if target.is_cpu { 2 } else { 16 };
        let slots = MOST_SLOT_BYTES.checked_div(slot_bytes).unwrap_or(0).min(resident).min(blocks);
        let locks = words.len() as u64 * WORD;
        words.resize(words.len() + slots as usize, 0);
        let first_slot = words.len() as u64 * WORD;
        let rows = launch.extents.len() as u64 + 1;
        words[..Header::End as usize].copy_from_slice(&[
            0,
            0,
            table,
            rows,
            launch.shared_bytes,
            locks,
            slots,
            first_slot,
            slot_bytes,
            granules,
        ]);
        (words, (first_slot + slots * slot_bytes) as usize)
    }

    /// How many of the buffer's words are worth reading if the first is no longer zero.
    pub fn words_of_findings(&self) -> usize {
        self.first_word_of(self.sites.len())
    }

    fn first_word_of(&self, site: usize) -> usize {
        (self.offsets.record(site as u64, Mistake::OutOfBounds) / WORD) as usize
    }

    pub fn findings(&self, kernel: &str, launch: &CheckedLaunch, words: &[u64]) -> Vec<Finding> {
        let (records, is_used) = (&words[self.first_word_of(0)..], words[Header::UsesUnwritten as usize] != 0);
        let mut findings = Vec::new();
        for (site, records) in self.sites.iter().zip(records.chunks((RECORDS_PER_SITE * RECORD) as usize)) {
            for &mistake in Mistake::possible_at(site.action) {
                let &[state, thread, ref details @ ..] = records[(Offsets::within_site(mistake) / WORD) as usize..]
                    .first_chunk::<{ RECORD as usize }>()
                    .expect("a site has all its records");
                findings.extend((state != 0).then(|| Finding {
                    kernel: kernel.into(),
                    site: site.clone(),
                    count: state >> 32,
                    block: coordinates(thread >> RANK_BITS, launch.grid),
                    thread: coordinates(thread % (1 << RANK_BITS), launch.block),
                    problem: self.problem(site, mistake, *details, launch.block, is_used),
                }));
            }
        }
        findings
    }

    fn problem(
        &self,
        site: &Site,
        mistake: Mistake,
        [first, second, size]: [u64; 3],
        block: [u32; 3],
        is_used: bool,
    ) -> Problem {
        let is_global = matches!(site.action, Action::Access { space: Space::Global, .. });
        let (address, start) = if is_global { (first, first.wrapping_sub(second)) } else { (second, 0) };
        let origin = (size > 0 || !is_global).then(|| start..start.wrapping_add(size));
        let place = Place { address, origin, is_hosts: false };
        match mistake {
            Mistake::OutOfBounds => Problem::OutOfBounds(place),
            Mistake::Misaligned => Problem::Misaligned(place),
            Mistake::Unwritten => Problem::Unwritten { place, is_used },
            Mistake::Race | Mistake::RaceInStep => Problem::Race {
                place,
                other: Stamp::site_of(first).and_then(|other| self.sites.get(other)).cloned(),
                other_thread: coordinates(first % (1 << RANK_BITS), block),
                is_in_step: matches!(mistake, Mistake::RaceInStep),
            },
            Mistake::OtherBarrier => Problem::OtherBarrier(self.sites.get(first as usize).unwrap_or(site).clone()),
            Mistake::MissedBarrier => Problem::MissedBarrier,
            Mistake::OwnLaneUnnamed => Problem::OwnLaneUnnamed { mask: first },
            Mistake::OtherMasks => Problem::OtherMasks { mask: first, lanes: second },
            Mistake::AbsentLanes => Problem::AbsentLanes { mask: first, lanes: second },
        }
    }
}

/// Of the item with this rank, which counts along x, then y, then z.
fn coordinates(mut rank: u64, sizes: [u32; 3]) -> [u32; 3] {
    sizes.map(|size| {
        let index = rank % u64::from(size);
        rank /= u64::from(size);
        index as u32
    })
}
