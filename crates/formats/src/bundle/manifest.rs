//! What a bundle says. These types are the stored format: a change needs a new `FORMAT_VERSION`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bundle<'a> {
    /// 32, or 64 under `-mwavefrontsize64`.
    pub warp_size: u32,
    /// Sorted by name.
    #[serde(borrow)]
    pub kernels: Vec<Kernel<'a>>,
    /// Sorted by name.
    #[serde(borrow)]
    pub variables: Vec<Variable<'a>>,
    /// Indexed by [`SegmentKind`].
    #[serde(borrow)]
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

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Kernel<'a> {
    /// The mangled name under which the host registers the kernel.
    pub name: &'a str,
    /// The arguments of the `__global__` function, as the host passes them.
    pub arguments: Vec<Argument>,
    /// The parameters of the SPIR-V entry point, in order, and where each gets its value.
    pub parameters: Vec<Parameter>,
    /// Bytes of statically sized `__shared__` variables.
    pub static_shared: u32,
    /// Bytes of per-thread arrays.
    pub private_bytes: u32,
    /// The first figure of `__launch_bounds__`.
    pub max_threads: Option<u32>,
    pub needs: Needs,
    /// Built with `-ffast-math`, so approximations may take denormals for zero.
    pub is_fast_math: bool,
    /// Little-endian words, at any alignment.
    #[serde(serialize_with = "as_bytes")]
    pub spirv: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Argument {
    pub size: u32,
    /// Its place when all arguments are packed like the members of a struct.
    pub offset: u32,
}

/// The compiler splits structs into the members that a kernel reads and drops what it does not read, so parameters
/// are slices of the packed arguments. Together they stay within the 1,024 bytes that every OpenCL device takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Parameter {
    /// `size` bytes at `offset` of the packed arguments, by value.
    Value { offset: u32, size: u32 },
    /// The pointer at `offset` of the packed arguments. It may be null, or point outside every allocation.
    Pointer { offset: u32 },
    /// A device copy of all the packed arguments, aligned to 256 bytes, for those too large to pass by value.
    ArgumentBlock,
    /// The start of one of the bundle's segments.
    Segment(SegmentKind),
    /// Local memory of the size that the launch asks for.
    DynamicShared,
    /// The buffer that takes the records of printf, assert and traps.
    Report,
    /// The arena of device malloc.
    Heap,
    /// The counters of a grid-wide barrier; null unless the launch is cooperative.
    GridState,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Needs: u32 {
        const FP64 = 1;
        const BARRIERS = 1 << 1;
        /// Has warp operations, so it is built for one shape of block.
        const WARPS = 1 << 2;
        /// Follows pointers that are not among its parameters, so it may reach any allocation.
        const INDIRECT_POINTERS = 1 << 3;
        /// Recurses, so its code depends on `hipLimitStackSize`.
        const STACK = 1 << 4;
    }
}

/// SPIR-V program-scope variables are tiny or missing on real drivers, so variables live in ordinary allocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SegmentKind {
    /// `__constant__` variables, tables and literals: no kernel writes them.
    Constant,
    /// `__device__` and function-local static variables.
    Global,
    /// `__managed__` variables.
    Managed,
}

impl SegmentKind {
    pub const ALL: [Self; 3] = [Self::Constant, Self::Global, Self::Managed];
}

/// The initial image of a segment: zeros, then the chunks, then the relocations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment<'a> {
    pub size: u64,
    pub align: u32,
    #[serde(borrow)]
    pub chunks: Vec<Chunk<'a>>,
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk<'a> {
    pub offset: u64,
    #[serde(serialize_with = "as_bytes")]
    pub bytes: &'a [u8],
}

/// The eight bytes at `offset` hold the device address of `target`, plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relocation {
    pub offset: u64,
    pub target: SegmentKind,
    pub addend: i64,
}

/// A variable that the host can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub segment: SegmentKind,
    pub offset: u64,
    pub size: u64,
}

/// serde would otherwise write a slice byte by byte.
fn as_bytes<S: serde::Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
