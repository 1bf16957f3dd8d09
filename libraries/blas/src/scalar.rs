//! The types of elements, and factors such as alpha.

use std::ptr::null;

use crate::abi::*;

pub fn size_of_type(element: Type) -> usize {
    match element {
        TYPE_F16 | TYPE_BF16 => 2,
        TYPE_F32 | TYPE_I32 => 4,
        TYPE_F64 | TYPE_C32 | TYPE_I64 => 8,
        TYPE_C64 => 16,
        _ => 1,
    }
}

pub fn is_short(element: Type) -> bool {
    matches!(element, TYPE_F16 | TYPE_BF16)
}

pub fn is_fp8(element: Type) -> bool {
    matches!(element, TYPE_E4M3 | TYPE_E5M2 | TYPE_E4M3_FNUZ | TYPE_E5M2_FNUZ)
}

pub fn real_part(element: Type) -> Type {
    match element {
        TYPE_C32 => TYPE_F32,
        TYPE_C64 => TYPE_F64,
        _ => element,
    }
}

pub fn is_complex(element: Type) -> bool {
    real_part(element) != element
}

/// The type in which kernels compute with it.
pub fn computed(element: Type) -> Type {
    if is_short(element) || is_fp8(element) { TYPE_F32 } else { element }
}

/// As in the names of kernels.
pub fn suffix(element: Type) -> &'static str {
    match element {
        TYPE_F16 => "f16",
        TYPE_BF16 => "bf16",
        TYPE_F32 => "f32",
        TYPE_F64 => "f64",
        TYPE_C32 => "c32",
        TYPE_C64 => "c64",
        TYPE_I8 => "i8",
        TYPE_I32 => "i32",
        _ => unreachable!("no kernel is named for type {element}"),
    }
}

fn half_to_float(bits: u16) -> f32 {
    let shifted = u32::from(bits & 0x7fff) << 13;
    // The factor is the difference of the exponents' biases, and normalises subnormals too.
    let is_finite = bits & 0x7c00 != 0x7c00;
    let size = if is_finite { f32::from_bits(shifted) * 2f32.powi(112) } else { f32::from_bits(shifted | 0x7f80_0000) };
    if bits & 0x8000 == 0 { size } else { -size }
}

impl Scalar {
    pub fn number(element: Type, value: i32) -> Self {
        let real = match real_part(element) {
            TYPE_F64 => f64::from(value).to_bits(),
            TYPE_I32 => value.cast_unsigned().into(),
            _ => (value as f32).to_bits().into(),
        };
        Self { pointer: null(), real, imaginary: 0, type_: computed(element), is_conjugate: 0 }
    }

    pub fn on_device(element: Type, address: usize) -> Self {
        Self { pointer: address as _, type_: element, ..Self::number(element, 0) }
    }

    /// `bytes` holds one element.
    pub fn from_bytes(element: Type, bytes: &[u8]) -> Self {
        let word = |part: &[u8]| part.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let (real, imaginary) = bytes.split_at(size_of_type(real_part(element)));
        let real = match element {
            TYPE_F16 => half_to_float(word(real) as u16).to_bits().into(),
            TYPE_BF16 => word(real) << 16,
            _ => word(real),
        };
        Self { real, imaginary: word(imaginary), ..Self::number(element, 0) }
    }

    /// Whether the host knows it to have this value.
    pub fn is(&self, value: i32) -> bool {
        let part = |bits: u64| match real_part(self.type_) {
            TYPE_F64 => f64::from_bits(bits),
            TYPE_I32 => (bits as i32).into(),
            _ => f32::from_bits(bits as u32).into(),
        };
        self.pointer.is_null() && part(self.real) == f64::from(value) && part(self.imaginary) == 0.0
    }

    pub fn conjugated_if(self, should: bool) -> Self {
        Self { is_conjugate: self.is_conjugate ^ i32::from(should), ..self }
    }
}
