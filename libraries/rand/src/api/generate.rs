//! The functions that fill arrays.

use super::generators::{Handle, with};
use super::{Out, Vendor};
use crate::error::{Error, Result, require};
use crate::generator::Distribution::{self, Bits, Normal, Uniform};
use crate::generator::Request;

/// C passes `__half` as the integer that holds its bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Half(u16);

export! {
    hiprandGenerateChar _ (handle: Handle, output: Out<u8>, count: usize)
        |vendor| generate(vendor, handle, output, count, Bits);
    hiprandGenerateShort _ (handle: Handle, output: Out<u16>, count: usize)
        |vendor| generate(vendor, handle, output, count, Bits);
    hiprandGenerate curandGenerate (handle: Handle, output: Out<u32>, count: usize)
        |vendor| generate(vendor, handle, output, count, Bits);
    hiprandGenerateLongLong curandGenerateLongLong (handle: Handle, output: Out<u64>, count: usize)
        |vendor| generate(vendor, handle, output, count, Bits);
    hiprandGeneratePoisson curandGeneratePoisson (handle: Handle, output: Out<u32>, count: usize, mean: f64)
        |vendor| generate(vendor, handle, output, count, Distribution::Poisson { mean });
}

macro_rules! export_reals {
    ($($real:ty: $($uniform:tt)/+, $($normal:tt)/+, $($log_normal:tt)/+;)*) => {$(export! {
        $($uniform)+ (handle: Handle, output: Out<$real>, count: usize)
            |vendor| generate(vendor, handle, output, count, Uniform);
        $($normal)+ (handle: Handle, output: Out<$real>, count: usize, mean: $real, deviation: $real)
            |vendor| generate(vendor, handle, output, count, normal(mean, deviation, false));
        $($log_normal)+ (handle: Handle, output: Out<$real>, count: usize, mean: $real, deviation: $real)
            |vendor| generate(vendor, handle, output, count, normal(mean, deviation, true));
    })*};
}

export_reals! {
    Half: hiprandGenerateUniformHalf/_, hiprandGenerateNormalHalf/_, hiprandGenerateLogNormalHalf/_;
    f32: hiprandGenerateUniform/curandGenerateUniform, hiprandGenerateNormal/curandGenerateNormal,
        hiprandGenerateLogNormal/curandGenerateLogNormal;
    f64: hiprandGenerateUniformDouble/curandGenerateUniformDouble,
        hiprandGenerateNormalDouble/curandGenerateNormalDouble,
        hiprandGenerateLogNormalDouble/curandGenerateLogNormalDouble;
}

fn normal<T: Into<f64>>(mean: T, deviation: T, is_log: bool) -> Distribution {
    Normal { mean: mean.into(), deviation: deviation.into(), is_log }
}

/// The limit is cuRAND's own, or one that keeps values well within 32 bits.
pub(super) fn check_poisson_mean(vendor: Vendor, mean: f64) -> Result {
    require(mean > 0.0 && mean <= if vendor == Vendor::Nvidia { 4e5 } else { 1e9 }, Error::OutOfRange)
}

fn generate<T>(vendor: Vendor, handle: Handle, output: Out<T>, count: usize, distribution: Distribution) -> Result {
    with(handle, |generator| {
        let (engine, value_bytes, output) = (generator.engine, size_of::<T>() as u32, output.as_ptr());
        match (distribution, vendor) {
            (Bits, Vendor::Nvidia) => require(engine.is_wide() == (value_bytes == 8), Error::WrongType)?,
            (Bits, Vendor::Amd) => require(engine.is_wide() || value_bytes < 8, Error::WrongType)?,
            (Normal { .. }, Vendor::Nvidia) => {
                require(count.is_multiple_of(2) || !engine.makes_pairs(), Error::LengthNotMultiple)?
            }
            (Distribution::Poisson { mean }, _) => check_poisson_mean(vendor, mean)?,
            _ => {}
        }
        require(count.is_multiple_of(generator.dimensions as usize), Error::LengthNotMultiple)?;
        let is_array = !output.is_null() && output.is_aligned() && count <= isize::MAX as usize / size_of::<T>();
        require(count == 0 || is_array, Error::OutOfRange)?;
        // SAFETY: the caller of the entry point passed room for so many, where the generator works.
        unsafe {
            generator.generate(&Request { distribution, output: output as usize, count: count as u64, value_bytes })
        }
    })
}

impl From<Half> for f64 {
    fn from(Half(bits): Half) -> Self {
        let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
        let size = match exponent {
            0 => fraction * 2_f64.powi(-14),
            31 if fraction == 0.0 => f64::INFINITY,
            31 => f64::NAN,
            _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
        };
        if bits >> 15 == 0 { size } else { -size }
    }
}
