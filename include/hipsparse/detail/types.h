// The enumerations, and the opaque types that both vendors spell alike. For declare.h.
#ifdef __SP_IS_CUDA

typedef struct __SP_NAME(SpSVDescr) * __SP_T(SpSVDescr);
typedef struct __SP_NAME(SpSMDescr) * __SP_T(SpSMDescr);
typedef struct __SP_NAME(SpGEMMDescr) * __SP_T(SpGEMMDescr);
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct csric02Info *csric02Info_t;

typedef enum {
  __SP_K(STATUS_SUCCESS) = 0,
  __SP_K(STATUS_NOT_INITIALIZED) = 1,
  __SP_K(STATUS_ALLOC_FAILED) = 2,
  __SP_K(STATUS_INVALID_VALUE) = 3,
  __SP_K(STATUS_ARCH_MISMATCH) = 4,
  __SP_K(STATUS_MAPPING_ERROR) = 5,
  __SP_K(STATUS_EXECUTION_FAILED) = 6,
  __SP_K(STATUS_INTERNAL_ERROR) = 7,
  __SP_K(STATUS_MATRIX_TYPE_NOT_SUPPORTED) = 8,
  __SP_K(STATUS_ZERO_PIVOT) = 9,
  __SP_K(STATUS_NOT_SUPPORTED) = 10,
  __SP_K(STATUS_INSUFFICIENT_RESOURCES) = 11,
} __SP_T(Status);

typedef enum {
  __SP_K(POINTER_MODE_HOST) = 0,
  __SP_K(POINTER_MODE_DEVICE) = 1,
} __SP_T(PointerMode);

typedef enum {
  __SP_K(ACTION_SYMBOLIC) = 0,
  __SP_K(ACTION_NUMERIC) = 1,
} __SP_T(Action);

typedef enum {
  __SP_K(MATRIX_TYPE_GENERAL) = 0,
  __SP_K(MATRIX_TYPE_SYMMETRIC) = 1,
  __SP_K(MATRIX_TYPE_HERMITIAN) = 2,
  __SP_K(MATRIX_TYPE_TRIANGULAR) = 3,
} __SP_T(MatrixType);

typedef enum {
  __SP_K(FILL_MODE_LOWER) = 0,
  __SP_K(FILL_MODE_UPPER) = 1,
} __SP_T(FillMode);

typedef enum {
  __SP_K(DIAG_TYPE_NON_UNIT) = 0,
  __SP_K(DIAG_TYPE_UNIT) = 1,
} __SP_T(DiagType);

typedef enum {
  __SP_K(INDEX_BASE_ZERO) = 0,
  __SP_K(INDEX_BASE_ONE) = 1,
} __SP_T(IndexBase);

typedef enum {
  __SP_K(OPERATION_NON_TRANSPOSE) = 0,
  __SP_K(OPERATION_TRANSPOSE) = 1,
  __SP_K(OPERATION_CONJUGATE_TRANSPOSE) = 2,
} __SP_T(Operation);

typedef enum {
  __SP_K(DIRECTION_ROW) = 0,
  __SP_K(DIRECTION_COLUMN) = 1,
} __SP_T(Direction);

typedef enum {
  __SP_K(SOLVE_POLICY_NO_LEVEL) = 0,
  __SP_K(SOLVE_POLICY_USE_LEVEL) = 1,
} __SP_T(SolvePolicy);

typedef enum {
  __SP_K(SPMAT_FILL_MODE) = 0,
  __SP_K(SPMAT_DIAG_TYPE) = 1,
} __SP_T(SpMatAttribute);

typedef enum {
  __SP_K(INDEX_16U) = 1,
  __SP_K(INDEX_32I) = 2,
  __SP_K(INDEX_64I) = 3,
} __SP_T(IndexType);

typedef enum {
  __SP_K(ORDER_COL) = 1,
  __SP_K(ORDER_ROW) = 2,
#if !__SP_IS_CUDA
  HIPSPARSE_ORDER_COLUMN = 1,
#endif
} __SP_T(Order);

