//! What fitting gives: code to build, and how to launch it.

#[derive(Clone, Debug)]
pub struct Fitted {
    pub code: Code,
    /// For `clBuildProgram`.
    pub options: String,
    /// For `clCreateKernel`. Its parameters are those of the manifest, in order.
    pub entry_point: String,
    pub geometry: Geometry,
    /// Bytes of local memory that the code uses, before what the launch asks for.
    pub static_shared: u32,
    /// `None` for a kernel that needs no help with warps or barriers.
    pub warps: Option<WarpChoice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Spirv(Vec<u32>),
    Source(String),
}

/// How a grid of blocks maps to OpenCL's index space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    /// The shape of the work-group that runs a block, where that is fixed.
    pub work_group: Option<[u32; 3]>,
}

/// The sizes for `clEnqueueNDRangeKernel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NdRange {
    pub global: [usize; 3],
    pub local: [usize; 3],
}

impl Geometry {
    pub fn nd_range(&self, grid: [u32; 3], block: [u32; 3]) -> NdRange {
        let local = self.work_group.unwrap_or(block).map(|size| size as usize);
        NdRange { global: std::array::from_fn(|axis| grid[axis] as usize * local[axis]), local }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WarpChoice {
    pub tier: WarpTier,
    pub reason: String,
}

/// From the cheapest to the most general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum WarpTier {
    Native,
    Predicated,
    StateMachine,
}
