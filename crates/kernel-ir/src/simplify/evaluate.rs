//! What operations give for constant operands.

use crate::{Binary, Cast, Compare, Op, Type, Unary};

/// The bits of `op`'s result, of type `result`, for operands of type `operand`. `None` where the operation is
/// undefined, or is left to the device, as floating-point arithmetic is.
pub fn evaluate(op: Op, operand: Type, result: Type, args: &[u64]) -> Option<u64> {
    let bits = match (op, args) {
        (Op::Unary(op), &[x]) => unary(op, operand, x),
        (Op::Binary(op), &[x, y]) => binary(op, operand, x, y)?,
        (Op::Compare(op), &[x, y]) => compare(op, operand, x, y)?.into(),
        (Op::Cast(op), &[x]) => cast(op, operand, result, x)?,
        (Op::Select, &[condition, if_true, if_false]) => {
            if condition != 0 {
                if_true
            } else {
                if_false
            }
        }
        _ => return None,
    };
    Some(bits & result.mask())
}

fn unary(op: Unary, ty: Type, x: u64) -> u64 {
    match op {
        Unary::FNeg => x ^ (1 << (ty.bits() - 1)),
        Unary::Popcount => x.count_ones().into(),
        Unary::LeadingZeros => (x.leading_zeros() - (64 - ty.bits())).into(),
        Unary::TrailingZeros => x.trailing_zeros().min(ty.bits()).into(),
    }
}

fn binary(op: Binary, ty: Type, x: u64, y: u64) -> Option<u64> {
    let (signed_x, signed_y) = (ty.signed(x), ty.signed(y));
    let shift = y % u64::from(ty.bits());
    Some(match op {
        Binary::Add => x.wrapping_add(y),
        Binary::Sub => x.wrapping_sub(y),
        Binary::Mul => x.wrapping_mul(y),
        Binary::UMulHigh => ((u128::from(x) * u128::from(y)) >> ty.bits()) as u64,
        Binary::SMulHigh => ((i128::from(signed_x) * i128::from(signed_y)) >> ty.bits()) as u64,
        Binary::UDiv => x.checked_div(y)?,
        Binary::SDiv => signed_x.checked_div(signed_y)? as u64,
        Binary::URem => x.checked_rem(y)?,
        Binary::SRem => signed_x.checked_rem(signed_y)? as u64,
        Binary::And => x & y,
        Binary::Or => x | y,
        Binary::Xor => x ^ y,
        Binary::Shl => x << shift,
        Binary::LShr => x >> shift,
        Binary::AShr => (signed_x >> shift) as u64,
        Binary::UMin => x.min(y),
        Binary::UMax => x.max(y),
        Binary::SMin => signed_x.min(signed_y) as u64,
        Binary::SMax => signed_x.max(signed_y) as u64,
        Binary::SDot | Binary::UDot | Binary::SUDot => dot([x, y], op.signs_of_dot()?),
        Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv => return None,
    })
}

fn dot(words: [u64; 2], are_signed: [bool; 2]) -> u64 {
    let byte = |side: usize, index: usize| {
        let bits = words[side].to_le_bytes()[index];
        if are_signed[side] { i64::from(bits as i8) } else { bits.into() }
    };
    (0..4).map(|index| byte(0, index) * byte(1, index)).sum::<i64>() as u64
}

fn as_float(ty: Type, bits: u64) -> Option<f64> {
    match ty {
        Type::F32 => Some(f32::from_bits(bits as u32).into()),
        Type::F64 => Some(f64::from_bits(bits)),
        _ => None,
    }
}

fn compare(op: Compare, ty: Type, x: u64, y: u64) -> Option<bool> {
    Some(match op {
        Compare::Eq => x == y,
        Compare::Ne => x != y,
        Compare::ULt => x < y,
        Compare::ULe => x <= y,
        Compare::SLt => ty.signed(x) < ty.signed(y),
        Compare::SLe => ty.signed(x) <= ty.signed(y),
        Compare::FEq => as_float(ty, x)? == as_float(ty, y)?,
        Compare::FNe => as_float(ty, x)? != as_float(ty, y)?,
        Compare::FLt => as_float(ty, x)? < as_float(ty, y)?,
        Compare::FLe => as_float(ty, x)? <= as_float(ty, y)?,
    })
}

fn cast(op: Cast, from: Type, to: Type, x: u64) -> Option<u64> {
    Some(match (op, to) {
        (Cast::Trunc | Cast::ZExt | Cast::Bitcast | Cast::PtrToInt, _) => x,
        (Cast::SExt, _) => from.signed(x) as u64,
        (Cast::UnsignedToFloat, Type::F32) => (x as f32).to_bits().into(),
        (Cast::UnsignedToFloat, Type::F64) => (x as f64).to_bits(),
        (Cast::SignedToFloat, Type::F32) => (from.signed(x) as f32).to_bits().into(),
        (Cast::SignedToFloat, Type::F64) => (from.signed(x) as f64).to_bits(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_operands_keep_their_sign() {
        let byte = |op, x, y| evaluate(Op::Binary(op), Type::I8, Type::I8, &[x, y]);
        assert_eq!(byte(Binary::SDiv, 0xf6, 3), Some(0xfd));
        assert_eq!(byte(Binary::AShr, 0x80, 7), Some(0xff));
        assert_eq!(byte(Binary::SMulHigh, 0x80, 2), Some(0xff));
        assert_eq!(byte(Binary::UDiv, 1, 0), None);
    }
}
