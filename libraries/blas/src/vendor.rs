//! The three sets of names, and what their numbers mean. rocBLAS shares most of hipBLAS's.

use hip_abi::boundary::entry;
use hip_abi::*;

use crate::abi::*;
use crate::error::{Error, Result};
use crate::view::Operation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vendor {
    Hip,
    Roc,
    Cuda,
}

/// CUDA's numbers for these are HIP's.
const DATA_TYPES: [(Type, hipDataType, rocblas_datatype); 12] = [
    (TYPE_F16, HIP_R_16F, rocblas_datatype_f16_r),
    (TYPE_BF16, HIP_R_16BF, rocblas_datatype_bf16_r),
    (TYPE_F32, HIP_R_32F, rocblas_datatype_f32_r),
    (TYPE_F64, HIP_R_64F, rocblas_datatype_f64_r),
    (TYPE_C32, HIP_C_32F, rocblas_datatype_f32_c),
    (TYPE_C64, HIP_C_64F, rocblas_datatype_f64_c),
    (TYPE_I8, HIP_R_8I, rocblas_datatype_i8_r),
    (TYPE_I32, HIP_R_32I, rocblas_datatype_i32_r),
    (TYPE_E4M3, HIP_R_8F_E4M3, LACKING),
    (TYPE_E5M2, HIP_R_8F_E5M2, LACKING),
    (TYPE_E4M3_FNUZ, HIP_R_8F_E4M3_FNUZ, LACKING),
    (TYPE_E5M2_FNUZ, HIP_R_8F_E5M2_FNUZ, LACKING),
];

/// No argument has this number.
pub const LACKING: u32 = u32::MAX;

impl Vendor {
    /// Runs the body of an entry point, and gives this vendor's status.
    pub fn enter(self, body: impl FnOnce() -> Result) -> u32 {
        self.status(entry(body))
    }

    #[rustfmt::skip]
    fn status(self, error: Option<Error>) -> u32 {
        let Some(error) = error else { return 0 };
        let statuses = match error {
            Error::Handle => [HIPBLAS_STATUS_NOT_INITIALIZED, rocblas_status_invalid_handle, CUBLAS_STATUS_NOT_INITIALIZED],
            Error::Size => [HIPBLAS_STATUS_INVALID_VALUE, rocblas_status_invalid_size, CUBLAS_STATUS_INVALID_VALUE],
            Error::Pointer => [HIPBLAS_STATUS_INVALID_VALUE, rocblas_status_invalid_pointer, CUBLAS_STATUS_INVALID_VALUE],
            Error::Enumerator => [HIPBLAS_STATUS_INVALID_ENUM, rocblas_status_invalid_value, CUBLAS_STATUS_INVALID_VALUE],
            Error::Value => [HIPBLAS_STATUS_INVALID_VALUE, rocblas_status_invalid_value, CUBLAS_STATUS_INVALID_VALUE],
            Error::NotSupported => [HIPBLAS_STATUS_NOT_SUPPORTED, rocblas_status_not_implemented, CUBLAS_STATUS_NOT_SUPPORTED],
            Error::Memory => [HIPBLAS_STATUS_ALLOC_FAILED, rocblas_status_memory_error, CUBLAS_STATUS_ALLOC_FAILED],
            Error::Copy => [HIPBLAS_STATUS_MAPPING_ERROR, rocblas_status_memory_error, CUBLAS_STATUS_MAPPING_ERROR],
            Error::Execution => [HIPBLAS_STATUS_EXECUTION_FAILED, rocblas_status_internal_error, CUBLAS_STATUS_EXECUTION_FAILED],
            Error::Internal => [HIPBLAS_STATUS_INTERNAL_ERROR, rocblas_status_internal_error, CUBLAS_STATUS_INTERNAL_ERROR],
        };
        statuses[self as usize]
    }

    /// Each row has a meaning, AMD's number and NVIDIA's.
    pub fn decode<T: Copy>(self, code: i64, rows: &[(T, u32, u32)]) -> Result<T> {
        let number = |row: &(T, u32, u32)| if self == Self::Cuda { row.2 } else { row.1 };
        rows.iter().find(|row| i64::from(number(row)) == code).map(|row| row.0).ok_or(Error::Enumerator)
    }

