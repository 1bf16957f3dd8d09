//! Executing plans.

use std::ffi::c_int;

use super::handles::PlanHandle;
use crate::bindings::*;
use crate::error::Result;
use crate::problem::Kind;

/// `code` is the type of plan that the entry point takes, if only one. The arguments come straight from C.
fn execute(handle: impl PlanHandle, code: Option<hipfftType>, input: usize, output: usize, direction: c_int) -> Result {
    let kind = code.map(Kind::of).transpose()?;
    // SAFETY: the API asks the program for such arrays.
    handle.with(|plan| unsafe { plan.execute(kind, input, output, direction) })
}

both_vendors! {
    fn ExecC2C(handle: Handle, input: usize, output: usize, direction: c_int) {
        execute(handle, Some(HIPFFT_C2C), input, output, direction)
    }

    fn ExecZ2Z(handle: Handle, input: usize, output: usize, direction: c_int) {
        execute(handle, Some(HIPFFT_Z2Z), input, output, direction)
    }

    fn ExecR2C(handle: Handle, input: usize, output: usize) {
        execute(handle, Some(HIPFFT_R2C), input, output, 0)
    }

    fn ExecD2Z(handle: Handle, input: usize, output: usize) {
        execute(handle, Some(HIPFFT_D2Z), input, output, 0)
    }

    fn ExecC2R(handle: Handle, input: usize, output: usize) {
        execute(handle, Some(HIPFFT_C2R), input, output, 0)
    }

    fn ExecZ2D(handle: Handle, input: usize, output: usize) {
        execute(handle, Some(HIPFFT_Z2D), input, output, 0)
    }

    fn XtExec(handle: Handle, input: usize, output: usize, direction: c_int) {
        execute(handle, None, input, output, direction)
    }
}
