// rocBLAS: hipBLAS's routines under AMD's other names. They are listed in hipblas-common/detail/routines.inc and
// mixed.inc.
#pragma once
#define ROCBLAS_H

#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime_api.h>
#include <stdint.h>

#define ROCBLAS_VERSION_MAJOR 5
#define ROCBLAS_VERSION_MINOR 0
#define ROCBLAS_VERSION_PATCH 0

typedef struct _rocblas_handle *rocblas_handle;
typedef int32_t rocblas_int;
typedef int64_t rocblas_stride;
typedef float rocblas_float;
typedef double rocblas_double;
typedef hip_bfloat16 rocblas_bfloat16;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 rocblas_half;
#else
typedef struct rocblas_half {
  uint16_t data;
} rocblas_half;
#endif

#ifdef __cplusplus
template <class _Real>
struct rocblas_complex_num {
  _Real x, y;
  rocblas_complex_num() = default;
  constexpr rocblas_complex_num(_Real re, _Real im = 0) : x(re), y(im) {}
  constexpr _Real real() const { return x; }
  constexpr _Real imag() const { return y; }
};
typedef rocblas_complex_num<float> rocblas_float_complex;
typedef rocblas_complex_num<double> rocblas_double_complex;
#else
typedef struct {
  float x, y;
} rocblas_float_complex;
typedef struct {
  double x, y;
} rocblas_double_complex;
#endif

typedef enum rocblas_status_ {
  rocblas_status_success = 0,
  rocblas_status_invalid_handle = 1,
  rocblas_status_not_implemented = 2,
  rocblas_status_invalid_pointer = 3,
  rocblas_status_invalid_size = 4,
  rocblas_status_memory_error = 5,
  rocblas_status_internal_error = 6,
  rocblas_status_perf_degraded = 7,
  rocblas_status_size_query_mismatch = 8,
  rocblas_status_size_increased = 9,
  rocblas_status_size_unchanged = 10,
  rocblas_status_invalid_value = 11,
  rocblas_status_continue = 12,
  rocblas_status_check_numerics_fail = 13,
  rocblas_status_excluded_from_build = 14,
  rocblas_status_arch_mismatch = 15,
} rocblas_status;

typedef enum rocblas_datatype_ {
  rocblas_datatype_f16_r = 150,
  rocblas_datatype_f32_r = 151,
  rocblas_datatype_f64_r = 152,
  rocblas_datatype_f16_c = 153,
  rocblas_datatype_f32_c = 154,
  rocblas_datatype_f64_c = 155,
  rocblas_datatype_i8_r = 160,
  rocblas_datatype_u8_r = 161,
  rocblas_datatype_i32_r = 162,
  rocblas_datatype_u32_r = 163,
  rocblas_datatype_i8_c = 164,
  rocblas_datatype_u8_c = 165,
  rocblas_datatype_i32_c = 166,
  rocblas_datatype_u32_c = 167,
  rocblas_datatype_bf16_r = 168,
  rocblas_datatype_bf16_c = 169,
  rocblas_datatype_invalid = 255,
} rocblas_datatype;

typedef enum rocblas_operation_ {
  rocblas_operation_none = 111,
  rocblas_operation_transpose = 112,
  rocblas_operation_conjugate_transpose = 113
} rocblas_operation;
typedef enum rocblas_fill_ { rocblas_fill_upper = 121, rocblas_fill_lower = 122, rocblas_fill_full = 123 } rocblas_fill;
typedef enum rocblas_diagonal_ { rocblas_diagonal_non_unit = 131, rocblas_diagonal_unit = 132 } rocblas_diagonal;
typedef enum rocblas_side_ { rocblas_side_left = 141, rocblas_side_right = 142, rocblas_side_both = 143 } rocblas_side;
typedef enum rocblas_pointer_mode_ {
  rocblas_pointer_mode_host = 0,
  rocblas_pointer_mode_device = 1
} rocblas_pointer_mode;
typedef enum rocblas_atomics_mode_ {
  rocblas_atomics_not_allowed = 0,
  rocblas_atomics_allowed = 1
} rocblas_atomics_mode;
typedef enum rocblas_math_mode_ { rocblas_default_math = 0, rocblas_xf32_xdl_math_op = 1 } rocblas_math_mode;
typedef enum rocblas_gemm_algo_ {
  rocblas_gemm_algo_standard = 0,
  rocblas_gemm_algo_solution_index = 1
} rocblas_gemm_algo;

typedef enum rocblas_gemm_flags_ {
  rocblas_gemm_flags_none = 0,
  rocblas_gemm_flags_use_cu_efficiency = 2,
  rocblas_gemm_flags_fp16_alt_impl = 4,
  rocblas_gemm_flags_check_solution_index = 8,
  rocblas_gemm_flags_fp16_alt_impl_rnz = 16,
} rocblas_gemm_flags;

__HIPSPV_API void rocblas_initialize(void);
__HIPSPV_API rocblas_status rocblas_create_handle(rocblas_handle *handle);
__HIPSPV_API rocblas_status rocblas_destroy_handle(rocblas_handle handle);
__HIPSPV_API rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream);
__HIPSPV_API rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t *stream);
__HIPSPV_API rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode mode);
__HIPSPV_API rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode *mode);
__HIPSPV_API rocblas_status rocblas_set_atomics_mode(rocblas_handle handle, rocblas_atomics_mode mode);
__HIPSPV_API rocblas_status rocblas_get_atomics_mode(rocblas_handle handle, rocblas_atomics_mode *mode);
__HIPSPV_API rocblas_status rocblas_set_math_mode(rocblas_handle handle, rocblas_math_mode mode);
__HIPSPV_API rocblas_status rocblas_get_math_mode(rocblas_handle handle, rocblas_math_mode *mode);
__HIPSPV_API rocblas_status rocblas_set_workspace(rocblas_handle handle, void *workspace, size_t bytes);
__HIPSPV_API rocblas_status rocblas_get_version_string(char *text, size_t capacity);
__HIPSPV_API rocblas_status rocblas_get_version_string_size(size_t *capacity);
__HIPSPV_API const char *rocblas_status_to_string(rocblas_status status);

#define __BLAS_COPIES(set)                                                                                          \
  __HIPSPV_API rocblas_status rocblas_##set##_vector(int n, int size, const void *x, int incx, void *y, int incy);  \
  __HIPSPV_API rocblas_status rocblas_##set##_vector_async(int n, int size, const void *x, int incx, void *y,       \
                                                           int incy, hipStream_t stream);                           \
  __HIPSPV_API rocblas_status rocblas_##set##_matrix(int m, int n, int size, const void *a, int lda, void *b,       \
                                                     int ldb);                                                      \
  __HIPSPV_API rocblas_status rocblas_##set##_matrix_async(int m, int n, int size, const void *a, int lda, void *b, \
                                                           int ldb, hipStream_t stream);
__BLAS_COPIES(set)
__BLAS_COPIES(get)
#undef __BLAS_COPIES

#define __BLAS_BY_VENDOR(hip, roc, cuda) roc
#include <hipblas-common/detail/declare.inc>
