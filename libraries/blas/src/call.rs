//! One call of a routine: its arguments by name, and their meaning as views and scalars.

use std::ops::Deref;

use hip_abi::boundary::{In, Out};

use crate::abi::*;
use crate::error::{Error, Result, require};
use crate::handle;
use crate::scalar::size_of_type;
use crate::vendor::Vendor;
use crate::view::Operation;
use crate::work::Queue;
use crate::work::openblas::Argument;

/// Kernels count a matrix's rows in 32 bits, and look a little beyond the last.
const LARGEST_DIMENSION: i64 = (1 << 31) - (1 << 16);

/// A pointer `x`, with `incx` or `ldx`, `stride_x` and `x_type`.
#[derive(Clone, Copy, Default)]
pub struct Operand {
    pub address: usize,
    pub step: i64,
    pub stride: i64,
    pub data_type: i64,
}

/// Every parameter that a routine has in the headers. Only the generated entry points fill them in, so each address
/// is null or valid for what the routine's contract says.
#[derive(Clone, Copy, Default)]
pub struct Arguments {
    pub handle: usize,
    pub m: i64,
    pub n: i64,
    pub k: i64,
    pub kl: i64,
    pub ku: i64,
    pub nrhs: i64,
    pub batch_count: i64,
    pub trans: i64,
    pub trans_b: i64,
    pub uplo: i64,
    pub diag: i64,
    pub side: i64,
    pub compute_type: i64,
    // Hints, which change nothing.
    pub algo: i64,
    pub flags: i64,
    pub solution_index: i64,
    pub alpha: Operand,
    pub beta: Operand,
    pub a: Operand,
    pub b: Operand,
    pub c: Operand,
    pub d: Operand,
    pub x: Operand,
    pub y: Operand,
    pub s: Operand,
    pub d1: Operand,
    pub d2: Operand,
    pub param: Operand,
    pub tau: Operand,
    pub pivots: Operand,
    pub result: Operand,
    pub info: Operand,
    pub infos: Operand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Single,
    Pointers,
    Strided,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub arguments: &'a Arguments,
    pub vendor: Vendor,
    pub element: Type,
    pub form: Form,
    /// Its integers have 64 bits.
    pub is_wide: bool,
    pub batches: u32,
    pub queue: Queue,
    pub has_device_scalars: bool,
    /// Only GEMM takes the offer.
    pub allows_tf32: bool,
}

impl Deref for Call<'_> {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        self.arguments
    }
}

pub fn enter(
    routine: fn(&Call) -> Result,
    vendor: Vendor,
    element: Type,
    form: Form,
    is_wide: bool,
    arguments: &Arguments,
) -> u32 {
    vendor.enter(|| {
        let handle::Settings { queue, has_device_scalars, math_mode, .. } = handle::settings(arguments.handle)?;
        let batches = if form == Form::Single { 1 } else { arguments.batch_count };
        require_dimensions(&[batches])?;
        let (batches, allows_tf32) = (batches as u32, vendor.mode_allows_tf32(math_mode));
        routine(&Call { arguments, vendor, element, form, is_wide, batches, queue, has_device_scalars, allows_tf32 })
    })
}

pub fn require_dimensions(dimensions: &[i64]) -> Result {
    require(dimensions.iter().all(|&it| it >= 0), Error::Size)?;
    require(dimensions.iter().all(|&it| it <= LARGEST_DIMENSION), Error::NotSupported)
}

/// # Safety
/// `address` is null or holds an element, in the device's memory or else in the host's.
pub unsafe fn read_scalar(address: usize, element: Type, is_on_device: bool) -> Result<Scalar> {
    require(address != 0, Error::Pointer)?;
    if is_on_device {
        return Ok(Scalar::on_device(element, address));
    }
    // SAFETY: the caller vouches for it.
    let bytes = unsafe { In::<u8, Error>::from_raw(address as _) };
    Ok(Scalar::from_bytes(element, bytes.slice(size_of_type(element))?))
}

impl Call<'_> {
    pub fn scalar(&self, operand: Operand, element: Type) -> Result<Scalar> {
        // SAFETY: the program passed a scalar, where the pointer mode says.
        unsafe { read_scalar(operand.address, element, self.has_device_scalars) }
    }

    pub fn alpha(&self) -> Result<Scalar> {
        self.scalar(self.arguments.alpha, self.element)
    }

    pub fn beta(&self) -> Result<Scalar> {
        self.scalar(self.arguments.beta, self.element)
    }

    pub fn number(&self, value: i32) -> Scalar {
        Scalar::number(self.element, value)
    }

    /// For an operand that is on the host, and holds at least as many T's as are read.
    pub fn input<T>(&self, operand: Operand) -> In<T, Error> {
        // SAFETY: as `Arguments` says.
        unsafe { In::from_raw(operand.address as _) }
    }

    /// For an operand that is on the host, and has room for all that is written.
    pub fn output<T>(&self, operand: Operand) -> Out<T, Error> {
        // SAFETY: as `Arguments` says.
        unsafe { Out::from_raw(operand.address as _) }
    }

    pub fn is_empty(&self, dimensions: &[i64]) -> bool {
        self.batches == 0 || dimensions.contains(&0)
    }

    pub fn operation(&self) -> Result<Operation> {
        self.vendor.operation(self.trans)
    }

    pub fn is_upper(&self) -> Result<bool> {
        self.vendor.is_upper(self.uplo)
    }

    pub fn is_unit(&self) -> Result<bool> {
        self.vendor.is_unit(self.diag)
    }

    pub fn is_left(&self) -> Result<bool> {
        self.vendor.is_left(self.side)
    }

    /// By columns, with nothing checked.
    pub fn view(&self, operand: Operand) -> View {
        let view = View::new(operand.address, self.element, operand.step);
        View { stride: operand.stride, is_array: (self.form == Form::Pointers).into(), ..view }
    }

    pub fn matrix(&self, operand: Operand, rows: i64, columns: i64) -> Result<View> {
        require_dimensions(&[rows, columns])?;
        require(operand.step >= rows.max((self.vendor == Vendor::Cuda).into()), Error::Size)?;
        Ok(self.view(operand))
    }

    /// One that has this shape after the operation.
    pub fn operated(&self, operand: Operand, operation: Operation, rows: i64, columns: i64) -> Result<View> {
        let (rows, columns) = if operation == Operation::Plain { (rows, columns) } else { (columns, rows) };
        Ok(self.matrix(operand, rows, columns)?.after(operation))
    }

    /// As a column. With a negative increment it starts at the far end.
    pub fn vector(&self, operand: Operand, length: i64) -> View {
        let offset = if operand.step < 0 { (1 - length.max(1)).wrapping_mul(operand.step) } else { 0 };
        View { offset, row_step: operand.step, column_step: 0, ..self.view(operand) }
    }

    /// Beyond level 1, the increment is not zero.
    pub fn spaced_vector(&self, operand: Operand, length: i64) -> Result<View> {
        require_dimensions(&[length])?;
        require(operand.step != 0, Error::Size).map(|()| self.vector(operand, length))
    }

    /// The pointer, and then its increment or leading dimension, for OpenBLAS.
    pub fn stepped(&self, operand: Operand) -> Argument {
        Argument::Stepped(self.view(operand), operand.step)
    }

    /// Gives the work to OpenBLAS's routine of this name, and says whether it could.
    pub fn on_host(&self, name: &str, arguments: &[Argument]) -> Result<bool> {
        self.queue.on_host(self.element, name, arguments, self.batches)
    }
}
