//! Copies that name an array among their arguments. Offsets along a row count bytes.

use hip_abi::*;

use super::arrays;
use crate::api::{copies, entry};
use crate::error::{Error, Result, Status, ensure, valid};
use crate::transfer::{Copy, Extent, Strided};

#[derive(Clone, Copy)]
pub enum Side {
    /// And the first byte's column and row.
    Array(hipArray_const_t, usize, usize),
    /// And its pitch.
    Pointer(usize, usize),
}
use Side::{Array, Pointer};

impl Side {
    fn rows(self, width: usize, height: usize) -> Result<Strided> {
        match self {
            Pointer(address, pitch) => {
                valid(address != 0).and(ensure(width <= pitch, Error::InvalidPitchValue))?;
                Ok(Strided::rows(address, pitch))
            }
            Array(handle, x, y) => {
                let texels = arrays::find(handle)?.texels();
                valid(x.saturating_add(width) <= texels.row_pitch && y.saturating_add(height) <= texels.size[1])?;
                Ok(Strided::rows(texels.place.address() + y * texels.row_pitch + x, texels.row_pitch))
            }
        }
    }

    /// The start of a run of bytes, which may go on into the following rows.
    fn start(self, bytes: usize) -> Result<usize> {
        match self {
            Pointer(address, _) => valid(address != 0).map(|()| address),
            Array(handle, x, y) => {
                let texels = arrays::find(handle).or(Err(Error::InvalidValue))?.texels();
                let offset = y.saturating_mul(texels.row_pitch).saturating_add(x);
                valid(offset.saturating_add(bytes) <= texels.place.room()).map(|()| texels.place.address() + offset)
            }
        }
    }
}

fn rectangle(to: Side, from: Side, width: usize, height: usize, direction: hipMemcpyKind) -> Result<Copy> {
    copies::check_direction(direction)?;
    copies::strided(to.rows(width, height)?, from.rows(width, height)?, Extent { width, height, depth: 1 })
}

pub fn run_of_bytes(to: Side, from: Side, bytes: usize, direction: hipMemcpyKind) -> Result<Copy> {
    copies::linear(to.start(bytes)?, from.start(bytes)?, bytes, direction)
}

/// The driver-style calls take an offset into a one-dimensional array, so they stay within the first row.
fn first_row(handle: hipArray_const_t, offset: usize, bytes: usize) -> Result<Side> {
    let texels = arrays::find(handle).or(Err(Error::InvalidValue))?.texels();
    valid(offset.saturating_add(bytes) <= texels.row_pitch).map(|()| Array(handle, offset, 0))
}

/// Each line gives a blocking function, perhaps its asynchronous variant, their arguments, and their copy.
macro_rules! copy_functions {
    ($([$blocking:ident $($asynchronous:ident)?] $arguments:tt => $copy:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $blocking $arguments -> Status {
            entry(|| copies::run($copy?))
        }
        $(copy_functions!(@variant $asynchronous $arguments $copy);)?
    )*};
    (@variant $name:ident ($($argument:ident: $type:ty),*) $copy:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type,)* stream: hipStream_t) -> Status {
            entry(|| copies::submit($copy?, stream))
        }
    };
}

copy_functions! {
    [hipMemcpy2DToArray hipMemcpy2DToArrayAsync](
        to: hipArray_t, x: usize, y: usize, from: usize, pitch: usize, width: usize, height: usize, way: hipMemcpyKind
    ) => rectangle(Array(to, x, y), Pointer(from, pitch), width, height, way);

    [hipMemcpy2DFromArray hipMemcpy2DFromArrayAsync](
        to: usize, pitch: usize, from: hipArray_t, x: usize, y: usize, width: usize, height: usize, way: hipMemcpyKind
    ) => rectangle(Pointer(to, pitch), Array(from, x, y), width, height, way);

    [hipMemcpy2DArrayToArray](
        to: hipArray_t, to_x: usize, to_y: usize, from: hipArray_t, from_x: usize, from_y: usize,
        width: usize, height: usize, way: hipMemcpyKind
    ) => rectangle(Array(to, to_x, to_y), Array(from, from_x, from_y), width, height, way);

    [hipMemcpyToArray](to: hipArray_t, x: usize, y: usize, from: usize, bytes: usize, way: hipMemcpyKind)
        => run_of_bytes(Array(to, x, y), Pointer(from, bytes), bytes, way);

    [hipMemcpyFromArray](to: usize, from: hipArray_t, x: usize, y: usize, bytes: usize, way: hipMemcpyKind)
        => run_of_bytes(Pointer(to, bytes), Array(from, x, y), bytes, way);

    [hipMemcpyHtoA hipMemcpyHtoAAsync](to: hipArray_t, offset: usize, from: usize, bytes: usize)
        => run_of_bytes(first_row(to, offset, bytes)?, Pointer(from, bytes), bytes, hipMemcpyHostToDevice);

    [hipMemcpyAtoH hipMemcpyAtoHAsync](to: usize, from: hipArray_t, offset: usize, bytes: usize)
        => run_of_bytes(Pointer(to, bytes), first_row(from, offset, bytes)?, bytes, hipMemcpyDeviceToHost);

    [hipMemcpyDtoA](to: hipArray_t, offset: usize, from: usize, bytes: usize)
        => run_of_bytes(first_row(to, offset, bytes)?, Pointer(from, bytes), bytes, hipMemcpyDeviceToDevice);

    [hipMemcpyAtoD](to: usize, from: hipArray_t, offset: usize, bytes: usize)
        => run_of_bytes(Pointer(to, bytes), first_row(from, offset, bytes)?, bytes, hipMemcpyDeviceToDevice);

    [hipMemcpyAtoA](to: hipArray_t, to_offset: usize, from: hipArray_t, from_offset: usize, bytes: usize)
        => run_of_bytes(
            first_row(to, to_offset, bytes)?, first_row(from, from_offset, bytes)?, bytes, hipMemcpyDeviceToDevice
        );
}
