//! How a problem gets through VkFFT, which takes arrays whose first axis is contiguous and whose others are nested.
//!
//! ```text
//! input ─ pack ─▶ staging ─ VkFFT ─▶ staging ─ unpack ─▶ output
//! ```
//!
//! Each side that VkFFT can take as it is skips its copy. The work area has the staging array, and then VkFFT's own.

use crate::array::{Array, BATCH};
use crate::bindings::{VkTarget, VkTransform};
use crate::error::Result;
use crate::problem::{Domain, Problem};
use crate::vkfft;

pub struct Route {
    pub input: Array,
    pub output: Array,
    /// The views of the staging array that stand for the input and for the output.
    pub packed_input: Option<Array>,
    pub packed_output: Option<Array>,
    /// There is none if every length is 1. The input is then copied.
    pub transform: Option<VkTransform>,
    /// The real array must be aligned as a complex one.
    pub pairs_reals: bool,
    pub staging_bytes: usize,
    pub work_bytes: usize,
}

impl Route {
    pub fn new(problem: &Problem, target: VkTarget) -> Result<Self> {
        let Problem { input, output, kind, .. } = *problem;
        let (packed_input, packed_output, transform) = (None, None, None);
        let mut route = Self {
            input,
            output,
            packed_input,
            packed_output,
            transform,
            pairs_reals: false,
            staging_bytes: 0,
            work_bytes: 0,
        };
        let (signal, spectrum) = if output.is_complex { (input, output) } else { (output, input) };
        let lengths = signal.lengths;
        // Real rows of one element are transformed as complex ones.
        let is_real = !signal.is_complex && lengths[0] > 1;
        let mut axes = Vec::from_iter((0..BATCH).filter(|&axis| lengths[axis] > 1));
        if axes.is_empty() {
            return Ok(route);
        }

        // To VkFFT, batches that lie side by side are a first axis along which it does nothing.
        let batch_first = [&[BATCH], &axes[..]].concat();
        let is_interleaved = signal.is_complex && input.is_nested(&batch_first) && output.is_nested(&batch_first);
        let rank = axes.len() + usize::from(is_interleaved);
        if is_interleaved {
            axes = batch_first;
        } else if lengths[BATCH] > 1 {
            axes.push(BATCH);
        }

        let staging = spectrum.with_pitch(spectrum.lengths[0]);
        let packed = |array: Array, is_only_read: bool| {
            // Sliding windows overlap.
            let is_windows = is_only_read && rank == 1 && array.strides[axes[0]] == 1 && array.strides[BATCH] > 0;
            // VkFFT may take an even row for pairs.
            let has_pairs = || lengths[0] % 2 == 1 || array.strides[1..].iter().all(|stride| stride % 2 == 0);
            let is_direct = (is_windows || array.is_nested(&axes)) && (array.is_complex || (is_real && has_pairs()));
            let view = if is_real && !array.is_complex { array.with_pitch(2 * staging.lengths[0]) } else { staging };
            (!is_direct).then_some(view)
        };
        let is_to_real = is_real && kind.domain == Domain::ComplexToReal;
        (route.packed_input, route.packed_output) = (packed(input, !is_to_real), packed(output, false));
        if route.is_staged() {
            route.staging_bytes = staging.span_bytes().next_multiple_of(256);
        }

        let (from, to) = (route.packed_input.unwrap_or(input), route.packed_output.unwrap_or(output));
        let (outer, inner) = if is_to_real { (to, from) } else { (from, to) };
        // A stride that no index multiplies is left to VkFFT.
        let strides = |array: Array| std::array::from_fn(|i| axes.get(i + 1).map_or(0, |&axis| array.strides[axis]));
        let mut transform = VkTransform {
            target,
            rank: rank as u32,
            lengths: std::array::from_fn(|i| axes[..rank].get(i).map_or(1, |&axis| lengths[axis])),
            batch: if is_interleaved { 1 } else { lengths[BATCH] },
            strides: strides(inner),
            outer_strides: strides(outer),
            skips_first_axis: is_interleaved,
            is_double: kind.is_double,
            is_real,
            has_forward: kind.domain != Domain::ComplexToReal,
            has_inverse: kind.domain != Domain::RealToComplex,
            has_wide_indices: false,
            avoids_rader: false,
        };
        // A length such as 89^4 does not split into three passes, unless it is padded. VkFFT's own second try forgets
        // the axes before.
        let needs = vkfft::needs(&transform).or_else(|_| {
            transform.avoids_rader = true;
            vkfft::needs(&transform)
        })?;
        let mut temporary_bytes = needs.temporary_bytes as usize;
        if needs.pairs_reals && is_to_real && temporary_bytes > 0 {
            // It combines the pairs into the temporary array, with the strides of the input.
            temporary_bytes = temporary_bytes.max(inner.span_bytes());
        }
        let farthest = [outer.span(), inner.span(), (temporary_bytes / inner.element_bytes()) as u64];
        transform.has_wide_indices = farthest.iter().any(|&span| span >= 1 << 31);
        let work_bytes = route.staging_bytes + temporary_bytes;
        Ok(Self { transform: Some(transform), pairs_reals: needs.pairs_reals, work_bytes, ..route })
    }

    fn is_staged(&self) -> bool {
        self.packed_input.is_some() || self.packed_output.is_some()
    }

    /// Whether the output may be at the input's address: no row is written before it is read.
    pub fn works_in_place(&self) -> bool {
        let first = usize::from(self.input.is_complex != self.output.is_complex);
        self.is_staged() || self.input.byte_strides()[first..] == self.output.byte_strides()[first..]
    }
}
