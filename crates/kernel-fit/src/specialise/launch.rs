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
    /// All the packed arguments, which `Parameter::Value` and `Parameter::Pointer` index.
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

    /// `None` for one of over 8 bytes.
    #[inline]
    pub(super) fn argument(&self, offset: u32, size: u32) -> Option<u64> {
        let (rest, unused_bits) = (self.arguments.get(offset as usize..)?, u64::BITS.checked_sub(8 * size)?);
        // One load, whatever the size, is far quicker than a copy of that size.
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.get(..size as usize)?.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        Some(word & u64::MAX.unbounded_shr(unused_bits))
    }
}

/// A parameter that is a number or a pointer, and its place among the packed arguments.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub index: usize,
    offset: u32,
    size: u32,
}

impl Argument {
    pub fn numbers(parameters: &[Parameter]) -> impl Iterator<Item = Self> {
        parameters.iter().enumerate().filter_map(|(index, parameter)| match *parameter {
            Parameter::Value { offset, size: size @ ..=8 } => Some(Self { index, offset, size }),
            _ => None,
        })
    }

    pub fn pointers(parameters: &[Parameter]) -> impl Iterator<Item = Self> {
        parameters.iter().enumerate().filter_map(|(index, parameter)| match *parameter {
            Parameter::Pointer { offset } => Some(Self { index, offset, size: 8 }),
            _ => None,
        })
    }

    pub fn of(self, launch: &Launch) -> u64 {
        launch.argument(self.offset, self.size).expect("a launch has all its kernel's arguments")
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
    /// All that is true of the last launch that was observed, and of interest.
    pub facts: Facts,
    /// Of the last launch that was summarised. Two launches that agree in it, and have neither descriptors nor an
    /// instrument, have the same facts.
    pub summary: Vec<u64>,
    /// For each of [`Interest::pointers`], the addresses that the launch may access through it.
    accessed: Vec<Option<analysis::Range>>,
    /// And what is true of it.
    pointers: Vec<Pointer>,
}

impl Observer {
    pub fn summarise(&mut self, interest: &Interest, launch: &Launch, reaches: &[Reach], required: &Facts) {
        self.observe_pointers(interest, launch, reaches);
        let flags = |all: [bool; 3]| all.iter().fold(0, |bits, &flag| bits << 1 | u64::from(flag));
        let Launch { grid, block, shared_bytes, stack_size, integer_pointers, host_pointers, fixes_shared, .. } =
            *launch;
        self.summary.clear();
        self.summary.extend([0, 1, 2].map(|axis| u64::from(grid[axis]) << 32 | u64::from(block[axis])));
        self.summary.extend([
            shared_bytes as u64,
            u64::from(stack_size) << 32 | flags([integer_pointers, host_pointers, fixes_shared]),
            launch.constants.map_or(0, |constants| constants.0.as_ptr().addr() as u64),
        ]);
        self.summary.extend(required.misalignment.map_or([0; 2], |it| [it.pointers.bits(), it.alignment.into()]));
        self.summary.extend(interest.numbers.iter().map(|number| number.of(launch)));
        for &Pointer { is_aligned, is_small, is_safe, overlaps } in &self.pointers {
            self.summary.extend([flags([is_aligned, is_small, is_safe]), overlaps.bits()]);
        }
    }

    /// For the launch that was last summarised.
    pub fn observe(&mut self, kernel: &Kernel, interest: &Interest, launch: &Launch, required: &Facts) {
        let mut parameters = std::mem::take(&mut self.facts.parameters);
        parameters.clear();
        parameters.resize(kernel.parameters.len(), Fact::Unknown);
        for number in &interest.numbers {
            parameters[number.index] = integer_fact(interest, number.index, number.of(launch));
        }
        for (argument, &pointer) in interest.pointers.iter().zip(&self.pointers) {
            parameters[argument.index] = Fact::Pointer(pointer);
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

    fn observe_pointers(&mut self, interest: &Interest, launch: &Launch, reaches: &[Reach]) {
        let accessed =
            |it: &Argument| Some(it.of(launch)).filter(|&at| at != 0).and_then(|at| reaches[it.index].from(at));
        self.accessed.clear();
        self.accessed.extend(interest.pointers.iter().map(accessed));
        let all = || interest.pointers.iter().zip(&self.accessed);
        let fact = |(pointer, &bytes): (&Argument, &Option<analysis::Range>)| {
            let (address, reach) = (pointer.of(launch), reaches[pointer.index]);
            let overlapping = all().filter(|&(other, theirs)| {
                other.index != pointer.index
                    && bytes.zip(*theirs).is_some_and(|(x, y)| x.low <= y.high && y.low <= x.high)
            });
            let is_small = matches!(reach, Reach::Nothing | Reach::Within { has_small_indices: true, .. });
            let is_aligned = address.is_multiple_of(WIDE_ALIGNMENT.into());
            let holds_all = |own: Extent| {
                bytes.is_some_and(|it| it.low >= own.start.into() && it.high < (own.start + own.size).into())
            };
            Pointer {
                is_aligned: is_aligned && interest.alignments.contains(pointer.index),
                is_safe: is_aligned && Extent::around(launch.extents, address).is_some_and(holds_all),
                is_small: interest.extents && (is_small || address == 0),
                overlaps: overlapping.map(|(other, _)| ParameterSet::of(other.index)).collect(),
            }
        };
        self.pointers.clear();
        self.pointers.extend(all().map(fact));
    }
}

fn integer_fact(interest: &Interest, index: usize, bits: u64) -> Fact {
    if interest.divisors.contains(index) || interest.loop_bounds.contains(index) && bits <= SHORT_LOOP {
        Fact::Exactly(bits)
    } else if interest.lane_bounds.contains(index) {
        Fact::roundness(bits)
    } else {
        Fact::magnitude(bits)
    }
}
