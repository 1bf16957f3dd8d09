//! The floating-point formats that are narrower than `f32`.

/// Has a sign, `EXPONENT` bits and `FRACTION` bits. Magnitudes above `LARGEST` are not finite.
pub struct Format<const EXPONENT: u32, const FRACTION: u32, const LARGEST: u32>;

pub type Half = Format<5, 10, 0x7bff>;
pub type Bfloat16 = Format<8, 7, 0x7f7f>;
pub type E4M3 = Format<4, 3, 0x7e>;
pub type E5M2 = Format<5, 2, 0x7b>;

const fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}

impl<const EXPONENT: u32, const FRACTION: u32, const LARGEST: u32> Format<EXPONENT, FRACTION, LARGEST> {
    const SIGN: u32 = 1 << (EXPONENT + FRACTION);
    const NAN: u32 = Self::SIGN - 1;
    const BIAS: i32 = (1 << (EXPONENT - 1)) - 1;
    /// The bits of `f32`'s fraction that it lacks.
    const DROPPED: u32 = 23 - FRACTION;
    const HAS_INFINITY: bool = (LARGEST + 1).trailing_zeros() >= FRACTION;
    /// Of a finite value: the 8-bit formats saturate, and the others reach infinity.
    const OVERFLOW: u32 = if Self::SIGN == 0x80 { LARGEST } else { LARGEST + 1 };

    pub fn widen(bits: u32) -> f32 {
        let magnitude = bits & Self::NAN;
        let value = if magnitude <= LARGEST {
            f32::from_bits(magnitude << Self::DROPPED) * power_of_two(127 - Self::BIAS)
        } else if Self::HAS_INFINITY && magnitude == LARGEST + 1 {
            f32::INFINITY
        } else {
            f32::NAN
        };
        if bits & Self::SIGN == 0 { value } else { -value }
    }

    /// To the nearest, and ties to even.
    pub fn narrow(value: f32) -> u32 {
        let size = value.abs();
        let magnitude = if size.is_nan() {
            Self::NAN
        } else if Self::HAS_INFINITY && size.is_infinite() {
            LARGEST + 1
        } else if size < power_of_two(1 - Self::BIAS) {
            // The last place of this number is the least subnormal, so the addition rounds.
            let anchor = power_of_two(1 - Self::BIAS + Self::DROPPED as i32);
            (size + anchor).to_bits() - anchor.to_bits()
        } else {
            let bits = size.to_bits() - (((127 - Self::BIAS) as u32) << 23);
            let rounded = bits + (1 << (Self::DROPPED - 1)) - 1 + (bits >> Self::DROPPED & 1);
            (rounded >> Self::DROPPED).min(Self::OVERFLOW)
        };
        if value.is_sign_negative() { magnitude | Self::SIGN } else { magnitude }
    }
}
