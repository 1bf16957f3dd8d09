//! Copies of matrices between any two memories.

use hip_abi::{hipMemcpy2DAsync, hipMemcpyDefault};
use library_support::{Stream, check};

use crate::error::{Error, Result, require};

/// Without a stream, it waits.
///
/// # Safety
/// Each address is null or has a matrix of this shape.
pub unsafe fn copy_matrix(
    [rows, columns, size, from_step, to_step]: [i64; 5],
    from: usize,
    to: usize,
    stream: Option<Stream>,
) -> Result {
    require(rows >= 0 && columns >= 0 && size > 0 && from_step.min(to_step) >= rows.max(1), Error::Size)?;
    if rows == 0 || columns == 0 {
        return Ok(());
    }
    require(from != 0 && to != 0, Error::Pointer)?;
    let widest = from_step.max(to_step);
    require(widest.checked_mul(size).and_then(|it| it.checked_mul(columns)).is_some(), Error::Size)?;
    let [width, from_pitch, to_pitch] = [rows, from_step, to_step].map(|it| (it * size) as usize);
    let (height, queue) = (columns as usize, stream.unwrap_or_default());
    // SAFETY: the caller vouches for both.
    let copied = unsafe {
        if widest == rows {
            queue.copy(to, from, width * height)
        } else {
            check(hipMemcpy2DAsync(
                to as _,
                to_pitch,
                from as _,
                from_pitch,
                width,
                height,
                hipMemcpyDefault,
                queue.raw(),
            ))
        }
    };
    copied.and_then(|()| if stream.is_none() { queue.synchronize() } else { Ok(()) }).or(Err(Error::Copy))
}