    pub fn operation(self, code: i64) -> Result<Operation> {
        let rows = [
            (Operation::Plain, HIPBLAS_OP_N, CUBLAS_OP_N),
            (Operation::Transpose, HIPBLAS_OP_T, CUBLAS_OP_T),
            (Operation::Adjoint, HIPBLAS_OP_C, CUBLAS_OP_C),
        ];
        self.decode(code, &rows)
    }

    pub fn is_upper(self, code: i64) -> Result<bool> {
        let rows = [
            (Ok(true), HIPBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_UPPER),
            (Ok(false), HIPBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_LOWER),
            (Err(Error::Value), HIPBLAS_FILL_MODE_FULL, CUBLAS_FILL_MODE_FULL),
        ];
        self.decode(code, &rows)?
    }

    pub fn is_unit(self, code: i64) -> Result<bool> {
        self.decode(
            code,
            &[(true, HIPBLAS_DIAG_UNIT, CUBLAS_DIAG_UNIT), (false, HIPBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_NON_UNIT)],
        )
    }

    pub fn is_left(self, code: i64) -> Result<bool> {
        let rows = [
            (Ok(true), HIPBLAS_SIDE_LEFT, CUBLAS_SIDE_LEFT),
            (Ok(false), HIPBLAS_SIDE_RIGHT, CUBLAS_SIDE_RIGHT),
            (Err(Error::Value), HIPBLAS_SIDE_BOTH, LACKING),
        ];
        self.decode(code, &rows)?
    }

    pub fn data_type(self, code: i64) -> Result<Type> {
        let row = DATA_TYPES.iter().find(|row| i64::from(if self == Self::Roc { row.2 } else { row.1 }) == code);
        row.map(|row| row.0).ok_or(Error::NotSupported)
    }

    pub fn mode_allows_tf32(self, math_mode: u32) -> bool {
        match self {
            Self::Hip => matches!(math_mode, HIPBLAS_XF32_XDL_MATH | HIPBLAS_TF32_TENSOR_OP_MATH),
            Self::Roc => math_mode == rocblas_xf32_xdl_math_op,
            Self::Cuda => math_mode & !CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION == CUBLAS_TF32_TENSOR_OP_MATH,
        }
    }

    /// `None` for a compute type that leaves it to the math mode.
    pub fn type_allows_tf32(self, code: i64) -> Option<bool> {
        let rows = [
            (false, HIPBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_32F_PEDANTIC),
            (true, HIPBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16F),
            (true, HIPBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_16BF),
            (true, HIPBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_32F_FAST_TF32),
        ];
        self.decode(code, &rows).ok().filter(|_| self != Self::Roc)
    }

    /// The real type that a product's compute type stands for.
    pub fn precision(self, code: i64) -> Result<Type> {
        let rows = [
            (TYPE_F16, HIPBLAS_COMPUTE_16F, CUBLAS_COMPUTE_16F),
            (TYPE_F16, HIPBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_16F_PEDANTIC),
            (TYPE_F32, HIPBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F),
            (TYPE_F32, HIPBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_32F_PEDANTIC),
            (TYPE_F32, HIPBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16F),
            (TYPE_F32, HIPBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_16BF),
            (TYPE_F32, HIPBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_32F_FAST_TF32),
            (TYPE_F32, LACKING, CUBLAS_COMPUTE_32F_EMULATED_16BFX9),
            (TYPE_F64, HIPBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F),
            (TYPE_F64, HIPBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_64F_PEDANTIC),
            (TYPE_I32, HIPBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I),
            (TYPE_I32, HIPBLAS_COMPUTE_32I_PEDANTIC, CUBLAS_COMPUTE_32I_PEDANTIC),
        ];
        match self {
            Self::Roc => self.data_type(code).map(crate::scalar::real_part),
            // Programs in C may still pass a type of data, as before CUDA 11.
            Self::Cuda => self.decode(code, &rows).or_else(|_| self.data_type(code).map(crate::scalar::real_part)),
            Self::Hip => self.decode(code, &rows),
        }
    }
}
