// Declares the routines of hipBLAS, rocBLAS or cuBLAS. Each stands once, in routines.inc or mixed.inc, which are read
// for every type, form of batch and width of integer. The library's entry points are generated from the same text.
//
// The including header defines __BLAS_BY_VENDOR(hip, roc, cuda) to choose one of its arguments, and so for the others.
// clang-format off

#ifndef __HIPSPV_BLAS_DECLARE
#define __HIPSPV_BLAS_DECLARE(symbol, routine, type, form, parameters) \
  __HIPSPV_API __BLAS_BY_VENDOR(hipblasStatus_t, rocblas_status, cublasStatus_t) symbol parameters;
#endif

#define __BLAS_IS_HIP __BLAS_BY_VENDOR(1, 0, 0)
#define __BLAS_IS_ROC __BLAS_BY_VENDOR(0, 1, 0)
#define __BLAS_IS_CUDA __BLAS_BY_VENDOR(0, 0, 1)
#define __BLAS_IS_COMPLEX __BLAS_BY_TYPE(0, 0, 1, 1)
#define __BLAS_IS_PLAIN __BLAS_BY_FORM(1, 0, 0)
#define __BLAS_IS_BATCHED __BLAS_BY_FORM(0, 1, 0)
#define __BLAS_IS_WIDE __BLAS_BY_WIDTH(0, 1)

#define __BLAS_OPERATION __BLAS_BY_VENDOR(hipblasOperation_t, rocblas_operation, cublasOperation_t)
#define __BLAS_UPLO __BLAS_BY_VENDOR(hipblasFillMode_t, rocblas_fill, cublasFillMode_t) uplo
#define __BLAS_SIDE __BLAS_BY_VENDOR(hipblasSideMode_t, rocblas_side, cublasSideMode_t) side
#define __BLAS_TRIANGLE \
  __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_BY_VENDOR(hipblasDiagType_t, rocblas_diagonal, cublasDiagType_t) diag
#define __BLAS_DATA __BLAS_BY_VENDOR(hipDataType, rocblas_datatype, cudaDataType)
#define __BLAS_HALF __BLAS_BY_VENDOR(hipblasHalf, rocblas_half, __BLAS_CUDA_HALF)
#define __BLAS_INT __BLAS_BY_WIDTH(int, int64_t)
// The element, and its real part.
#define __BLAS_T __BLAS_BY_TYPE(float, double, __BLAS_BY_VENDOR(hipComplex, rocblas_float_complex, cuComplex), \
                                __BLAS_BY_VENDOR(hipDoubleComplex, rocblas_double_complex, cuDoubleComplex))
#define __BLAS_R __BLAS_BY_TYPE(float, double, float, double)

