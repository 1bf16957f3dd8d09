//! Vectors. A length below one means that there is nothing to do, and is no error.

use std::ptr::null_mut;

use super::variants;
use crate::abi::*;
use crate::call::Call;
use crate::error::{Error, Result, require};
use crate::scalar::{real_part, size_of_type};
use crate::view::require_present;
use crate::work::openblas::Argument::{Answer, Integer, Number};

impl Call<'_> {
    pub(super) fn has_no_vectors(&self) -> bool {
        self.n <= 0 || self.batches == 0
    }

    pub(super) fn transform(&self, mode: Transformation) -> Result<Transform> {
        let x = self.vector(self.x, self.n);
        let y = if mode == SCALE { x } else { self.vector(self.y, self.n) };
        require_present(&[x, y]).map(|()| Transform::new(mode, self.n, x, y, self.batches))
    }

    /// OpenBLAS's threads would race on an increment of zero.
    fn has_increments(&self) -> bool {
        self.x.step != 0 && self.y.step != 0
    }
}

pub fn axpy(call: &Call) -> Result {
    axpy_by(call, call.element)
}

pub(super) fn axpy_by(call: &Call, alpha_type: Type) -> Result {
    if call.has_no_vectors() {
        return Ok(());
    }
    let alpha = call.scalar(call.alpha, alpha_type)?;
    if alpha.is(0) {
        return Ok(());
    }
    let transform = Transform { scalars: [alpha; 4], ..call.transform(AXPY)? };
    let arguments = [Integer(call.n), Number(alpha), call.stepped(call.x), call.stepped(call.y)];
    if call.has_increments() && call.on_host("axpy", &arguments)? { Ok(()) } else { call.queue.transform(&transform) }
}

pub fn scal(call: &Call) -> Result {
    scal_by(call, call.element)
}

pub fn real_scal(call: &Call) -> Result {
    scal_by(call, real_part(call.element))
}

pub(super) fn scal_by(call: &Call, alpha_type: Type) -> Result {
    if call.has_no_vectors() || call.x.step <= 0 {
        return Ok(());
    }
    let alpha = call.scalar(call.alpha, alpha_type)?;
    let transform = Transform { scalars: [alpha; 4], ..call.transform(SCALE)? };
    // OpenBLAS takes zero times NaN for zero.
    let is_safe = alpha.pointer.is_null() && !alpha.is(0) && alpha_type == call.element;
    if alpha.is(1) || is_safe && call.on_host("scal", &[Integer(call.n), Number(alpha), call.stepped(call.x)])? {
        return Ok(());
    }
    call.queue.transform(&transform)
}

variants!(move_elements: copy(COPY), swap(SWAP));

fn move_elements(call: &Call, name: &str, mode: Transformation) -> Result {
    if call.has_no_vectors() {
        return Ok(());
    }
    let transform = call.transform(mode)?;
    let arguments = [Integer(call.n), call.stepped(call.x), call.stepped(call.y)];
    if call.has_increments() && call.on_host(name, &arguments)? { Ok(()) } else { call.queue.transform(&transform) }
}

variants!(reduce_in_own_type: dot(DOT), dotu(DOT), dotc(DOT), nrm2(NORM), asum(ABSOLUTE_SUM), amax(LARGEST), amin(SMALLEST));

fn reduce_in_own_type(call: &Call, name: &str, mode: Reduction) -> Result {
    let result_type = match mode {
        DOT => call.element,
        LARGEST | SMALLEST if call.is_wide => TYPE_I64,
        LARGEST | SMALLEST => TYPE_I32,
        _ => real_part(call.element),
    };
    reduce(call, name, mode, result_type)
}

pub(super) fn reduce(call: &Call, name: &str, mode: Reduction, result_type: Type) -> Result {
    if call.batches == 0 {
        return Ok(());
    }
    let (results, bytes) = (call.result.address, size_of_type(result_type) * call.batches as usize);
    require(results != 0, Error::Pointer)?;
    if call.n <= 0 || mode != DOT && call.x.step <= 0 {
        if !call.has_device_scalars {
            return call.output(call.result).write_slice(&vec![0_u8; bytes]);
        }
        // SAFETY: the program passed room for the results.
        return Ok(unsafe { call.queue.stream.fill(results, 0, bytes) }?);
    }
    let x = call.vector(call.x, call.n).conjugated_if(name == "dotc");
    let y = if mode == DOT { call.vector(call.y, call.n) } else { x };
    require_present(&[x, y])?;

    let (n, batches) = (call.n, call.batches);
    let start = |results: usize| {
        let mut arguments =
            vec![Answer(View { stride: 1, ..View::new(results, result_type, 0) }), Integer(n), call.stepped(call.x)];
        arguments.extend((mode == DOT).then(|| call.stepped(call.y)));
        if mode != SMALLEST && call.on_host(name, &arguments)? {
            return Ok(());
        }
        let (results, partials) = (results as _, null_mut());
        call.queue.reduce(&Reduce { x, y, partials, results, n, batches, partial_count: 0, mode, result_type })
    };
    if call.has_device_scalars {
        return start(results);
    }
    let mut answers = vec![0; bytes];
    call.queue.with_copy_of(&mut answers, false, start)?;
    call.output(call.result).write_slice(&answers)
}
