//! What is known of a launch, and may be built into the code for it.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use formats::bundle::{Kernel, Needs};
use formats::check_log::Checks;
use opencl_devices::{Quirk, Target};

use crate::Instrument;
use crate::analysis::ParameterSet;

/// The bound on small numbers. Two of them add up without overflowing an `int`.
pub const SMALL: u64 = 1 << 30;
/// The bound on a small grid's blocks along y and z.
pub const SMALL_GRID_HEIGHT: u32 = 1 << 16;
/// The alignment that the widest access needs.
pub const WIDE_ALIGNMENT: u32 = 16;
/// What a round number is a multiple of: the lanes of a CPU's widest register.
pub const ROUND: u64 = 16;
/// The most threads that a CPU's driver can run as one vector.
pub const WIDEST_VECTOR: u32 = 64;

/// Code that was fitted to these facts is right for every launch of which they are true.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    /// Always known for a kernel that has warp operations.
    pub block: Option<[u32; 3]>,
    /// `hipLimitStackSize`, for a kernel that recurses.
    pub stack_size: u32,
    /// Each parameter that points to global memory is passed as a 64-bit integer.
    pub integer_pointers: bool,
    /// Pointers may hold the host's address for memory that the device has at another.
    pub host_pointers: bool,
    /// Dynamic shared memory is an array of this many bytes, as the device takes no argument so large.
    pub fixed_shared: Option<u32>,
    pub instrument: Option<Instrument>,
    /// A build has shown that it needs more registers than its block can have. See [`crate::Fitted::spills`].
    pub(crate) spills: bool,
    pub(crate) misalignment: Option<Misalignment>,
    /// The block has more threads than a work-group can.
    pub(crate) is_folded: bool,
    /// At most [`SMALL`] threads along x, and [`SMALL_GRID_HEIGHT`] blocks along y and z.
    pub(crate) is_small_grid: bool,
    /// The threads along x are a multiple of [`WIDEST_VECTOR`].
    pub(crate) fills_vectors: bool,
    /// The launch asks for at most half of the device's shared memory.
    pub(crate) spares_shared: bool,
    /// All blocks are resident at once on NVIDIA's GPU, however many registers each is given.
    pub(crate) spares_registers: bool,
    pub(crate) constants: Option<Constants>,
    /// By the index of the parameter that leads to each.
    pub(crate) descriptors: Vec<(usize, Arc<Descriptor>)>,
    /// One for each parameter, or none at all.
    pub(crate) parameters: Vec<Fact>,
}

/// What is accessed through some pointers may be aligned to no more than so many bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Misalignment {
    pub pointers: ParameterSet,
    pub alignment: u32,
}

impl std::ops::BitOr for Misalignment {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { pointers: self.pointers | other.pointers, alignment: self.alignment.min(other.alignment) }
    }
}

/// What a bundle's constant segment holds, up to where only zeros follow. Compared by identity, which is quick.
#[derive(Clone)]
pub struct Constants(pub Arc<[u8]>);

impl PartialEq for Constants {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Constants {}

impl Hash for Constants {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Debug for Constants {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// Memory that nothing writes, as that of a texture or surface object.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Descriptor {
    pub bytes: u32,
    /// By their offsets, those of its 32-bit words that have few different values in a program.
    pub words: BTreeMap<u32, u32>,
}

/// What is known of one parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Unknown,
    /// An integer with these bits.
    Exactly(u64),
    /// An integer from zero to below [`SMALL`].
    Small,
    /// A small one that is a multiple of [`ROUND`].
    Round,
    Pointer(Pointer),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer {
    /// To [`WIDE_ALIGNMENT`].
    pub is_aligned: bool,
    /// Every index by which it is accessed lies within ±[`SMALL`].
    pub is_small: bool,
    /// In a checked launch: it is aligned, and all that is accessed through it lies in its own allocation.
    pub is_safe: bool,
    /// The other pointer arguments through which the launch may access the same bytes.
    pub overlaps: ParameterSet,
}

impl Fact {
    /// What is true of both.
    fn common(self, other: Self) -> Self {
        let is_small = |fact| matches!(fact, Self::Small | Self::Round | Self::Exactly(0..SMALL));
        match (self, other) {
            _ if self == other => self,
            (Self::Pointer(x), Self::Pointer(y)) => Self::Pointer(Pointer {
                is_aligned: x.is_aligned && y.is_aligned,
                is_small: x.is_small && y.is_small,
                is_safe: x.is_safe && y.is_safe,
                overlaps: x.overlaps | y.overlaps,
            }),
            (Self::Round, Self::Exactly(bits)) | (Self::Exactly(bits), Self::Round) => Self::roundness(bits),
            _ if is_small(self) && is_small(other) => Self::Small,
            _ => Self::Unknown,
        }
    }