// What a batch adds to the parameters.
#define __BLAS_NOTHING(...)
#define __BLAS_ONE_MORE(...) , __VA_ARGS__
#define __BLAS_STRIDE(x) \
  __BLAS_BY_FORM(__BLAS_NOTHING, __BLAS_NOTHING, __BLAS_ONE_MORE)(__BLAS_BY_VENDOR(int64_t, int64_t, long long) stride_##x)
#define __BLAS_COUNT __BLAS_BY_FORM(__BLAS_NOTHING, __BLAS_ONE_MORE, __BLAS_ONE_MORE)(__BLAS_INT batch_count)

#define __BLAS_POINTER(T, x) T *__BLAS_BY_FORM(x, const x[], x)
#define __BLAS_PACKED(T, x) __BLAS_POINTER(T, x) __BLAS_STRIDE(x)
#define __BLAS_VECTOR(T, x) __BLAS_POINTER(T, x), __BLAS_INT inc##x __BLAS_STRIDE(x)
#define __BLAS_MATRIX(T, x) __BLAS_POINTER(T, x), __BLAS_INT ld##x __BLAS_STRIDE(x)
// hipBLAS spells the strides of GEMM as cuBLAS does.
#define __BLAS_GEMM_MATRIX(T, x) __BLAS_POINTER(T, x), __BLAS_INT ld##x \
  __BLAS_BY_FORM(__BLAS_NOTHING, __BLAS_NOTHING, __BLAS_ONE_MORE)(__BLAS_BY_VENDOR(long long, int64_t, long long) stride_##x)
#define __BLAS_ANY_VECTOR(T, x) T *x, __BLAS_DATA x##_type, __BLAS_INT inc##x __BLAS_STRIDE(x)
#define __BLAS_ANY_MATRIX(T, x) \
  T *__BLAS_BY_FORM(x, __BLAS_BY_VENDOR(x[], x, const x[]), x), __BLAS_DATA x##_type, __BLAS_INT ld##x __BLAS_STRIDE(x)

// Letters are pasted before they can expand, as a program may have a macro named D.
#define __BLAS_STEM(S, D, C, Z, s, d, c, z, name) __BLAS_BY_VENDOR( \
  __BLAS_BY_TYPE(hipblas##S##name, hipblas##D##name, hipblas##C##name, hipblas##Z##name), \
  __BLAS_BY_TYPE(rocblas_##s##name, rocblas_##d##name, rocblas_##c##name, rocblas_##z##name), \
  __BLAS_BY_TYPE(cublas##S##name, cublas##D##name, cublas##C##name, cublas##Z##name))
#define __BLAS_PASTE(stem, form, suffix, width) stem##form##suffix##width
#define __BLAS_JOIN(...) __BLAS_PASTE(__VA_ARGS__)
#define __BLAS_FUNCTION(stem, suffix, routine, type, ...) __HIPSPV_BLAS_DECLARE( \
  __BLAS_JOIN(stem, __BLAS_BY_FORM(, __BLAS_BY_VENDOR(Batched, _batched, Batched), \
                                   __BLAS_BY_VENDOR(StridedBatched, _strided_batched, StridedBatched)), \
              suffix, __BLAS_BY_WIDTH(, _64)), \
  routine, type, __BLAS_BY_FORM(Single, Pointers, Strided), \
  (__BLAS_BY_VENDOR(hipblasHandle_t, rocblas_handle, cublasHandle_t) handle, __VA_ARGS__))
#define __BLAS_TYPED(stem, suffix, routine, ...) \
  __BLAS_FUNCTION(stem, suffix, routine, __BLAS_BY_TYPE(TYPE_F32, TYPE_F64, TYPE_C32, TYPE_C64), __VA_ARGS__)

// Those of the reference BLAS, whose symbols end in _v2 in cuBLAS: Caxpy, Icamax, Scnrm2 and Csscal.
#define __BLAS_V2 __BLAS_BY_VENDOR(, , __BLAS_BY_FORM(_v2, , ))
#define __BLAS(name, ...) __BLAS_TYPED(__BLAS_STEM(S, D, C, Z, s, d, c, z, name), __BLAS_V2, name, __VA_ARGS__)
#define __BLAS_TO_INDEX(name, ...) \
  __BLAS_TYPED(__BLAS_STEM(Is, Id, Ic, Iz, is, id, ic, iz, name), __BLAS_V2, name, __VA_ARGS__)
#define __BLAS_TO_REAL(name, ...) \
  __BLAS_TYPED(__BLAS_STEM(S, D, Sc, Dz, s, d, sc, dz, name), __BLAS_V2, name, __VA_ARGS__)
#define __BLAS_BY_REAL(name, ...) \
  __BLAS_TYPED(__BLAS_STEM(S, D, Cs, Zd, s, d, cs, zd, name), __BLAS_V2, real_##name, __VA_ARGS__)
// The vendors' own: Cgeam, Hgemm and GemmEx.
#define __BLAS_EXTRA(name, ...) __BLAS_TYPED(__BLAS_STEM(S, D, C, Z, s, d, c, z, name), , name, __VA_ARGS__)
#define __BLAS_NAMED(Name, name, routine, type, ...) \
  __BLAS_FUNCTION(__BLAS_BY_VENDOR(hipblas##Name, rocblas_##name, cublas##Name), , routine, type, __VA_ARGS__)
#define __BLAS_EX(Name, name, ...) \
  __BLAS_FUNCTION(__BLAS_BY_VENDOR(hipblas##Name, rocblas_##name, cublas##Name), __BLAS_BY_VENDOR(Ex, _ex, Ex), \
                  name##_ex, TYPE_NONE, __VA_ARGS__)

#define __BLAS_BY_WIDTH(narrow, wide) narrow
#include "each_form.inc"
#undef __BLAS_BY_WIDTH

#if !__BLAS_IS_ROC
#define __BLAS_BY_WIDTH(narrow, wide) wide
#include "each_form.inc"
#undef __BLAS_BY_WIDTH
#endif

#undef __BLAS_BY_VENDOR
