//! What a bundle says. These types are the stored format, in which each field and variant goes by its number.
//!
//! A reader skips the fields that it does not know, and gives `None` for those that a writer did not know. So an
//! optional field with a new number needs no new version, if an older runtime is right to ignore it.

use std::fmt;

use minicbor::{Decode, Encode};
use serde::Deserialize;

use super::Code;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Bundle<'a> {
    /// 32 or 64.
    #[n(0)]
    pub warp_size: u32,
    /// What it was built for, as the 75 of `sm_75`, or 0 for HIP. Format 1 has none.
    #[n(1)]
    pub capability: Option<u32>,
    /// Sorted by name.
    #[b(2)]
    pub kernels: Vec<Kernel<'a>>,
    /// Sorted by name.
    #[b(3)]
    pub variables: Vec<Variable<'a>>,
    /// Indexed by [`SegmentKind`].
    #[b(4)]
    pub segments: [Segment<'a>; 3],
}

impl<'a> Bundle<'a> {
    pub fn kernel(&self, name: &str) -> Option<&Kernel<'a>> {
        self.kernels.binary_search_by_key(&name, |kernel| kernel.name).ok().map(|index| &self.kernels[index])
    }

    pub fn variable(&self, name: &str) -> Option<&Variable<'a>> {
        self.variables.binary_search_by_key(&name, |variable| variable.name).ok().map(|index| &self.variables[index])
    }

    pub fn segment(&self, kind: SegmentKind) -> &Segment<'a> {
        &self.segments[kind as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Encode, Decode)]
pub struct Kernel<'a> {
    /// The mangled name under which the host registers the kernel.
    #[b(0)]
    pub name: &'a str,
    /// The arguments of the `__global__` function, as the host passes them.
    #[n(1)]
    pub arguments: Vec<Argument>,
    /// The parameters of the SPIR-V entry point, in order, and where each gets its value.
    #[n(2)]
    pub parameters: Vec<Parameter>,
    /// Bytes of statically sized `__shared__` variables.
    #[n(3)]
    pub static_shared: u32,
    /// Bytes of per-thread arrays.
    #[n(4)]
    pub private_bytes: u32,
    /// The first figure of `__launch_bounds__`.
    #[n(5)]
    pub max_threads: Option<u32>,
    #[n(6)]
    pub needs: Needs,
    /// Built with `-ffast-math`, so approximations may take denormals for zero.
    #[n(7)]
    pub is_fast_math: bool,
    #[b(8)]
    pub code: Code<'a>,
    /// The second figure of `__launch_bounds__`: so many of the largest blocks should fit a multiprocessor.
    #[n(9)]
    pub min_blocks: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Argument {
    #[n(0)]
    pub size: u32,
    /// Its place when all arguments are packed like the members of a struct.
    #[n(1)]
    pub offset: u32,
}

/// The compiler splits structs into the members that a kernel reads and drops what it does not read, so parameters
/// are slices of the packed arguments. Together they stay within the 1,024 bytes that every OpenCL device takes.
///
/// Format 1 goes by the order of the variants, here and in [`SegmentKind`], so new ones come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode, Deserialize)]
pub enum Parameter {
    /// `size` bytes at `offset` of the packed arguments, by value.
    #[n(0)]
    Value {
        #[n(0)]
        offset: u32,
        #[n(1)]
        size: u32,
    },
    /// The pointer at `offset` of the packed arguments. It may be null, or point outside every allocation.
    #[n(1)]
    Pointer {
        #[n(0)]
        offset: u32,
    },
    /// A device copy of all the packed arguments, aligned to 256 bytes, for those too large to pass by value.
    #[n(2)]
    ArgumentBlock,
    /// The start of one of the bundle's segments.
    #[n(3)]
    Segment(#[n(0)] SegmentKind),
    /// Local memory of the size that the launch asks for.
    #[n(4)]
    DynamicShared,
    /// The buffer that takes the records of printf, assert and traps.
    #[n(5)]
    Report,
    /// The arena of device malloc.
    #[n(6)]
    Heap,
    /// The counters of a grid-wide barrier; null unless the launch is cooperative.
    #[n(7)]
    GridState,
    /// The buffer that takes the launches that the kernel makes.
    #[n(8)]
    LaunchQueue,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct Needs(#[n(0)] u32);

impl fmt::Debug for Needs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        bitflags::parser::to_writer(self, f)
    }
}

bitflags::bitflags! {
    impl Needs: u32 {
        const FP64 = 1;
        const BARRIERS = 1 << 1;
        /// Has warp operations, so it is built for one shape of block.
        const WARPS = 1 << 2;
        /// Follows pointers that are not among its parameters, so it may reach any allocation.
        const INDIRECT_POINTERS = 1 << 3;
        /// Recurses, so its code depends on `hipLimitStackSize`.
        const STACK = 1 << 4;
        /// Was compiled with `-g`, so a debugger should find its lines.
        const LINES = 1 << 5;
    }
}

/// SPIR-V program-scope variables are tiny or missing on real drivers, so variables live in ordinary allocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Encode, Decode, Deserialize)]
pub enum SegmentKind {
    /// `__constant__` variables, tables and literals: no kernel writes them.
    #[n(0)]
    Constant,
    /// `__device__` and function-local static variables.
    #[n(1)]
    Global,
    /// `__managed__` variables.
    #[n(2)]
    Managed,
}

impl SegmentKind {
    pub const ALL: [Self; 3] = [Self::Constant, Self::Global, Self::Managed];
}

/// The initial image of a segment: zeros, then the chunks, then the relocations.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Segment<'a> {
    #[n(0)]
    pub size: u64,
    #[n(1)]
    pub align: u32,
    #[b(2)]
    pub chunks: Vec<Chunk<'a>>,
    #[n(3)]
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Chunk<'a> {
    #[n(0)]
    pub offset: u64,
    #[cbor(b(1), with = "minicbor::bytes")]
    pub bytes: &'a [u8],
}

/// The eight bytes at `offset` hold the device address of `target`, plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Relocation {
    #[n(0)]
    pub offset: u64,
    #[n(1)]
    pub target: SegmentKind,
    #[n(2)]
    pub addend: i64,
}

/// A variable that the host can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Variable<'a> {
    #[b(0)]
    pub name: &'a str,
    #[n(1)]
    pub segment: SegmentKind,
    #[n(2)]
    pub offset: u64,
    #[n(3)]
    pub size: u64,
}