    pub(super) fn roundness(bits: u64) -> Self {
        if bits < SMALL && bits.is_multiple_of(ROUND) { Self::Round } else { Self::magnitude(bits) }
    }

    /// An integer, of which no more is claimed than its size.
    pub(super) fn magnitude(bits: u64) -> Self {
        if bits < SMALL { Self::Small } else { Self::Unknown }
    }
}

impl Facts {
    /// Only what the kernel cannot be built without.
    pub fn required(kernel: &Kernel, target: &Target, block: [u32; 3], stack_size: u32) -> Self {
        // Loops over a block's threads need its shape.
        let needs_loops = target.has(Quirk::WorkItemLoops);
        let is_folded = target.work_group_limit.is_some_and(|most| block.iter().product::<u32>() > most);
        Self {
            is_folded,
            block: (needs_loops || is_folded || kernel.needs.contains(Needs::WARPS)).then_some(block),
            stack_size: if kernel.needs.contains(Needs::STACK) { stack_size } else { 0 },
            ..Self::default()
        }
    }

    /// For a kernel that gives [`crate::Error::NeedsBlock`].
    pub fn with_block(self, block: [u32; 3]) -> Self {
        Self { block: Some(block), ..self }
    }

    pub fn with_spills(&self) -> Self {
        Self { spills: true, ..self.clone() }
    }

    pub fn is_misaligned(&self) -> bool {
        self.misalignment.is_some()
    }

    pub(crate) fn checks(&self) -> Option<Checks> {
        if let Some(Instrument::Check(checks)) = self.instrument { Some(checks) } else { None }
    }

    pub(crate) fn parameter(&self, index: usize) -> Fact {
        self.parameters.get(index).copied().unwrap_or(Fact::Unknown)
    }

    /// Whether each of the parameters is a pointer that passes the test.
    pub(crate) fn all_pointers(&self, parameters: ParameterSet, test: impl Fn(Pointer) -> bool) -> bool {
        let passes = |index| matches!(self.parameter(index), Fact::Pointer(pointer) if test(pointer));
        !parameters.has_others() && parameters.indices().all(passes)
    }

    /// Whether these are true of every launch of which `other` are.
    pub(super) fn follow_from(&self, other: &Self) -> bool {
        let exact = |it: &Self| (it.stack_size, it.integer_pointers, it.host_pointers, it.fixed_shared, it.is_folded);
        exact(self) == exact(other)
            && (self.instrument, self.misalignment) == (other.instrument, other.misalignment)
            && (self.block.is_none() || self.block == other.block)
            && (self.constants.is_none() || self.constants == other.constants)
            && self.descriptors.iter().all(|it| other.descriptors.contains(it))
            && (other.is_small_grid || !self.is_small_grid)
            && (other.fills_vectors || !self.fills_vectors)
            && (other.spares_shared || !self.spares_shared)
            && (other.spares_registers || !self.spares_registers)
            && self.parameters.iter().enumerate().all(|(index, &fact)| fact.common(other.parameter(index)) == fact)
    }

    /// Keeps what is true of `other` too, which must have the same required facts.
    pub(super) fn weaken_to_cover(&mut self, other: &Self) {
        self.block = self.block.filter(|_| self.block == other.block);
        self.constants.take_if(|own| Some(&*own) != other.constants.as_ref());
        self.descriptors.retain(|it| other.descriptors.contains(it));
        self.is_small_grid &= other.is_small_grid;
        self.fills_vectors &= other.fills_vectors;
        self.spares_shared &= other.spares_shared;
        self.spares_registers &= other.spares_registers;
        for (index, fact) in self.parameters.iter_mut().enumerate() {
            *fact = fact.common(other.parameter(index));
        }
    }

    pub(super) fn forget_exact_values(&mut self) {
        for fact in &mut self.parameters {
            *fact = match *fact {
                Fact::Exactly(bits) => Fact::magnitude(bits),
                Fact::Round => Fact::Small,
                other => other,
            };
        }
    }
}
