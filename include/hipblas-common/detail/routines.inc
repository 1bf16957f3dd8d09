// The routines that exist in the four types of BLAS. See declare.inc.
// clang-format off

__BLAS(gemv, __BLAS_OPERATION trans, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta,
       __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(gemm, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m, __BLAS_INT n, __BLAS_INT k,
       const __BLAS_T *alpha, __BLAS_GEMM_MATRIX(const __BLAS_T, a), __BLAS_GEMM_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_GEMM_MATRIX(__BLAS_T, c) __BLAS_COUNT)
#if !__BLAS_IS_CUDA || __BLAS_BY_FORM(1, 1, 0)
__BLAS(trsm, __BLAS_SIDE, __BLAS_TRIANGLE, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(__BLAS_T, b) __BLAS_COUNT)
#endif
#if __BLAS_IS_CUDA && __BLAS_IS_COMPLEX && (__BLAS_IS_PLAIN || __BLAS_BY_TYPE(0, 0, 1, 0))
__BLAS_EXTRA(gemm3m, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m, __BLAS_INT n, __BLAS_INT k,
       const __BLAS_T *alpha, __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
#endif

// cuBLAS has no batches of these.
#if !__BLAS_IS_CUDA || __BLAS_IS_PLAIN

// Level 1
__BLAS(axpy, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(scal, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(copy, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x), __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(swap, __BLAS_INT n, __BLAS_VECTOR(__BLAS_T, x), __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(rot, __BLAS_INT n, __BLAS_VECTOR(__BLAS_T, x), __BLAS_VECTOR(__BLAS_T, y), const __BLAS_R *c,
       const __BLAS_T *s __BLAS_COUNT)
__BLAS_TO_REAL(nrm2, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x) __BLAS_COUNT, __BLAS_R *result)
__BLAS_TO_REAL(asum, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x) __BLAS_COUNT, __BLAS_R *result)
__BLAS_TO_INDEX(amax, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x) __BLAS_COUNT, __BLAS_INT *result)
__BLAS_TO_INDEX(amin, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x) __BLAS_COUNT, __BLAS_INT *result)
#if __BLAS_IS_COMPLEX
__BLAS(dotu, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x), __BLAS_VECTOR(const __BLAS_T, y) __BLAS_COUNT,
       __BLAS_T *result)
__BLAS(dotc, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x), __BLAS_VECTOR(const __BLAS_T, y) __BLAS_COUNT,
       __BLAS_T *result)
