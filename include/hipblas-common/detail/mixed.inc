// The routines for short floats, and those that are told their types. See declare.inc.
// clang-format off

__BLAS_NAMED(Hgemm, hgemm, gemm, TYPE_F16, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m, __BLAS_INT n,
       __BLAS_INT k, const __BLAS_HALF *alpha, __BLAS_GEMM_MATRIX(const __BLAS_HALF, a), __BLAS_GEMM_MATRIX(const __BLAS_HALF, b),
       const __BLAS_HALF *beta, __BLAS_GEMM_MATRIX(__BLAS_HALF, c) __BLAS_COUNT)

#if __BLAS_IS_ROC
__BLAS_EX(Gemm, gemm, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, int m, int n, int k, const void *alpha,
       __BLAS_ANY_MATRIX(const void, a), __BLAS_ANY_MATRIX(const void, b), const void *beta,
       __BLAS_ANY_MATRIX(const void, c), __BLAS_ANY_MATRIX(void, d) __BLAS_COUNT, rocblas_datatype compute_type,
       rocblas_gemm_algo algo, int32_t solution_index, uint32_t flags)
#else
__BLAS_EX(Gemm, gemm, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m, __BLAS_INT n, __BLAS_INT k,
       const void *alpha, __BLAS_ANY_MATRIX(const void, a), __BLAS_ANY_MATRIX(const void, b), const void *beta,
       __BLAS_ANY_MATRIX(void, c) __BLAS_COUNT,
       __BLAS_BY_VENDOR(hipblasComputeType_t, , cublasComputeType_t) compute_type,
       __BLAS_BY_VENDOR(hipblasGemmAlgo_t, , cublasGemmAlgo_t) algo)
#endif
#if __BLAS_IS_HIP
__BLAS_FUNCTION(hipblasGemm, ExWithFlags, gemm_ex, TYPE_NONE, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b,
       __BLAS_INT m, __BLAS_INT n, __BLAS_INT k, const void *alpha, __BLAS_ANY_MATRIX(const void, a),
       __BLAS_ANY_MATRIX(const void, b), const void *beta, __BLAS_ANY_MATRIX(void, c) __BLAS_COUNT,
       hipblasComputeType_t compute_type, hipblasGemmAlgo_t algo, hipblasGemmFlags_t flags)
#endif

#if !__BLAS_IS_CUDA || __BLAS_IS_PLAIN
__BLAS_EX(Axpy, axpy, __BLAS_INT n, const void *alpha, __BLAS_DATA alpha_type, __BLAS_ANY_VECTOR(const void, x),
       __BLAS_ANY_VECTOR(void, y) __BLAS_COUNT, __BLAS_DATA compute_type)
__BLAS_EX(Scal, scal, __BLAS_INT n, const void *alpha, __BLAS_DATA alpha_type, __BLAS_ANY_VECTOR(void, x) __BLAS_COUNT,
       __BLAS_DATA compute_type)
__BLAS_EX(Dot, dot, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), __BLAS_ANY_VECTOR(const void, y) __BLAS_COUNT,
       void *result, __BLAS_DATA result_type, __BLAS_DATA compute_type)
__BLAS_EX(Dotc, dotc, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), __BLAS_ANY_VECTOR(const void, y) __BLAS_COUNT,
       void *result, __BLAS_DATA result_type, __BLAS_DATA compute_type)
__BLAS_EX(Nrm2, nrm2, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x) __BLAS_COUNT, void *result,
       __BLAS_DATA result_type, __BLAS_DATA compute_type)
__BLAS_EX(Rot, rot, __BLAS_INT n, __BLAS_ANY_VECTOR(void, x), __BLAS_ANY_VECTOR(void, y), const void *c, const void *s,
       __BLAS_DATA s_type __BLAS_COUNT, __BLAS_DATA compute_type)
#endif

#if !__BLAS_IS_CUDA
__BLAS_NAMED(Haxpy, haxpy, axpy, TYPE_F16, __BLAS_INT n, const __BLAS_HALF *alpha, __BLAS_VECTOR(const __BLAS_HALF, x),
       __BLAS_VECTOR(__BLAS_HALF, y) __BLAS_COUNT)
__BLAS_NAMED(Hdot, hdot, dot, TYPE_F16, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_HALF, x),
       __BLAS_VECTOR(const __BLAS_HALF, y) __BLAS_COUNT, __BLAS_HALF *result)
#define __BLAS_BFLOAT __BLAS_BY_VENDOR(hipblasBfloat16, rocblas_bfloat16, )
__BLAS_NAMED(Bfdot, bfdot, dot, TYPE_BF16, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_BFLOAT, x),
       __BLAS_VECTOR(const __BLAS_BFLOAT, y) __BLAS_COUNT, __BLAS_BFLOAT *result)
#elif __BLAS_IS_PLAIN
__BLAS_EX(Copy, copy, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), __BLAS_ANY_VECTOR(void, y))
__BLAS_EX(Swap, swap, __BLAS_INT n, __BLAS_ANY_VECTOR(void, x), __BLAS_ANY_VECTOR(void, y))
__BLAS_EX(Iamax, amax, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), __BLAS_INT *result)
__BLAS_EX(Iamin, amin, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), __BLAS_INT *result)
__BLAS_EX(Asum, asum, __BLAS_INT n, __BLAS_ANY_VECTOR(const void, x), void *result, __BLAS_DATA result_type,
       __BLAS_DATA compute_type)
__BLAS_NAMED(SgemmEx, , typed_gemm_ex, TYPE_F32, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m,
       __BLAS_INT n, __BLAS_INT k, const float *alpha, __BLAS_ANY_MATRIX(const void, a),
       __BLAS_ANY_MATRIX(const void, b), const float *beta, __BLAS_ANY_MATRIX(void, c))
__BLAS_NAMED(CgemmEx, , typed_gemm_ex, TYPE_C32, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m,
       __BLAS_INT n, __BLAS_INT k, const cuComplex *alpha, __BLAS_ANY_MATRIX(const void, a),
       __BLAS_ANY_MATRIX(const void, b), const cuComplex *beta, __BLAS_ANY_MATRIX(void, c))
__BLAS_NAMED(Cgemm3mEx, , typed_gemm_ex, TYPE_C32, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m,
       __BLAS_INT n, __BLAS_INT k, const cuComplex *alpha, __BLAS_ANY_MATRIX(const void, a),
       __BLAS_ANY_MATRIX(const void, b), const cuComplex *beta, __BLAS_ANY_MATRIX(void, c))
#else
#define __BLAS_MIXED_GEMV(Name, routine, type, In, Out) \
  __BLAS_NAMED(Name, , routine, type, __BLAS_OPERATION trans, __BLAS_INT m, __BLAS_INT n, const float *alpha, \
               __BLAS_MATRIX(const In, a), __BLAS_VECTOR(const In, x), const float *beta, __BLAS_VECTOR(Out, y) __BLAS_COUNT)
__BLAS_MIXED_GEMV(HSHgemv, short_gemv, TYPE_F16, __BLAS_CUDA_HALF, __BLAS_CUDA_HALF)
__BLAS_MIXED_GEMV(HSSgemv, widening_gemv, TYPE_F16, __BLAS_CUDA_HALF, float)
__BLAS_MIXED_GEMV(TSTgemv, short_gemv, TYPE_BF16, __BLAS_CUDA_BFLOAT, __BLAS_CUDA_BFLOAT)
__BLAS_MIXED_GEMV(TSSgemv, widening_gemv, TYPE_BF16, __BLAS_CUDA_BFLOAT, float)
#endif
