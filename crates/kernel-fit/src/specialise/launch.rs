//! Proving facts from a launch. This runs at every launch, so it allocates nothing once it has run.

use std::ops::Range;
use std::sync::Arc;

use formats::bundle::{Kernel, Parameter};

use super::facts::{
    Constants, Descriptor, Fact, Facts, Pointer, SMALL, SMALL_GRID_HEIGHT, WIDE_ALIGNMENT, WIDEST_VECTOR,
};
use super::interest::Interest;
use crate::analysis::{self, ParameterSet, Reach};
use crate::lower::registers;
use crate::{Extent, Instrument};

/// The longest loop that a driver is likely to unroll in full once it knows the count.
const SHORT_LOOP: u64 = 64;

pub struct Launch<'a> {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Bytes of dynamic shared memory.
    pub shared_bytes: usize,
    /// `hipLimitStackSize`.
    pub stack_size: u32,
    /// See [`Facts::integer_pointers`].
    pub integer_pointers: bool,
    /// See [`Facts::host_pointers`].
    pub host_pointers: bool,
    /// Asks for [`Facts::fixed_shared`].
    pub fixes_shared: bool,
    pub instrument: Option<Instrument>,
    /// What a checked launch may access, sorted. Otherwise it is empty.
    pub extents: &'a [Extent],
    /// The packed arguments, which `Parameter::Value` and `Parameter::Pointer` index.
    pub arguments: &'a [u8],
    /// Known for as long as the host has had no way to write to them.
    pub constants: Option<&'a Constants>,
    /// The one that starts at an address.
    pub descriptor_at: &'a dyn Fn(u64) -> Option<Arc<Descriptor>>,
}

impl Launch<'_> {
    pub(super) fn threads(&self) -> u64 {
        self.grid.iter().chain(&self.block).fold(1, |threads, &size| threads.saturating_mul(size.into()))
    }

    pub(super) fn argument(&self, offset: u32, size: u32) -> Option<u64> {
        let mut bytes = [0; 8];
        let passed = self.arguments.get(offset as usize..)?.get(..size as usize)?;
        bytes.get_mut(..passed.len())?.copy_from_slice(passed);
        Some(u64::from_le_bytes(bytes))
    }
}

/// Whether a pointer may be meant for another allocation than the one with this extent, which it lies in.
pub(super) fn may_stray(address: u64, reach: Reach, extent: Option<Range<u64>>) -> bool {
    let Some(bytes) = reach.from(address).filter(|_| address != 0) else { return false };
    let Some(extent) = extent else { return true };
    let own = analysis::Range::new(extent.start, i128::from(extent.end) - 1);
    let is_plain = address == extent.start && bytes.low <= own.high && own.low <= bytes.high;
    !is_plain && own.union(bytes) != own
}

#[derive(Debug, Default)]
pub struct Observer {
    /// All that is true of the last launch, and of interest.
    pub facts: Facts,
    pointers: Vec<PointerArgument>,
}

#[derive(Debug)]
struct PointerArgument {
    index: usize,
    address: u64,
    reach: Reach,
}

impl PointerArgument {
    fn overlaps(&self, other: &Self) -> bool {
        let [x, y] = [self, other].map(|it| it.reach.from(it.address).filter(|_| it.address != 0));
        x.zip(y).is_some_and(|(x, y)| x.low <= y.high && y.low <= x.high)
    }
}

impl Observer {
    pub fn observe(
        &mut self,
        kernel: &Kernel,
        interest: &Interest,
        launch: &Launch,
        reaches: &[Reach],
        required: &Facts,
    ) {
        let mut parameters = std::mem::take(&mut self.facts.parameters);
        parameters.clear();
        self.pointers.clear();
        for (index, &parameter) in kernel.parameters.iter().enumerate() {
            parameters.push(match parameter {
                Parameter::Value { offset, size } => {
                    launch.argument(offset, size).map_or(Fact::Unknown, |bits| integer_fact(interest, index, bits))
                }
                Parameter::Pointer { offset } => {
                    let address = launch.argument(offset, 8).unwrap_or(u64::MAX);
                    self.pointers.push(PointerArgument { index, address, reach: reaches[index] });
                    Fact::Unknown
                }
                _ => Fact::Unknown,
            });
        }
        for pointer in &self.pointers {
            parameters[pointer.index] = Fact::Pointer(self.pointer_fact(interest, pointer, launch.extents));
        }
        let mut descriptors = std::mem::take(&mut self.facts.descriptors);
        descriptors.clear();
        let descriptor = |&(index, offset): &_| Some((index, (launch.descriptor_at)(launch.argument(offset, 8)?)?));
        descriptors.extend(interest.descriptors.iter().filter_map(descriptor));
        let ([_, y, z], width) = (launch.grid, u64::from(launch.grid[0]) * u64::from(launch.block[0]));
        self.facts = Facts {
            block: Some(launch.block),
            is_small_grid: width <= SMALL && y.max(z) <= SMALL_GRID_HEIGHT,
            fills_vectors: interest.row_length && width.is_multiple_of(WIDEST_VECTOR.into()),
            spares_shared: interest.spare_shared.is_some_and(|half| launch.shared_bytes <= half as usize),
            spares_registers: interest
                .spare_registers
                .is_some_and(|multiprocessors| registers::are_plentiful(launch.grid, launch.block, multiprocessors)),
            constants: launch.constants.filter(|_| interest.constants).cloned(),
            descriptors,
            parameters,
            ..*required
        };
    }

    fn pointer_fact(&self, interest: &Interest, pointer: &PointerArgument, extents: &[Extent]) -> Pointer {
        let others = self.pointers.iter().filter(|other| other.index != pointer.index);
        let overlapping = others.filter(|other| pointer.overlaps(other));
        let is_small = matches!(pointer.reach, Reach::Nothing | Reach::Within { has_small_indices: true, .. });
        let is_aligned = pointer.address.is_multiple_of(WIDE_ALIGNMENT.into());
        let holds_all = |own: Extent| {
            let bytes = pointer.reach.from(pointer.address);
            bytes.is_some_and(|it| it.low >= own.start.into() && it.high < (own.start + own.size).into())
        };
        Pointer {
            is_aligned: is_aligned && interest.alignments.contains(pointer.index),
            is_safe: is_aligned && Extent::around(extents, pointer.address).is_some_and(holds_all),
            is_small: interest.extents && (is_small || pointer.address == 0),
            overlaps: overlapping.map(|other| ParameterSet::of(other.index)).collect(),
        }
    }
}

fn integer_fact(interest: &Interest, index: usize, bits: u64) -> Fact {
    if interest.divisors.contains(index) || interest.loop_bounds.contains(index) && bits <= SHORT_LOOP {
        Fact::Exactly(bits)
    } else if interest.lane_bounds.contains(index) {
        Fact::roundness(bits)
    } else if interest.loop_bounds.contains(index) || interest.indices.contains(index) {
        Fact::magnitude(bits)
    } else {
        Fact::Unknown
    }
}
