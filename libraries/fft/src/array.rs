//! Where the elements of a batch of transforms lie, and copying them from one layout to another.

use library_support::{Kernels, Result, Shape, Stream, kernels};

use crate::bindings::{CopyArguments, CopySide};

static KERNELS: Kernels = kernels!("copy");

/// The batch is the last of an array's axes. The others start with the one that C's arrays have last.
pub const BATCH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Array {
    pub is_double: bool,
    pub is_complex: bool,
    pub lengths: [u64; 4],
    /// In elements. It is 0 along an axis of length 1.
    pub strides: [u64; 4],
}

impl Array {
    pub fn new(is_double: bool, is_complex: bool, lengths: [u64; 4], strides: [u64; 4]) -> Self {
        let strides = std::array::from_fn(|axis| if lengths[axis] == 1 { 0 } else { strides[axis] });
        Self { is_double, is_complex, lengths, strides }
    }

    /// Its rows are contiguous, and follow each other at that distance.
    pub fn with_pitch(self, pitch: u64) -> Self {
        let [_, rows, planes, _] = self.lengths;
        Self::new(self.is_double, self.is_complex, self.lengths, [1, pitch, pitch * rows, pitch * rows * planes])
    }

    fn width(&self) -> u64 {
        1 + u64::from(self.is_complex)
    }

    pub fn element_bytes(&self) -> usize {
        self.width() as usize * if self.is_double { 8 } else { 4 }
    }

    /// From its first element to the end of its last. It saturates.
    pub fn span(&self) -> u64 {
        let reach = |axis: usize| (self.lengths[axis] - 1).saturating_mul(self.strides[axis]);
        (0..4).map(reach).fold(1, u64::saturating_add)
    }

    pub fn span_bytes(&self) -> usize {
        self.span() as usize * self.element_bytes()
    }

    pub fn byte_strides(&self) -> [u64; 4] {
        self.strides.map(|stride| stride * self.element_bytes() as u64)
    }

    /// Whether the first of these axes is contiguous, and each other one steps over all before it.
    pub fn is_nested(&self, axes: &[usize]) -> bool {
        let steps_over = |pair: &[usize]| self.strides[pair[1]] >= self.strides[pair[0]] * self.lengths[pair[0]];
        self.strides[axes[0]] == 1 && axes.windows(2).all(steps_over)
    }

    pub fn at(self, address: usize) -> Placed {
        Placed { array: self, address }
    }
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub array: Array,
    pub address: usize,
}

/// Multiplies by `scale` on the way.
///
/// # Safety
/// Both are in memory of the stream's device and have the same lengths. They are the same array, or do not overlap.
pub unsafe fn copy(from: Placed, to: Placed, scale: f64, stream: Stream) -> Result {
    // Scattered writes cost more than scattered reads.
    let mut order = [0, 1, 2, 3];
    order.sort_by_key(|&axis| (to.array.lengths[axis] == 1, to.array.strides[axis]));
    let side = |Placed { array, address }| CopySide {
        address: address as u64,
        strides: order.map(|axis| array.strides[axis] * array.width()),
        width: array.width() as u32,
    };
    let lengths = order.map(|axis| to.array.lengths[axis]);
    let (from, count, is_double) = (side(from), lengths.iter().product(), to.array.is_double);
    let arguments =
        CopyArguments { from, to: side(to), lengths, count, double_scale: scale, float_scale: scale as f32 };
    let name = if is_double { "fft_copy_double" } else { "fft_copy_float" };
    // SAFETY: that is the kernel's argument, and the caller vouches for the arrays.
    unsafe { KERNELS.launch(name, Shape::linear(count, 256, 1 << 20), stream, &arguments) }
}
