//! How a value of any type divides into scalars, and how it reads as one string of bits.

use std::ops::Range;

use kernel_ir::{Binary, Builder, Cast, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Result;
use super::int::Int;
use crate::error::Refusal;
use crate::llvm::{Shape, Ty};
use crate::scalar::FLAT;

pub type Parts = SmallVec<[Value; 2]>;

pub fn types(ty: Ty) -> Result<SmallVec<[Type; 2]>> {
    Ok(match ty.shape() {
        Shape::Void => smallvec![],
        Shape::Int(1) => smallvec![Type::Bool],
        Shape::Int(bits) => smallvec![Int::limb_type(bits); bits.div_ceil(64) as usize],
        Shape::Half => smallvec![Type::F16],
        Shape::BFloat => smallvec![Type::I16],
        Shape::Float => smallvec![Type::F32],
        Shape::Double => smallvec![Type::F64],
        Shape::Pointer(_) => smallvec![FLAT],
        Shape::Vector(..) | Shape::Array(..) | Shape::Struct => {
            let members = (0..ty.member_count()).map(|index| types(ty.member(index)));
            members.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
        }
        Shape::Other => return Err(Refusal::new(format!("the type {} is not supported in device code", ty.to_text()))),
    })
}

pub fn zero(b: &mut Builder, ty: Ty) -> Result<Parts> {
    Ok(types(ty)?.into_iter().map(|part| b.constant(part, 0)).collect())
}

/// The parts of the member that these indices lead to.
pub fn member_range(mut ty: Ty, indices: &[u32]) -> Result<Range<usize>> {
    let mut start = 0;
    for &index in indices {
        for before in 0..index.into() {
            start += types(ty.member(before))?.len();
        }
        ty = ty.member(index.into());
    }
    Ok(start..start + types(ty)?.len())
}

pub fn select(b: &mut Builder, condition: Value, if_true: &[Value], if_false: &[Value]) -> Parts {
    if_true.iter().zip(if_false).map(|(&x, &y)| b.select(condition, x, y)).collect()
}

fn lane_bits(lane: Ty) -> u32 {
    match lane.shape() {
        Shape::Int(bits) => bits,
        Shape::Half | Shape::BFloat => 16,
        Shape::Float => 32,
        _ => 64,
    }
}

/// The bits of a scalar or a vector, first lane lowest.
pub fn to_bits(b: &mut Builder, ty: Ty, parts: &[Value]) -> Int {
    let (lane, count) = ty.lanes();
    let bits = lane_bits(lane);
    let mut lane_to_bits = |parts: &[Value]| {
        let cast = if b.ty(parts[0]) == FLAT { Cast::PtrToInt } else { Cast::Bitcast };
        match lane.shape() {
            Shape::Int(_) => Int::new(b, bits, parts),
            _ => Int { bits, limbs: smallvec![b.cast(cast, parts[0], Type::int(bits))] },
        }
    };
    let lanes: Vec<Int> = parts.chunks(parts.len() / count).map(&mut lane_to_bits).collect();
    concatenate(b, &lanes)
}

/// Undoes [`to_bits`].
pub fn from_bits(b: &mut Builder, ty: Ty, whole: &Int) -> Result<Parts> {
    let (lane, count) = ty.lanes();
    let (bits, part) = (lane_bits(lane), types(lane)?[0]);
    let mut parts = Parts::new();
    for index in 0..count as u32 {
        let int = whole.field(b, index * bits, bits);
        match lane.shape() {
            Shape::Int(_) => parts.extend(int.into_parts(b)),
            Shape::Pointer(_) => parts.push(b.cast(Cast::IntToPtr, int.limbs[0], part)),
            _ => parts.push(b.cast(Cast::Bitcast, int.limbs[0], part)),
        }
    }
    Ok(parts)
}

/// Joins integers, first lowest.
pub fn concatenate(b: &mut Builder, pieces: &[Int]) -> Int {
    let bits = pieces.iter().map(|piece| piece.bits).sum();
    let mut whole = pieces[0].resize(b, bits);
    let mut position = pieces[0].bits;
    for piece in &pieces[1..] {
        let placed = piece.resize(b, bits).shift_by(b, Binary::Shl, position);
        whole = whole.binary(b, Binary::Or, &placed);
        position += piece.bits;
    }
    whole
}
