//! What fitting gives: code to build, and how to launch it.

use opencl_devices::WarpTier;
use serde::{Deserialize, Serialize};

use crate::Instrumented;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    pub code: Code,
    /// For `clBuildProgram`.
    pub options: String,
    /// For `clCreateKernel`. Its parameters are those of the manifest, then the extras, then any that take null.
    pub entry_point: String,
    pub extras: Vec<Extra>,
    pub packing: Packing,
    pub geometry: Geometry,
    /// Bytes of local memory that the code uses, before what the launch asks for.
    pub static_shared: u32,
    /// Bytes of arrays for each work-item, which may run many threads.
    pub private_bytes: u64,
    /// `None` for a kernel that needs no help with warps or barriers.
    pub warps: Option<WarpChoice>,
    pub instrumented: Option<Instrumented>,
    /// NVIDIA's driver chooses its registers by the block's shape.
    pub(crate) is_shape_on_trial: bool,
}

impl Fitted {
    /// Whether it should be fitted again, to [`crate::Facts::with_spills`]. `private_bytes` asks the driver's build.
    pub fn spills(&self, private_bytes: impl FnOnce() -> u64) -> bool {
        /// ptxas spills a few registers on purpose, to make room for one more block.
        const HARMLESS_BYTES: u64 = 128;
        self.is_shape_on_trial && private_bytes() > self.private_bytes + HARMLESS_BYTES
    }
}

/// Which parameters are members of one struct. If any are, that comes first, and the others follow in their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Packing {
    /// By parameter, or none at all.
    pub offsets: Vec<Option<u32>>,
    pub bytes: u32,
}

impl Packing {
    pub fn offset_of(&self, parameter: usize) -> Option<usize> {
        Some((*self.offsets.get(parameter)?)? as usize)
    }

    /// The driver's index for a parameter that is no member.
    pub fn index_of(&self, parameter: usize) -> usize {
        parameter + usize::from(self.bytes > 0) - self.offsets.iter().take(parameter).flatten().count()
    }
}

/// Memory of the runtime's that a pass has given the kernel a pointer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extra {
    /// See [`crate::AddressTable`].
    AddressTable,
    /// See [`crate::OverflowPool`].
    OverflowPool,
    /// See [`Instrumented`].
    Instruments,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Code {
    Spirv(Vec<u32>),
    Source(String),
}

/// How a grid of blocks maps to OpenCL's index space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Geometry {
    /// The shape of the work-group that runs a block, where that is fixed.
    pub work_group: Option<[u32; 3]>,
    /// Set if a work-group may run several blocks that are neighbours along x.
    pub merging: Option<Merging>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Merging {
    /// The count of blocks is a multiple of this, which divides the grid's width.
    pub least_blocks: u32,
    pub most_blocks: u32,
    /// As many work-groups as keep all cores busy to the end.
    pub enough_groups: u32,
}

impl Merging {
    fn blocks_per_group(self, grid: [u32; 3]) -> u32 {
        let spared = grid.iter().fold(1, |all: u32, &size| all.saturating_mul(size)) / self.enough_groups;
        let units = (2..=spared.min(self.most_blocks) / self.least_blocks).rev();
        units.map(|it| it * self.least_blocks).find(|&it| grid[0].is_multiple_of(it)).unwrap_or(self.least_blocks)
    }
}

/// The sizes for `clEnqueueNDRangeKernel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NdRange {
    pub global: [usize; 3],
    pub local: [usize; 3],
}

impl Geometry {
    pub fn nd_range(&self, grid: [u32; 3], block: [u32; 3]) -> NdRange {
        let mut local = self.work_group.unwrap_or(block).map(|size| size as usize);
        let global = std::array::from_fn(|axis| grid[axis] as usize * local[axis]);
        local[0] *= self.merging.map_or(1, |merging| merging.blocks_per_group(grid)) as usize;
        NdRange { global, local }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WarpChoice {
    pub tier: WarpTier,
    pub reason: String,
}
