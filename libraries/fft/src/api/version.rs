//! The versions of the vendors' libraries whose APIs these are.

use std::ffi::c_int;

use super::handles::PlanHandle;
use crate::bindings::*;
use crate::error::{Error, Out};

const HIPFFT: [u32; 3] = [hipfftVersionMajor, hipfftVersionMinor, hipfftVersionPatch];
/// As in cufft.h.
const CUFFT: [u32; 3] = [12, 0, 0];

both_vendors! {
    fn GetVersion(version: Out<c_int>) {
        let (parts, weights) = if Handle::IS_HIP { (HIPFFT, [10000, 100, 1]) } else { (CUFFT, [1000, 100, 1]) };
        version.write(parts.iter().zip(weights).map(|(part, weight)| part * weight).sum::<u32>() as c_int)
    }

    fn GetProperty(which: u32, value: Out<c_int>) {
        let parts = if Handle::IS_HIP { HIPFFT } else { CUFFT };
        value.write(*parts.get(which as usize).ok_or(Error(HIPFFT_INVALID_TYPE))? as c_int)
    }
}
