//! Tables for the device API.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use parking_lot::Mutex;

use super::generate::check_poisson_mean;
use super::{Out, Vendor};
use crate::c::*;
use crate::error::{Error, Result};
use crate::sobol::{self, MOST_DIMENSIONS, Word};
use crate::{memory, poisson};

/// By device address, which is the handle that kernels get.
static DISTRIBUTIONS: Mutex<BTreeMap<usize, Box<dyn Send>>> = Mutex::new(BTreeMap::new());

/// Each array is computed when a program first asks for it, and kept.
struct SobolArrays<W> {
    /// The vendors' numbers for the plain vectors and the scrambled ones, which are the same.
    sets: [u32; 2],
    vectors: [OnceLock<Vec<W>>; 2],
    shifts: OnceLock<Vec<W>>,
}

static NARROW: SobolArrays<u32> =
    SobolArrays::new([CURAND_DIRECTION_VECTORS_32_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6]);
static WIDE: SobolArrays<u64> =
    SobolArrays::new([CURAND_DIRECTION_VECTORS_64_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6]);

export! {
    hiprandCreatePoissonDistribution curandCreatePoissonDistribution (mean: f64, handle: Out<usize>)
        |vendor| create_distribution(vendor, mean, handle);
    hiprandDestroyDistribution curandDestroyDistribution (handle: usize) |_| destroy_distribution(handle);
    hiprandGetDirectionVectors32 curandGetDirectionVectors32 (vectors: Out<*const u32>, set: u32)
        |_| vectors.write(NARROW.vectors(set)?);
    hiprandGetDirectionVectors64 curandGetDirectionVectors64 (vectors: Out<*const u64>, set: u32)
        |_| vectors.write(WIDE.vectors(set)?);
    hiprandGetScrambleConstants32 curandGetScrambleConstants32 (shifts: Out<*const u32>)
        |_| shifts.write(NARROW.shifts());
    hiprandGetScrambleConstants64 curandGetScrambleConstants64 (shifts: Out<*const u64>)
        |_| shifts.write(WIDE.shifts());
}

fn create_distribution(vendor: Vendor, mean: f64, handle: Out<usize>) -> Result {
    handle.check()?;
    check_poisson_mean(vendor, mean)?;
    let (address, owner) = memory::publish(&poisson::discrete_table(mean))?;
    // An earlier table at this address was lost in a reset of the device. To drop it would free the new one.
    std::mem::forget(DISTRIBUTIONS.lock().insert(address, Box::new(owner)));
    handle.write(address)
}

fn destroy_distribution(handle: usize) -> Result {
    let owner = DISTRIBUTIONS.lock().remove(&handle);
    owner.map(drop).ok_or(Error::NotInitialized)
}

impl<W: Word> SobolArrays<W> {
    const fn new(sets: [u32; 2]) -> Self {
        Self { sets, vectors: [OnceLock::new(), OnceLock::new()], shifts: OnceLock::new() }
    }

    fn vectors(&self, set: u32) -> Result<*const W> {
        let index = self.sets.iter().position(|&it| it == set).ok_or(Error::OutOfRange)?;
        let compute = || sobol::dimensions(MOST_DIMENSIONS, index == 1).flat_map(|it| W::vectors(&it)).collect();
        Ok(self.vectors[index].get_or_init(compute).as_ptr())
    }

    fn shifts(&self) -> *const W {
        self.shifts.get_or_init(|| (0..MOST_DIMENSIONS).map(sobol::shift).map(W::top_of).collect()).as_ptr()
    }
}
