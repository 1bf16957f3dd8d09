//! The Ex routines, which are told their types. Halves and bfloat16 are always computed as floats.

use super::{axpy_by, gemm_of, reduce, rot_by, scal_by, variants};
use crate::abi::*;
use crate::call::{Call, Operand};
use crate::error::{Error, Result, require};
use crate::scalar::{computed, is_complex, is_fp8, is_short, real_part};
use crate::vendor::Vendor;
use crate::view::Operation;

impl Call<'_> {
    /// The same call, in the type of these vectors.
    fn in_type_of(&self, vectors: &[Operand]) -> Result<Self> {
        let element = self.vendor.data_type(self.x.data_type)?;
        let is_float = matches!(element, TYPE_F16 | TYPE_BF16 | TYPE_F32 | TYPE_F64 | TYPE_C32 | TYPE_C64);
        require(is_float && vectors.iter().all(|it| it.data_type == self.x.data_type), Error::NotSupported)?;
        Ok(Self { element, ..*self })
    }

    /// The type of a scalar, which like that of the computation must have the vectors' precision.
    fn scalar_type(&self, scalar: Operand) -> Result<Type> {
        let suits = |code| {
            let given = self.vendor.data_type(code)?;
            let is_alike =
                [computed(self.element), real_part(self.element)].contains(&computed(given)) && !is_fp8(given);
            require(is_alike && (!is_short(given) || given == self.element), Error::NotSupported).map(|()| given)
        };
        suits(self.compute_type).and(suits(scalar.data_type))
    }
}

variants!(with_scalar: axpy_ex(axpy_by, |it| (it.y, it.alpha)), scal_ex(scal_by, |it| (it.x, it.alpha)), rot_ex(rot_by, |it| (it.y, it.s)));

/// `operands` picks the second vector and the scalar.
fn with_scalar(
    call: &Call,
    _: &str,
    routine: fn(&Call, Type) -> Result,
    operands: fn(&Call) -> (Operand, Operand),
) -> Result {
    let (vector, scalar) = operands(call);
    let call = call.in_type_of(&[vector])?;
    routine(&call, call.scalar_type(scalar)?)
}

variants!(reduce_ex: dot_ex(DOT), dotc_ex(DOT), nrm2_ex(NORM), asum_ex(ABSOLUTE_SUM));

fn reduce_ex(call: &Call, name: &str, mode: Reduction) -> Result {
    let call = call.in_type_of(&[if mode == DOT { call.y } else { call.x }])?;
    let result_type = call.scalar_type(call.result)?;
    require(is_complex(result_type) == (mode == DOT && is_complex(call.element)), Error::NotSupported)?;
    let name = match name.trim_end_matches("_ex") {
        "dot" if is_complex(call.element) => "dotu",
        "dotc" if !is_complex(call.element) => "dot",
        name => name,
    };
    reduce(&call, name, mode, result_type)
}

variants!(untyped: copy_ex(super::copy, true), swap_ex(super::swap, true), amax_ex(super::amax, false), amin_ex(super::amin, false));

fn untyped(call: &Call, _: &str, routine: fn(&Call) -> Result, has_y: bool) -> Result {
    routine(&call.in_type_of(&[if has_y { call.y } else { call.x }])?)
}

/// The type of alpha and beta in a product of these types, if there is such a product.
pub fn product_scalar_type(precision: Type, [a, b, c, d]: [Type; 4]) -> Result<Type> {
    let is_small = |it| is_short(it) || is_fp8(it) || it == TYPE_F32;
    let is_known = match precision {
        TYPE_F32 if is_fp8(a) => is_fp8(b) && is_small(c) && is_small(d),
        _ if a != b || c != d => false,
        TYPE_F16 => a == TYPE_F16 && c == a,
        TYPE_I32 => a == TYPE_I8 && c == TYPE_I32,
        TYPE_F32 if is_short(a) => c == a || c == TYPE_F32,
        TYPE_F32 if a == TYPE_I8 => c == TYPE_F32,
        TYPE_F32 | TYPE_F64 => c == a && real_part(a) == precision,
        _ => false,
    };
    require(is_known, Error::NotSupported).map(|()| if is_complex(a) { a } else { precision })
}

pub fn gemm_ex(call: &Call) -> Result {
    let allows_tf32 = call.vendor.type_allows_tf32(call.compute_type).unwrap_or(call.allows_tf32);
    mixed_gemm(&Call { allows_tf32, ..*call }, call.vendor.precision(call.compute_type)?)
}

/// SgemmEx and CgemmEx
pub fn typed_gemm_ex(call: &Call) -> Result {
    require(is_complex(call.vendor.data_type(call.a.data_type)?) == is_complex(call.element), Error::NotSupported)?;
    mixed_gemm(call, TYPE_F32)
}

fn mixed_gemm(call: &Call, precision: Type) -> Result {
    // Only rocBLAS has a D.
    let d = if call.vendor == Vendor::Roc { call.d } else { call.c };
    let [a_type, b_type, c_type, d_type] = [call.a, call.b, call.c, d].map(|it| call.vendor.data_type(it.data_type));
    let types = [a_type?, b_type?, c_type?, d_type?];
    let scalar_type = product_scalar_type(precision, types)?;
    let call = Call { element: types[0], ..*call };
    let d = call.matrix(d, call.m, call.n)?;
    gemm_of(&call, scalar_type, |it| {
        it.d = d;
        [it.a.type_, it.b.type_, it.c.type_, it.d.type_] = types;
    })
}

variants!(mixed_gemv: short_gemv(false), widening_gemv(true));

/// A and x are halves or bfloat16, and the scalars are floats.
fn mixed_gemv(call: &Call, _: &str, has_float_y: bool) -> Result {
    let (operation, a) = (call.operation()?, call.matrix(call.a, call.m, call.n)?);
    let [rows, columns] = if operation == Operation::Plain { [call.m, call.n] } else { [call.n, call.m] };
    let (x, y) = (call.spaced_vector(call.x, columns)?, call.spaced_vector(call.y, rows)?);
    if call.is_empty(&[rows, columns]) {
        return Ok(());
    }
    let y = if has_float_y { View { type_: TYPE_F32, ..y } } else { y };
    let (alpha, beta) = (call.scalar(call.alpha, TYPE_F32)?, call.scalar(call.beta, TYPE_F32)?);
    let product = Product::new([rows, 1, columns], alpha, a.after(operation), x, beta, y, call.batches);
    product.require_operands()?;
    call.queue.multiply(&product)
}
