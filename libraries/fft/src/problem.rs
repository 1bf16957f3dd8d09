//! A batch of transforms as the program describes it, checked.

use hip_abi::*;

use crate::array::{Array, BATCH};
use crate::bindings::*;
use crate::error::{Error, Result, require};

/// VkFFT counts these in an `int`, and Bluestein's algorithm pads an axis to up to four times its length.
const MOST_BATCHES: u64 = i32::MAX as u64;
const LONGEST_AXIS: u64 = 1 << 30;
const LONGEST_AXIS_WITH_LARGE_PRIME: u64 = 1 << 28;
/// More than any device holds, and few enough that no size in bytes overflows.
const MOST_ELEMENTS: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Complex,
    RealToComplex,
    ComplexToReal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub domain: Domain,
    pub is_double: bool,
}

impl Kind {
    pub fn of(code: hipfftType) -> Result<Self> {
        let domain = match code {
            HIPFFT_C2C | HIPFFT_Z2Z => Domain::Complex,
            HIPFFT_R2C | HIPFFT_D2Z => Domain::RealToComplex,
            HIPFFT_C2R | HIPFFT_Z2D => Domain::ComplexToReal,
            _ => return Err(Error(HIPFFT_INVALID_TYPE)),
        };
        Ok(Self { domain, is_double: matches!(code, HIPFFT_Z2Z | HIPFFT_D2Z | HIPFFT_Z2D) })
    }

    /// CUDA's data types have the numbers of HIP's.
    pub fn between(input: hipDataType, output: hipDataType, execution: hipDataType) -> Result<Self> {
        Self::of(match (input, output, execution) {
            (HIP_C_32F, HIP_C_32F, HIP_C_32F) => HIPFFT_C2C,
            (HIP_R_32F, HIP_C_32F, HIP_C_32F) => HIPFFT_R2C,
            (HIP_C_32F, HIP_R_32F, HIP_C_32F) => HIPFFT_C2R,
            (HIP_C_64F, HIP_C_64F, HIP_C_64F) => HIPFFT_Z2Z,
            (HIP_R_64F, HIP_C_64F, HIP_C_64F) => HIPFFT_D2Z,
            (HIP_C_64F, HIP_R_64F, HIP_C_64F) => HIPFFT_Z2D,
            (_, _, HIP_C_16F | HIP_C_16BF) => return Err(Error(HIPFFT_NOT_SUPPORTED)),
            _ => return Err(Error(HIPFFT_INVALID_VALUE)),
        })
    }
}

/// One side of the vendors' advanced data layout.
pub struct Embedding {
    /// Of the larger array, in C's order. The first has no effect.
    pub lengths: Vec<i64>,
    pub stride: i64,
    pub distance: i64,
}

impl Embedding {
    fn lay_out(&self, dense: Array) -> Result<Array> {
        let count = |number: i64| u64::try_from(number).or(Err(Error(HIPFFT_INVALID_VALUE)));
        let mut strides = [count(self.stride)?, 0, 0, count(self.distance)?];
        require(strides[0] > 0, HIPFFT_INVALID_VALUE)?;
        for (axis, &room) in self.lengths[1..].iter().rev().enumerate() {
            require(room >= dense.lengths[axis] as i64, HIPFFT_INVALID_SIZE)?;
            strides[axis + 1] = strides[axis].saturating_mul(room as u64);
        }
        let array = Array::new(dense.is_double, dense.is_complex, dense.lengths, strides);
        require(array.span() <= MOST_ELEMENTS, HIPFFT_INVALID_SIZE).map(|()| array)
    }
}

#[derive(Clone, Copy)]
pub struct Problem {
    pub kind: Kind,
    pub input: Array,
    pub output: Array,
    /// Then a real array has padded rows when the transform is in place.
    has_basic_layout: bool,
}

impl Problem {
    /// `dimensions` are one to three, in C's order.
    pub fn new(kind: Kind, dimensions: &[i64], batch: i64, embeddings: Option<[Embedding; 2]>) -> Result<Self> {
        let mut lengths = [1, 1, 1, batch.max(0) as u64];
        lengths.iter_mut().zip(dimensions.iter().rev()).for_each(|(length, &given)| *length = given.max(0) as u64);
        let count = lengths.into_iter().fold(1, u64::saturating_mul);
        require((1..=MOST_ELEMENTS).contains(&count) && lengths[BATCH] <= MOST_BATCHES, HIPFFT_INVALID_SIZE)?;
        require(lengths[..BATCH].iter().all(|&length| length <= limit_for(length)), HIPFFT_INVALID_SIZE)?;

        let dense = |is_complex, row| {
            let lengths = [row, lengths[1], lengths[2], lengths[BATCH]];
            Array::new(kind.is_double, is_complex, lengths, [0; 4]).with_pitch(row)
        };
        let (real, hermitian) = (dense(false, lengths[0]), dense(true, lengths[0] / 2 + 1));
        let (input, output) = match kind.domain {
            Domain::Complex => (dense(true, lengths[0]), dense(true, lengths[0])),
            Domain::RealToComplex => (real, hermitian),
            Domain::ComplexToReal => (hermitian, real),
        };
        Ok(match embeddings {
            None => Self { kind, input, output, has_basic_layout: true },
            Some([from, to]) => {
                Self { kind, input: from.lay_out(input)?, output: to.lay_out(output)?, has_basic_layout: false }
            }
        })
    }

    /// The problem that the same plan solves in place, if that is another.
    pub fn in_place(&self) -> Option<Self> {
        let padded = |it: Array| if it.is_complex { it } else { it.with_pitch(2 * (it.lengths[0] / 2 + 1)) };
        let (input, output) = (padded(self.input), padded(self.output));
        (self.has_basic_layout && (input, output) != (self.input, self.output)).then_some(Self {
            input,
            output,
            ..*self
        })
    }
}

fn limit_for(length: u64) -> u64 {
    let mut rest = length;
    for radix in 2..=13 {
        while rest.is_multiple_of(radix) {
            rest /= radix;
        }
    }
    if rest == 1 { LONGEST_AXIS } else { LONGEST_AXIS_WITH_LARGE_PRIME }
}
