//! What is known of a launch, and may be built into the code for it.

use std::ops::Range;

use bundle::{Kernel, Needs};

pub struct Launch<'a> {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// `hipLimitStackSize`.
    pub stack_size: u32,
    /// See [`Facts::integer_pointers`].
    pub integer_pointers: bool,
    /// The packed arguments, which `Parameter::Value` and `Parameter::Pointer` index.
    pub arguments: &'a [u8],
    /// The extent of the allocation that an address lies in. Two extents never share memory.
    pub allocation: &'a dyn Fn(u64) -> Option<Range<u64>>,
}

/// Code that was fitted to these facts is right for every launch of which they are true.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    /// Always known for a kernel that has warp operations.
    pub block: Option<[u32; 3]>,
    /// `hipLimitStackSize`, for a kernel that recurses.
    pub stack_size: u32,
    /// Each parameter that points to global memory is passed as a 64-bit integer. Any parameter beyond the
    /// manifest's takes a null pointer.
    pub integer_pointers: bool,
}

impl Facts {
    /// Only what the kernel cannot be built without.
    pub fn required(kernel: &Kernel, block: [u32; 3], stack_size: u32) -> Self {
        Self {
            block: kernel.needs.contains(Needs::WARPS).then_some(block),
            stack_size: if kernel.needs.contains(Needs::STACK) { stack_size } else { 0 },
            ..Self::default()
        }
    }
}