typedef enum {
  __SP_K(FORMAT_CSR) = 1,
  __SP_K(FORMAT_CSC) = 2,
  __SP_K(FORMAT_COO) = 3,
  __SP_K(FORMAT_BLOCKED_ELL) = 5,
#if __SP_IS_CUDA
  CUSPARSE_FORMAT_BSR = 6,
  CUSPARSE_FORMAT_SLICED_ELLPACK = 7,
#else
  HIPSPARSE_FORMAT_COO_AOS = 4,
#endif
} __SP_T(Format);

// An operation has one algorithm here, whichever is asked for.
typedef enum {
  __SP_K(CSR2CSC_ALG1) = 1,
#if __SP_IS_CUDA
  CUSPARSE_CSR2CSC_ALG_DEFAULT = 1,
#else
  HIPSPARSE_CSR2CSC_ALG_DEFAULT = 0,
  HIPSPARSE_CSR2CSC_ALG2 = 2,
#endif
} __SP_T(Csr2CscAlg);

typedef enum {
  __SP_K(SPMV_ALG_DEFAULT) = 0,
  __SP_K(SPMV_COO_ALG1) = 1,
  __SP_K(SPMV_CSR_ALG1) = 2,
  __SP_K(SPMV_CSR_ALG2) = 3,
  __SP_K(SPMV_COO_ALG2) = 4,
#if __SP_IS_CUDA
  CUSPARSE_SPMV_SELL_ALG1 = 5,
  CUSPARSE_SPMV_BSR_ALG1 = 6,
#else
  HIPSPARSE_MV_ALG_DEFAULT = 0,
  HIPSPARSE_COOMV_ALG = 1,
  HIPSPARSE_CSRMV_ALG1 = 2,
  HIPSPARSE_CSRMV_ALG2 = 3,
#endif
} __SP_T(SpMVAlg);

typedef enum {
  __SP_K(SPMM_ALG_DEFAULT) = 0,
  __SP_K(SPMM_COO_ALG1) = 1,
  __SP_K(SPMM_COO_ALG2) = 2,
  __SP_K(SPMM_COO_ALG3) = 3,
  __SP_K(SPMM_CSR_ALG1) = 4,
  __SP_K(SPMM_COO_ALG4) = 5,
  __SP_K(SPMM_CSR_ALG2) = 6,
  __SP_K(SPMM_CSR_ALG3) = 12,
  __SP_K(SPMM_BLOCKED_ELL_ALG1) = 13,
#if __SP_IS_CUDA
  CUSPARSE_SPMM_BSR_ALG1 = 14,
#else
  HIPSPARSE_MM_ALG_DEFAULT = 0,
  HIPSPARSE_COOMM_ALG1 = 1,
  HIPSPARSE_COOMM_ALG2 = 2,
  HIPSPARSE_COOMM_ALG3 = 3,
  HIPSPARSE_CSRMM_ALG1 = 4,
#endif
} __SP_T(SpMMAlg);

typedef enum {
  __SP_K(SPGEMM_DEFAULT) = 0,
  __SP_K(SPGEMM_ALG1) = 3,
  __SP_K(SPGEMM_ALG2) = 4,
  __SP_K(SPGEMM_ALG3) = 5,
#if __SP_IS_CUDA
  CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC = 1,
  CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC = 2,
#else
  HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC = 1,
  HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC = 2,
#endif
} __SP_T(SpGEMMAlg);

typedef enum { __SP_K(SPSV_ALG_DEFAULT) = 0 } __SP_T(SpSVAlg);
typedef enum { __SP_K(SPSM_ALG_DEFAULT) = 0 } __SP_T(SpSMAlg);
typedef enum { __SP_K(SDDMM_ALG_DEFAULT) = 0 } __SP_T(SDDMMAlg);
typedef enum { __SP_K(SPARSETODENSE_ALG_DEFAULT) = 0 } __SP_T(SparseToDenseAlg);
typedef enum { __SP_K(DENSETOSPARSE_ALG_DEFAULT) = 0 } __SP_T(DenseToSparseAlg);

#if __SP_IS_CUDA
typedef enum { CUSPARSE_SPSV_UPDATE_GENERAL = 0, CUSPARSE_SPSV_UPDATE_DIAGONAL = 1 } cusparseSpSVUpdate_t;
typedef enum { CUSPARSE_SPSM_UPDATE_GENERAL = 0, CUSPARSE_SPSM_UPDATE_DIAGONAL = 1 } cusparseSpSMUpdate_t;
#endif

#endif