__BLAS_BY_REAL(scal, __BLAS_INT n, const __BLAS_R *alpha, __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS_BY_REAL(rot, __BLAS_INT n, __BLAS_VECTOR(__BLAS_T, x), __BLAS_VECTOR(__BLAS_T, y), const __BLAS_R *c,
       const __BLAS_R *s __BLAS_COUNT)
#else
__BLAS(dot, __BLAS_INT n, __BLAS_VECTOR(const __BLAS_T, x), __BLAS_VECTOR(const __BLAS_T, y) __BLAS_COUNT,
       __BLAS_T *result)
__BLAS(rotm, __BLAS_INT n, __BLAS_VECTOR(__BLAS_T, x), __BLAS_VECTOR(__BLAS_T, y),
       __BLAS_PACKED(const __BLAS_T, param) __BLAS_COUNT)
#endif
#if !__BLAS_IS_CUDA || !__BLAS_IS_WIDE
__BLAS(rotg, __BLAS_PACKED(__BLAS_T, a), __BLAS_PACKED(__BLAS_T, b), __BLAS_PACKED(__BLAS_R, c),
       __BLAS_PACKED(__BLAS_T, s) __BLAS_COUNT)
#if !__BLAS_IS_COMPLEX
__BLAS(rotmg, __BLAS_PACKED(__BLAS_T, d1), __BLAS_PACKED(__BLAS_T, d2), __BLAS_PACKED(__BLAS_T, x),
       __BLAS_PACKED(const __BLAS_T, y), __BLAS_PACKED(__BLAS_T, param) __BLAS_COUNT)
#endif
#endif

// Level 2
__BLAS(gbmv, __BLAS_OPERATION trans, __BLAS_INT m, __BLAS_INT n, __BLAS_INT kl, __BLAS_INT ku, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta,
       __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(symv, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(trmv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_MATRIX(const __BLAS_T, a), __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(trsv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_MATRIX(const __BLAS_T, a), __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(tbmv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_INT k, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(tbsv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_INT k, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(tpmv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_PACKED(const __BLAS_T, a), __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(tpsv, __BLAS_TRIANGLE, __BLAS_INT n, __BLAS_PACKED(const __BLAS_T, a), __BLAS_VECTOR(__BLAS_T, x) __BLAS_COUNT)
__BLAS(syr, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(syr2, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
#if !__BLAS_IS_CUDA || !__BLAS_IS_COMPLEX
__BLAS(spr, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_PACKED(__BLAS_T, a) __BLAS_COUNT)
#endif
#if __BLAS_IS_COMPLEX
__BLAS(hemv, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(hbmv, __BLAS_UPLO, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(hpmv, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_PACKED(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(geru, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(gerc, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(her, __BLAS_UPLO, __BLAS_INT n, const __BLAS_R *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(hpr, __BLAS_UPLO, __BLAS_INT n, const __BLAS_R *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_PACKED(__BLAS_T, a) __BLAS_COUNT)
__BLAS(her2, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(hpr2, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_PACKED(__BLAS_T, a) __BLAS_COUNT)
#else
__BLAS(sbmv, __BLAS_UPLO, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(spmv, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_PACKED(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), const __BLAS_T *beta, __BLAS_VECTOR(__BLAS_T, y) __BLAS_COUNT)
__BLAS(ger, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_MATRIX(__BLAS_T, a) __BLAS_COUNT)
__BLAS(spr2, __BLAS_UPLO, __BLAS_INT n, const __BLAS_T *alpha, __BLAS_VECTOR(const __BLAS_T, x),
       __BLAS_VECTOR(const __BLAS_T, y), __BLAS_PACKED(__BLAS_T, a) __BLAS_COUNT)
#endif

// Level 3
__BLAS(symm, __BLAS_SIDE, __BLAS_UPLO, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS(trmm, __BLAS_SIDE, __BLAS_TRIANGLE, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS(syrk, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), const __BLAS_T *beta, __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS(syr2k, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS_EXTRA(syrkx, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
#if __BLAS_IS_COMPLEX
__BLAS(hemm, __BLAS_SIDE, __BLAS_UPLO, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_T *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS(herk, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_R *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), const __BLAS_R *beta, __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS(her2k, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_R *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS_EXTRA(herkx, __BLAS_UPLO, __BLAS_OPERATION trans, __BLAS_INT n, __BLAS_INT k, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(const __BLAS_T, b), const __BLAS_R *beta,
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
#endif

// Sums, scaling by a diagonal, and packing
__BLAS_EXTRA(geam, __BLAS_OPERATION trans, __BLAS_OPERATION trans_b, __BLAS_INT m, __BLAS_INT n, const __BLAS_T *alpha,
       __BLAS_MATRIX(const __BLAS_T, a), const __BLAS_T *beta, __BLAS_MATRIX(const __BLAS_T, b),
       __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
__BLAS_EXTRA(dgmm, __BLAS_SIDE, __BLAS_INT m, __BLAS_INT n, __BLAS_MATRIX(const __BLAS_T, a),
       __BLAS_VECTOR(const __BLAS_T, x), __BLAS_MATRIX(__BLAS_T, c) __BLAS_COUNT)
#if __BLAS_IS_CUDA && !__BLAS_IS_WIDE
__BLAS_EXTRA(tpttr, __BLAS_UPLO, int n, const __BLAS_T *b, __BLAS_T *a, int lda)
__BLAS_EXTRA(trttp, __BLAS_UPLO, int n, const __BLAS_T *a, int lda, __BLAS_T *b)
#endif

#endif

// Factorisations. `info` is on the host where it tells of bad arguments, and `infos` has one for each matrix.
#if __BLAS_IS_HIP && !__BLAS_IS_WIDE
__BLAS_EXTRA(getrf, int n, __BLAS_MATRIX(__BLAS_T, a), int *pivots __BLAS_STRIDE(pivots), int *infos __BLAS_COUNT)
__BLAS_EXTRA(getrs, __BLAS_OPERATION trans, int n, int nrhs, __BLAS_MATRIX(__BLAS_T, a),
       const int *pivots __BLAS_STRIDE(pivots), __BLAS_MATRIX(__BLAS_T, b), int *info __BLAS_COUNT)
__BLAS_EXTRA(geqrf, int m, int n, __BLAS_MATRIX(__BLAS_T, a), __BLAS_PACKED(__BLAS_T, tau), int *info __BLAS_COUNT)
__BLAS_EXTRA(gels, __BLAS_OPERATION trans, int m, int n, int nrhs, __BLAS_MATRIX(__BLAS_T, a),
       __BLAS_MATRIX(__BLAS_T, b), int *info, int *infos __BLAS_COUNT)
#if __BLAS_IS_BATCHED
__BLAS_EXTRA(getri, int n, __BLAS_MATRIX(__BLAS_T, a), int *pivots, __BLAS_MATRIX(__BLAS_T, c), int *infos __BLAS_COUNT)
#endif
#elif __BLAS_IS_CUDA && __BLAS_IS_BATCHED && !__BLAS_IS_WIDE
__BLAS_EXTRA(getrf, int n, __BLAS_MATRIX(__BLAS_T, a), int *pivots, int *infos __BLAS_COUNT)
__BLAS_EXTRA(getrs, __BLAS_OPERATION trans, int n, int nrhs, __BLAS_MATRIX(const __BLAS_T, a), const int *pivots,
       __BLAS_MATRIX(__BLAS_T, b), int *info __BLAS_COUNT)
__BLAS_EXTRA(geqrf, int m, int n, __BLAS_MATRIX(__BLAS_T, a), __BLAS_PACKED(__BLAS_T, tau), int *info __BLAS_COUNT)
__BLAS_EXTRA(gels, __BLAS_OPERATION trans, int m, int n, int nrhs, __BLAS_MATRIX(__BLAS_T, a),
       __BLAS_MATRIX(__BLAS_T, b), int *info, int *infos __BLAS_COUNT)
__BLAS_EXTRA(getri, int n, __BLAS_MATRIX(const __BLAS_T, a), const int *pivots, __BLAS_MATRIX(__BLAS_T, c),
       int *infos __BLAS_COUNT)
__BLAS_EXTRA(matinv, int n, __BLAS_MATRIX(const __BLAS_T, a), __BLAS_MATRIX(__BLAS_T, c), int *infos __BLAS_COUNT)
#endif
