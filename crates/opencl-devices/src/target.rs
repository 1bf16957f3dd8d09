//! What fitting needs to know of a device. The default is a device with no optional ability.

use kernel_ir::Math;
use serde::{Deserialize, Serialize};

use crate::quirks::{Quirk, Quirks};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Target {
    pub route: Route,
    /// The driver runs a block as vectorised loops over its threads, so addresses should step with the thread index.
    /// Elsewhere threads are lanes of a GPU, which prefers 32-bit arithmetic and wide accesses.
    pub is_cpu: bool,
    /// More about that, for the drivers that we have measured.
    pub cpu: Option<Cpu>,
    /// `cl_khr_fp16`. Without it, half precision is emulated.
    pub fp16: bool,
    /// `cl_khr_fp64`, in hardware. Without it, double precision is emulated.
    pub fp64: bool,
    /// `cl_khr_int64_base_atomics`.
    pub int64_atomics: bool,
    /// `fma` is one instruction (`CL_FP_FMA`).
    pub fused_multiply_add: bool,
    /// SPIR-V may hold the dot products of `cl_khr_integer_dot_product`.
    pub dot_products: bool,
    pub division: Division,
    pub float_atomics: FloatAtomics,
    pub clock: Clock,
    pub quirks: Quirks,
    pub inexact_math: InexactMath,
    /// OpenCL C may hold inline PTX, for this compute capability (major * 10 + minor).
    pub ptx: Option<u32>,
    /// Each argument of a launch costs time, so OpenCL C should take few.
    pub packs_arguments: bool,
    /// The driver inlines calls even if it is asked not to.
    pub inlines_calls: bool,
    /// `CL_DEVICE_MAX_COMPUTE_UNITS`.
    pub compute_units: u32,
    pub shared: SharedMemory,
    /// The most work-items in a group, where that is less than a block may have.
    pub work_group_limit: Option<u32>,
    pub sub_groups: SubGroups,
    /// A debugger finds the lines of OpenCL C that was built with `-g`.
    pub carries_lines: bool,
    /// The cheapest tier that kernels may take, for testing the others.
    pub warp_tier: Option<WarpTier>,
}

impl Target {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(quirk)
    }

    /// Without what only SPIR-V can say.
    pub fn by_source(&self) -> Self {
        let sub_groups = if self.sub_groups.are_non_uniform { SubGroups::default() } else { self.sub_groups.clone() };
        Self { route: Route::Source, clock: Clock::Missing, dot_products: false, sub_groups, ..self.clone() }
    }
}

/// In bytes, for one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SharedMemory {
    /// What a program may use. That, with what we add, may be more than the device has.
    pub promised: u32,
    /// What the device has for a kernel whose arrays are all static.
    pub fixed: u32,
    /// What it has for a kernel that takes one as an argument.
    pub with_argument: u32,
}

impl SharedMemory {
    pub fn of(bytes: u32) -> Self {
        Self { promised: bytes, fixed: bytes, with_argument: bytes }
    }
}

/// Those that work in branches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SubGroups {
    /// What a kernel can require, the least first.
    pub sizes: Vec<u32>,
    /// They have Khronos' shuffle and ballot, which a part of one may call. Others have `cl_intel_subgroups`.
    pub are_non_uniform: bool,
}

impl SubGroups {
    /// The size of those that can run warps of this one.
    pub fn size_for(&self, warp_size: u32) -> Option<u32> {
        self.sizes.iter().copied().find(|&size| size == warp_size || self.are_non_uniform && size > warp_size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cpu {
    /// How many work-items the driver runs as one vector, or 1 if it leaves that to its compiler's loop vectoriser.
    pub lanes: u32,
    /// A work-group of one work-item runs as scalar code, and not as a vector with one lane enabled.
    pub has_scalar_code: bool,
    /// In work-items, along x.
    pub largest_work_group: u32,
}

/// The built-ins that exceed HIP's bounds, for floats and for doubles. Ours take their place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct InexactMath {
    pub single: &'static [Math],
    pub double: &'static [Math],
}

/// How warps are run, from the cheapest to the most general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WarpTier {
    Native,
    Predicated,
    StateMachine,
}

/// The form in which a driver is given kernels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Route {
    Spirv,
    #[default]
    Source,
}

/// What SPIR-V can read by `cl_khr_kernel_clock`, at the scope of a sub-group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Clock {
    #[default]
    Missing,
    /// The upper 32 bits are always zero.
    Wrapping,
    Full,
}

/// How to get correctly rounded single-precision quotients and square roots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Division {
    /// The driver's are, without being asked.
    Exact,
    /// By a build option (`CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT`).
    ExactOnRequest,
    /// We correct the driver's.
    #[default]
    Approximate,
}

bitflags::bitflags! {
    /// The atomic additions of `cl_ext_float_atomics`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FloatAtomics: u8 {
        const GLOBAL_F32 = 1;
        const SHARED_F32 = 1 << 1;
        const GLOBAL_F64 = 1 << 2;
        const SHARED_F64 = 1 << 3;
    }
}
