//! The types of values and of indices, and constructors for the kernels' structures.

use hip_abi::*;

use crate::abi::*;
use crate::error::{Error, Result, supported, valid};

/// Whether an enumeration of the values 0 and 1 is 1.
pub fn flag(value: u32) -> Result<bool> {
    valid(value <= 1).map(|()| value == 1)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Operation {
    pub is_transposed: bool,
    pub is_conjugate: bool,
}

impl Operation {
    pub const NONE: Self = Self { is_transposed: false, is_conjugate: false };

    pub fn new(code: u32) -> Result<Self> {
        valid(code <= HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE)?;
        let is_conjugate = code == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
        Ok(Self { is_transposed: code != HIPSPARSE_OPERATION_NON_TRANSPOSE, is_conjugate })
    }

    /// What a pair for rows and columns becomes.
    pub fn apply<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_transposed { [second, first] } else { [first, second] }
    }
}

/// A `hipDataType`, or the `cudaDataType` of the same number.
#[derive(Clone, Copy)]
pub struct DataType {
    pub code: u32,
    pub element: Element,
}

impl PartialEq for DataType {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl DataType {
    pub fn new(code: u32) -> Result<Self> {
        let (part_bytes, parts, is_integer) = match code {
            HIP_R_8I | HIP_R_8U => (1, 1, 1),
            HIP_R_32I | HIP_R_32U => (4, 1, 1),
            HIP_R_16F | HIP_R_16BF => (2, 1, 0),
            HIP_C_16F | HIP_C_16BF => (2, 2, 0),
            HIP_R_32F => (4, 1, 0),
            HIP_C_32F => (4, 2, 0),
            HIP_R_64F => (8, 1, 0),
            HIP_C_64F => (8, 2, 0),
            _ if code <= HIP_R_4F_E2M1 => return Err(Error::Unsupported),
            _ => return Err(Error::Invalid),
        };
        Ok(Self { code, element: Element { part_bytes, parts, is_integer } })
    }

    pub fn bytes(self) -> i64 {
        (self.element.part_bytes * self.element.parts).into()
    }

    /// The name of a kernel that computes in this type.
    pub fn kernel(self, name: &str) -> Result<String> {
        let letter = match self.code {
            HIP_R_32F => 's',
            HIP_R_64F => 'd',
            HIP_C_32F => 'c',
            HIP_C_64F => 'z',
            _ => return Err(Error::Unsupported),
        };
        Ok(format!("{name}_{letter}"))
    }

    /// Checks that there are kernels for it, and that all operands have it.
    pub fn computes(self, operands: &[Self]) -> Result {
        self.kernel("")?;
        supported(operands.iter().all(|&it| it == self))
    }
}

/// Checks an array of the caller's. Only an empty one may be null.
pub fn check_array(address: Address, count: i64, item_bytes: i64) -> Result {
    valid(count >= 0 && (address != 0 || count == 0) && address.is_multiple_of(item_bytes as u64))
}

/// The address of an array's item.
pub fn item(array: Address, index: i64, item_bytes: i64) -> Address {
    array.wrapping_add_signed(index.wrapping_mul(item_bytes))
}

impl Indices {
    pub const NONE: Self = Self::narrow(0);

    pub fn new(address: Address, index_type: u32, base: u32) -> Result<Self> {
        supported(index_type != HIPSPARSE_INDEX_16U)?;
        valid(matches!(index_type, HIPSPARSE_INDEX_32I | HIPSPARSE_INDEX_64I))?;
        Ok(Self { address, is_wide: (index_type == HIPSPARSE_INDEX_64I).into(), base: flag(base)?.into() })
    }

    pub const fn narrow(address: Address) -> Self {
        Self { address, is_wide: 0, base: 0 }
    }

    pub const fn wide(address: Address) -> Self {
        Self { address, is_wide: 1, base: 0 }
    }

    pub fn index_type(self) -> u32 {
        if self.is_wide != 0 { HIPSPARSE_INDEX_64I } else { HIPSPARSE_INDEX_32I }
    }

    pub fn bytes(self) -> i64 {
        4 << self.is_wide
    }

    pub fn holds(self, value: i64) -> bool {
        self.is_wide != 0 || value <= i64::from(i32::MAX - self.base)
    }

    pub fn check(self, count: i64) -> Result {
        check_array(self.address, count, self.bytes())
    }

    pub fn skip(self, count: i64) -> Self {
        Self { address: item(self.address, count, self.bytes()), ..self }
    }
}

impl Keys {
    pub const POSITIONS: Self = Self::listed(Indices::NONE);

    pub const fn listed(indices: Indices) -> Self {
        Self { indices, lines: 0 }
    }
}

impl Scalar {
    pub const ZERO: Self = Self { address: 0, low: 0, high: 0 };

    /// Whether it is on the host, and a zero of either sign.
    pub fn is_known_zero(self, kind: DataType) -> bool {
        let signs = if kind.element.part_bytes == 4 { 1 << 63 | 1 << 31 } else { 1 << 63 };
        self.address == 0 && (self.low | self.high) & !signs == 0
    }
}
