//! Plane rotations: making them, and applying them to vectors.

use crate::abi::*;
use crate::call::{Call, Form, Operand};
use crate::error::{Error, Result, require};
use crate::scalar::{real_part, size_of_type};
use crate::view::require_present;

pub fn rot(call: &Call) -> Result {
    rot_by(call, call.element)
}

pub fn real_rot(call: &Call) -> Result {
    rot_by(call, real_part(call.element))
}

pub(super) fn rot_by(call: &Call, sine_type: Type) -> Result {
    if call.has_no_vectors() {
        return Ok(());
    }
    let (cosine, sine) = (call.scalar(call.c, real_part(sine_type))?, call.scalar(call.s, sine_type)?);
    call.queue.transform(&Transform { scalars: [cosine, sine, sine, cosine], ..call.transform(ROTATE)? })
}

/// One problem's part of an operand that is on the host.
fn on_host(call: &Call, operand: Operand, element: Type, batch: u32) -> Result<Operand> {
    let address = match call.form {
        Form::Pointers => call.input::<usize>(operand).slice(call.batches as usize)?[batch as usize],
        _ => operand
            .address
            .wrapping_add_signed((operand.stride * i64::from(batch)) as isize * size_of_type(element) as isize),
    };
    Ok(Operand { address, ..operand })
}

pub fn rotm(call: &Call) -> Result {
    if call.has_no_vectors() {
        return Ok(());
    }
    let (transform, param) = (call.transform(ROTATE_MODIFIED)?, call.view(call.param));
    require_present(&[param])?;
    if call.has_device_scalars {
        return call.queue.transform(&Transform { param, ..transform });
    }
    // As in rocBLAS.
    require(call.form == Form::Single, Error::NotSupported)?;
    let size = size_of_type(call.element);
    let at = |i: usize| call.scalar(Operand { address: call.param.address + i * size, ..call.param }, call.element);
    let (flag, [one, minus_one]) = (at(0)?, [1, -1].map(|value| call.number(value)));
    let scalars = match () {
        () if flag.is(-2) => return Ok(()),
        () if flag.is(0) => [one, at(2)?, at(3)?, one],
        () if flag.is(1) => [at(1)?, minus_one, one, at(4)?],
        () => [at(1)?, at(2)?, at(3)?, at(4)?],
    };
    call.queue.transform(&Transform { scalars, ..transform })
}

/// An argument of rotg or rotmg.
#[derive(Clone, Copy)]
struct Value {
    operand: Operand,
    element: Type,
    count: usize,
    is_written: bool,
}

pub fn rotg(call: &Call) -> Result {
    let value = |operand| Value { operand, element: call.element, count: 1, is_written: true };
    givens(
        call,
        &[value(call.a), value(call.b), Value { element: real_part(call.element), ..value(call.c) }, value(call.s)],
    )
}

pub fn rotmg(call: &Call) -> Result {
    let value = |operand| Value { operand, element: call.element, count: 1, is_written: true };
    let (y, param) = (Value { is_written: false, ..value(call.y) }, Value { count: 5, ..value(call.param) });
    givens(call, &[value(call.d1), value(call.d2), value(call.x), y, param])
}

/// Values on the host go to the device and back, so that both pointer modes give the same bits.
fn givens(call: &Call, values: &[Value]) -> Result {
    /// Room for any one value.
    const SLOT: usize = 48;
    if call.batches == 0 {
        return Ok(());
    }
    let mut givens = Givens { values: [View::NONE; 5], batches: call.batches, is_modified: (values.len() == 5).into() };
    for (view, value) in givens.values.iter_mut().zip(values) {
        *view = View { type_: value.element, ..call.view(value.operand) };
    }
    require_present(&givens.values[..values.len()])?;
    if call.has_device_scalars {
        return call.queue.givens(&givens);
    }

    let mut places = Vec::new();
    for batch in 0..call.batches {
        for value in values {
            places.push((
                on_host(call, value.operand, value.element, batch)?,
                value.count * size_of_type(value.element),
                value.is_written,
            ));
        }
    }
    let mut slots = vec![0; places.len() * SLOT];
    for (slot, &(operand, bytes, _)) in slots.chunks_mut(SLOT).zip(&places) {
        slot[..bytes].copy_from_slice(call.input(operand).slice(bytes)?);
    }
    call.queue.with_copy_of(&mut slots, true, |address| {
        for (i, view) in givens.values[..values.len()].iter_mut().enumerate() {
            let stride = (values.len() * SLOT / size_of_type(view.type_)) as i64;
            *view = View { stride, ..View::new(address + i * SLOT, view.type_, 0) };
        }
        call.queue.givens(&givens)
    })?;
    let mut written = slots.chunks(SLOT).zip(places).filter(|(_, place)| place.2);
    written.try_for_each(|(slot, (operand, bytes, _))| call.output(operand).write_slice(&slot[..bytes]))
}
