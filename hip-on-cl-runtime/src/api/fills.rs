//! hipMemset and its relatives.

use hip_abi::*;

use super::{entry, streams};
use crate::error::{Error, Result, Status, valid};
use crate::submit::{self, Command};
use crate::transfer::{Extent, Fill, Strided};

fn run(fill: Fill) -> Result<()> {
    streams::run_blocking(Command::Fill(fill))
}

fn submit(fill: Fill, stream: hipStream_t) -> Result<()> {
    submit::asynchronous(&streams::find(stream)?, Command::Fill(fill))
}

/// `width` counts elements.
pub fn rows(to: usize, pitch: usize, element: &[u8], width: usize, height: usize) -> Result<Fill> {
    let width = width.checked_mul(element.len()).ok_or(Error::InvalidValue)?;
    valid(width <= pitch || height == 0)?;
    Fill::new(Strided::rows(to, pitch), Extent { width, height, depth: 1 }, element)
}

fn linear(to: usize, element: &[u8], count: usize) -> Result<Fill> {
    Fill::linear(to, count.checked_mul(element.len()).ok_or(Error::InvalidValue)?, element)
}

fn slices(to: hipPitchedPtr, value: i32, hipExtent { width, height, depth }: hipExtent) -> Result<Fill> {
    let slice_pitch = to.pitch.checked_mul(to.ysize).ok_or(Error::InvalidValue)?;
    let extent = Extent { width, height, depth };
    valid(extent.bytes() == 0 || width <= to.pitch)?;
    Fill::new(Strided { address: to.ptr as usize, row_pitch: to.pitch, slice_pitch }, extent, &[value as u8])
}

macro_rules! of_elements {
    ($($linear:ident $linear_async:ident $rows:ident $rows_async:ident: $value:ty as $element:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $linear(to: usize, value: $value, count: usize) -> Status {
            entry(|| run(linear(to, &(value as $element).to_ne_bytes(), count)?))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $linear_async(to: usize, value: $value, count: usize, stream: hipStream_t) -> Status {
            entry(|| submit(linear(to, &(value as $element).to_ne_bytes(), count)?, stream))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $rows(to: usize, pitch: usize, value: $value, width: usize, height: usize) -> Status {
            entry(|| run(rows(to, pitch, &(value as $element).to_ne_bytes(), width, height)?))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $rows_async(
            to: usize, pitch: usize, value: $value, width: usize, height: usize, stream: hipStream_t,
        ) -> Status {
            entry(|| submit(rows(to, pitch, &(value as $element).to_ne_bytes(), width, height)?, stream))
        }
    )*};
}

of_elements! {
    hipMemset hipMemsetAsync hipMemset2D hipMemset2DAsync: i32 as u8;
    hipMemsetD8 hipMemsetD8Async hipMemsetD2D8 hipMemsetD2D8Async: u8 as u8;
    hipMemsetD16 hipMemsetD16Async hipMemsetD2D16 hipMemsetD2D16Async: u16 as u16;
    hipMemsetD32 hipMemsetD32Async hipMemsetD2D32 hipMemsetD2D32Async: u32 as u32;
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset3D(to: hipPitchedPtr, value: i32, extent: hipExtent) -> Status {
    entry(|| run(slices(to, value, extent)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset3DAsync(to: hipPitchedPtr, value: i32, extent: hipExtent, stream: hipStream_t) -> Status {
    entry(|| submit(slices(to, value, extent)?, stream))
}
