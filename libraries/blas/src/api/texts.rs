//! Statuses as text.

use std::ffi::{CStr, c_char};

use hip_abi::name_in;

use crate::abi::*;

macro_rules! named {
    ($($status:ident,)+) => {
        &[$(($status, match CStr::from_bytes_with_nul(concat!(stringify!($status), "\0").as_bytes()) {
            Ok(name) => name,
            Err(_) => unreachable!(),
        })),+]
    };
}

const HIP_NAMES: &[(u32, &CStr)] = named![
    HIPBLAS_STATUS_SUCCESS,
    HIPBLAS_STATUS_NOT_INITIALIZED,
    HIPBLAS_STATUS_ALLOC_FAILED,
    HIPBLAS_STATUS_INVALID_VALUE,
    HIPBLAS_STATUS_MAPPING_ERROR,
    HIPBLAS_STATUS_EXECUTION_FAILED,
    HIPBLAS_STATUS_INTERNAL_ERROR,
    HIPBLAS_STATUS_NOT_SUPPORTED,
    HIPBLAS_STATUS_ARCH_MISMATCH,
    HIPBLAS_STATUS_HANDLE_IS_NULLPTR,
    HIPBLAS_STATUS_INVALID_ENUM,
    HIPBLAS_STATUS_UNKNOWN,
];

const ROC_NAMES: &[(u32, &CStr)] = named![
    rocblas_status_success,
    rocblas_status_invalid_handle,
    rocblas_status_not_implemented,
    rocblas_status_invalid_pointer,
    rocblas_status_invalid_size,
    rocblas_status_memory_error,
    rocblas_status_internal_error,
    rocblas_status_perf_degraded,
    rocblas_status_size_query_mismatch,
    rocblas_status_size_increased,
    rocblas_status_size_unchanged,
    rocblas_status_invalid_value,
    rocblas_status_continue,
    rocblas_status_check_numerics_fail,
    rocblas_status_excluded_from_build,
    rocblas_status_arch_mismatch,
];

const CUDA_NAMES: &[(u32, &CStr)] = named![
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED,
    CUBLAS_STATUS_ALLOC_FAILED,
    CUBLAS_STATUS_INVALID_VALUE,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_MAPPING_ERROR,
    CUBLAS_STATUS_EXECUTION_FAILED,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR,
];

const CUDA_MEANINGS: &[(u32, &CStr)] = &[
    (CUBLAS_STATUS_SUCCESS, c"success"),
    (CUBLAS_STATUS_NOT_INITIALIZED, c"the handle is not valid, or there is no device"),
    (CUBLAS_STATUS_ALLOC_FAILED, c"out of memory"),
    (CUBLAS_STATUS_INVALID_VALUE, c"an argument is not valid"),
    (CUBLAS_STATUS_ARCH_MISMATCH, c"the device lacks a feature"),
    (CUBLAS_STATUS_MAPPING_ERROR, c"a copy to or from the device failed"),
    (CUBLAS_STATUS_EXECUTION_FAILED, c"a kernel could not run"),
    (CUBLAS_STATUS_INTERNAL_ERROR, c"a fault in the library"),
    (CUBLAS_STATUS_NOT_SUPPORTED, c"not supported"),
    (CUBLAS_STATUS_LICENSE_ERROR, c"a licence is missing"),
];

macro_rules! export_texts {
    ($($name:ident: $table:ident),+) => {
        $(#[unsafe(no_mangle)]
        extern "C" fn $name(status: u32) -> *const c_char {
            name_in($table, status).unwrap_or(c"<unknown status>").as_ptr()
        })+
    };
}

export_texts! {
    hipblasStatusToString: HIP_NAMES,
    rocblas_status_to_string: ROC_NAMES,
    cublasGetStatusName: CUDA_NAMES,
    cublasLtGetStatusName: CUDA_NAMES,
    cublasGetStatusString: CUDA_MEANINGS,
    cublasLtGetStatusString: CUDA_MEANINGS
}
