//! OpenBLAS, for a CPU whose device memory is the host's. It is opened at its first use, and need not be there.
//!
//! Its Fortran interface takes every argument by address, so one function calls any routine.

use std::ffi::{CString, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

use hip_abi::handles::Plain;

use super::Queue;
use crate::abi::*;
use crate::error::Result;
use crate::scalar::{is_complex, real_part, size_of_type};

/// GEMM's and GBMV's count.
const MOST_ARGUMENTS: usize = 13;

#[derive(Clone, Copy)]
pub enum Argument {
    Letter(u8),
    Integer(i64),
    /// A count that is zero if that alpha turns out to be. Not all of OpenBLAS's kernels look at alpha first.
    Terms(i64, Scalar),
    Number(Scalar),
    Array(View),
    /// An array, and its increment or leading dimension.
    Stepped(View, i64),
    /// Not an argument: where the routine's value goes.
    Answer(View),
}

/// The address of the routine for this type, such as `dgemm_` or `izamax_`.
fn routine(element: Type, name: &str) -> Option<usize> {
    static LIBRARY: OnceLock<usize> = OnceLock::new();
    // SAFETY: the name is a C string. The library is never closed.
    let open = || unsafe { libc::dlopen(c"libopenblas.so.0".as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL) }.addr();
    let letters = [(TYPE_F32, "s", "s"), (TYPE_F64, "d", "d"), (TYPE_C32, "c", "sc"), (TYPE_C64, "z", "dz")];
    let (_, letter, to_real) = letters.into_iter().find(|it| it.0 == element)?;
    let library = Some(*LIBRARY.get_or_init(open)).filter(|&it| it != 0)?;
    let symbol = match name {
        "amax" => format!("i{letter}amax_"),
        "nrm2" | "asum" => format!("{to_real}{name}_"),
        // The reference BLAS lacks these, and OpenBLAS's zsyr2 mistakes negative increments.
        "symv" | "syr" | "syr2" | "spr" if is_complex(element) => return None,
        _ => format!("{letter}{name}_"),
    };
    let symbol = CString::new(symbol).ok()?;
    // SAFETY: the library is open, and the name a C string.
    Some(unsafe { libc::dlsym(library as *mut c_void, symbol.as_ptr()) }.addr()).filter(|&it| it != 0)
}

impl Queue {
    pub fn has_host_routine(&self, element: Type, name: &str) -> bool {
        self.may_use_host && routine(element, name).is_some()
    }

    /// Calls the routine for each problem of the batch, in the stream's order. It says whether it could. The arguments
    /// are the routine's own, and have been checked.
    pub fn on_host(&self, element: Type, name: &str, arguments: &[Argument], batches: u32) -> Result<bool> {
        let fits = |argument: &Argument| match *argument {
            Argument::Integer(it) | Argument::Terms(it, _) | Argument::Stepped(_, it) => i32::try_from(it).is_ok(),
            _ => true,
        };
        let can = self.may_use_host && arguments.iter().all(fits);
        let Some(function) = can.then(|| routine(element, name)).flatten() else { return Ok(false) };
        let arguments = Vec::from_iter(arguments.iter().copied().map(Plain));
        // SAFETY: the caller vouches for the arguments, and the host reaches all of this device's memory.
        self.stream.call(move || (0..batches).for_each(|batch| unsafe { call(function, &arguments, batch) }))?;
        Ok(true)
    }
}

/// # Safety
/// An array of pointers has that many.
unsafe fn first_element(view: &View, batch: u32) -> usize {
    // SAFETY: the caller vouches for it.
    let base = if view.is_array == 0 {
        view.address.addr()
    } else {
        unsafe { *view.address.cast::<usize>().add(batch as usize) }
    };
    base.wrapping_add_signed(
        (view.offset + i64::from(batch) * view.stride) as isize * size_of_type(view.type_) as isize,
    )
}

/// # Safety
/// Its pointer is null or valid.
unsafe fn value(scalar: &Scalar) -> Scalar {
    if scalar.pointer.is_null() {
        return *scalar;
    }
    // SAFETY: the caller vouches for it.
    Scalar::from_bytes(scalar.type_, unsafe {
        std::slice::from_raw_parts(scalar.pointer.cast(), size_of_type(scalar.type_))
    })
}

/// # Safety
/// They are the arguments that the function takes, and their memory is valid.
unsafe fn call(function: usize, arguments: &[Plain<Argument>], batch: u32) {
    let (mut cells, mut addresses) = ([[0_u64; 2]; MOST_ARGUMENTS], [0; MOST_ARGUMENTS]);
    let (mut count, mut answer) = (0, None);
    let mut push = |address: Option<usize>, cell: [u64; 2]| {
        cells[count] = cell;
        addresses[count] = address.unwrap_or((&raw const cells[count]).expose_provenance());
        count += 1;
    };
    for argument in arguments {
        // SAFETY: the caller vouches for the views and scalars.
        unsafe {
            match &argument.0 {
                Argument::Letter(letter) => push(None, [(*letter).into(), 0]),
                Argument::Integer(integer) => push(None, [*integer as u64, 0]),
                Argument::Terms(terms, alpha) => push(None, [if value(alpha).is(0) { 0 } else { *terms as u64 }, 0]),
                Argument::Number(scalar) => {
                    let Scalar { real, imaginary, type_, .. } = value(scalar);
                    push(
                        None,
                        if real_part(type_) == TYPE_F64 { [real, imaginary] } else { [real | imaginary << 32, 0] },
                    );
                }
                Argument::Array(view) => push(Some(first_element(view, batch)), [0; 2]),
                Argument::Stepped(view, step) => {
                    push(Some(first_element(view, batch)), [0; 2]);
                    push(None, [*step as u64, 0]);
                }
                Argument::Answer(view) => answer = Some((view.type_, first_element(view, batch))),
            }
        }
    }
    /// A complex number is returned as this is.
    #[repr(C)]
    struct Pair<T>(T, T);
    // SAFETY: the answer's type is the function's, and there is room for it.
    unsafe {
        match answer {
            None => invoke(function, addresses),
            Some((TYPE_F32, to)) => (to as *mut f32).write_unaligned(invoke(function, addresses)),
            Some((TYPE_F64, to)) => (to as *mut f64).write_unaligned(invoke(function, addresses)),
            Some((TYPE_C32, to)) => (to as *mut Pair<f32>).write_unaligned(invoke(function, addresses)),
            Some((TYPE_C64, to)) => (to as *mut Pair<f64>).write_unaligned(invoke(function, addresses)),
            Some((TYPE_I32, to)) => (to as *mut i32).write_unaligned(invoke(function, addresses)),
            Some((_, to)) => (to as *mut i64).write_unaligned(invoke::<i32>(function, addresses).into()),
        }
    }
}

/// # Safety
/// It is a C function that takes the first few of these, and returns an R. C's caller cleans up the others.
unsafe fn invoke<R>(function: usize, [a, b, c, d, e, f, g, h, i, j, k, l, m]: [usize; MOST_ARGUMENTS]) -> R {
    type P = usize;
    // SAFETY: the caller vouches for it.
    let function = unsafe { transmute::<usize, extern "C" fn(P, P, P, P, P, P, P, P, P, P, P, P, P) -> R>(function) };
    function(a, b, c, d, e, f, g, h, i, j, k, l, m)
}
