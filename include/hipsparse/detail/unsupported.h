// Functions that answer "not supported". For declare.h.

__SP_FN(Rot)(__SP_HANDLE, const void *c, const void *s, __SP_T(SpVecDescr) x, __SP_T(DnVecDescr) y);
__SP_FN(CreateBlockedEll)(__SP_T(SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t block,
                          int64_t ell_columns, void *indices, void *values, __SP_T(IndexType) index_type,
                          __SP_T(IndexBase) base, __SP_DATA_TYPE type);
__SP_FN(Xcsr2bsrNnz)(__SP_HANDLE, __SP_T(Direction) direction, int m, int n, __SP_T(MatDescr) a, const int *a_offsets,
                     const int *a_indices, int block, __SP_T(MatDescr) c, int *c_offsets, int *total);
__SP_FN(Xcsrgeam2Nnz)(__SP_HANDLE, int m, int n, __SP_T(MatDescr) a, int a_nnz, const int *a_offsets,
                      const int *a_indices, __SP_T(MatDescr) b, int b_nnz, const int *b_offsets, const int *b_indices,
                      __SP_T(MatDescr) c, int *c_offsets, int *total, void *buffer);

#define __SP_INPUT(Value, name) const Value *name##_values, const int *name##_offsets, const int *name##_indices
#define __SP_OUTPUT(Value, name) Value *name##_values, int *name##_offsets, int *name##_indices
#define __SP_DIAGONALS(Value) const Value *lower, const Value *diagonal, const Value *upper
#define __SP_TERMS(Value)                                                                             \
  __SP_HANDLE, int m, int n, const Value *alpha, __SP_T(MatDescr) a, int a_nnz, __SP_INPUT(Value, a), \
      const Value *beta, __SP_T(MatDescr) b, int b_nnz, __SP_INPUT(Value, b), __SP_T(MatDescr) c
#define __SP_TYPED(P, Value)                                                                                         \
  __SP_FN(P##bsrmv)(__SP_HANDLE, __SP_T(Direction) direction, __SP_T(Operation) op, int mb, int nb, int nnzb,        \
                    const Value *alpha, __SP_T(MatDescr) a, __SP_INPUT(Value, a), int block, const Value *x,         \
                    const Value *beta, Value *y);                                                                    \
  __SP_FN(P##csr2bsr)(__SP_HANDLE, __SP_T(Direction) direction, int m, int n, __SP_T(MatDescr) a,                    \
                      __SP_INPUT(Value, a), int block, __SP_T(MatDescr) c, __SP_OUTPUT(Value, c));                   \
  __SP_FN(P##bsr2csr)(__SP_HANDLE, __SP_T(Direction) direction, int mb, int nb, __SP_T(MatDescr) a,                  \
                      __SP_INPUT(Value, a), int block, __SP_T(MatDescr) c, __SP_OUTPUT(Value, c));                   \
  __SP_FN(P##csrgeam2_bufferSizeExt)(__SP_TERMS(Value), __SP_INPUT(Value, c), size_t *bytes);                        \
  __SP_FN(P##csrgeam2)(__SP_TERMS(Value), __SP_OUTPUT(Value, c), void *buffer);                                      \
  __SP_FN(P##gtsv2_bufferSizeExt)(__SP_HANDLE, int m, int n, __SP_DIAGONALS(Value), const Value *b, int ldb,         \
                                  size_t *bytes);                                                                    \
  __SP_FN(P##gtsv2)(__SP_HANDLE, int m, int n, __SP_DIAGONALS(Value), Value *b, int ldb, void *buffer);              \
  __SP_FN(P##gtsv2_nopivot_bufferSizeExt)(__SP_HANDLE, int m, int n, __SP_DIAGONALS(Value), const Value *b, int ldb, \
                                          size_t *bytes);                                                            \
  __SP_FN(P##gtsv2_nopivot)(__SP_HANDLE, int m, int n, __SP_DIAGONALS(Value), Value *b, int ldb, void *buffer);      \
  __SP_FN(P##gtsv2StridedBatch_bufferSizeExt)(__SP_HANDLE, int m, __SP_DIAGONALS(Value), const Value *x, int count,  \
                                              int stride, size_t *bytes);                                            \
  __SP_FN(P##gtsv2StridedBatch)(__SP_HANDLE, int m, __SP_DIAGONALS(Value), Value *x, int count, int stride,          \
                                void *buffer);
__SP_EACH_TYPE(__SP_TYPED)
#undef __SP_TYPED

#if __SP_IS_CUDA
__SP_FN(CreateBsr)(__SP_T(SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t nnz, int64_t block_rows,
                   int64_t block_columns, void *offsets, void *indices, void *values, __SP_T(IndexType) offset_type,
                   __SP_T(IndexType) index_type, __SP_T(IndexBase) base, __SP_DATA_TYPE type, __SP_T(Order) order);
__SP_FN(CreateSlicedEll)(__SP_T(SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t nnz, int64_t size,
                         int64_t slice, void *offsets, void *indices, void *values, __SP_T(IndexType) offset_type,
                         __SP_T(IndexType) index_type, __SP_T(IndexBase) base, __SP_DATA_TYPE type);
__SP_FN(SpGEMM_getNumProducts)(__SP_T(SpGEMMDescr) descr, int64_t *products);
__SP_FN(LoggerSetCallback)(cusparseLoggerCallback_t callback);
__SP_FN(LoggerSetFile)(FILE *file);
__SP_FN(LoggerOpenFile)(const char *path);
__SP_FN(LoggerSetLevel)(int level);
__SP_FN(LoggerSetMask)(int mask);
__SP_FN(LoggerForceDisable)(void);
#else
__SP_FN(CreateCooAoS)(__SP_T(SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t nnz, void *indices,
                      void *values, __SP_T(IndexType) index_type, __SP_T(IndexBase) base, __SP_DATA_TYPE type);
__SP_FN(CreateCsrsv2Info)(csrsv2Info_t *info);
__SP_FN(DestroyCsrsv2Info)(csrsv2Info_t info);
__SP_FN(Xcsrsv2_zeroPivot)(__SP_HANDLE, csrsv2Info_t info, int *position);
#define __SP_TYPED(P, Value)                                                                                          \
  __SP_FN(P##csrmv)(__SP_HANDLE, __SP_T(Operation) op, int m, int n, int nnz, const Value *alpha, __SP_T(MatDescr) a, \
                    __SP_INPUT(Value, a), const Value *x, const Value *beta, Value *y);                               \
  __SP_FN(P##csrsv2_bufferSize)(__SP_HANDLE, __SP_T(Operation) op, int m, int nnz, __SP_T(MatDescr) a, Value *values, \
                                const int *offsets, const int *indices, csrsv2Info_t info, int *bytes);               \
  __SP_FN(P##csrsv2_analysis)(__SP_HANDLE, __SP_T(Operation) op, int m, int nnz, __SP_T(MatDescr) a,                  \
                              __SP_INPUT(Value, a), csrsv2Info_t info, __SP_T(SolvePolicy) policy, void *buffer);     \
  __SP_FN(P##csrsv2_solve)(__SP_HANDLE, __SP_T(Operation) op, int m, int nnz, const Value *alpha, __SP_T(MatDescr) a, \
                           __SP_INPUT(Value, a), csrsv2Info_t info, const Value *b, Value *x,                         \
                           __SP_T(SolvePolicy) policy, void *buffer);                                                 \
  __SP_FN(P##csr2csc)(__SP_HANDLE, int m, int n, int nnz, __SP_INPUT(Value, a), Value *values, int *indices,          \
                      int *offsets, __SP_T(Action) action, __SP_T(IndexBase) base);                                   \
  __SP_FN(P##dense2csr)(__SP_HANDLE, int m, int n, __SP_T(MatDescr) c, const Value *a, int lda, const int *counts,    \
                        __SP_OUTPUT(Value, c));                                                                       \
  __SP_FN(P##csr2dense)(__SP_HANDLE, int m, int n, __SP_T(MatDescr) a, __SP_INPUT(Value, a), Value *c, int ldc);      \
  __SP_FN(P##gthr)(__SP_HANDLE, int nnz, const Value *y, Value *values, const int *indices, __SP_T(IndexBase) base);
__SP_EACH_TYPE(__SP_TYPED)
#undef __SP_TYPED
#endif

#undef __SP_INPUT
#undef __SP_OUTPUT
#undef __SP_DIAGONALS
#undef __SP_TERMS
