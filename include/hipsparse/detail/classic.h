// The functions that take bare arrays with 32-bit indices: conversions, sorts and factorisations. For declare.h.

__SP_FN(Xcoo2csr)(__SP_HANDLE, const int *row_indices, int nnz, int m, int *offsets, __SP_T(IndexBase) base);
__SP_FN(Xcsr2coo)(__SP_HANDLE, const int *offsets, int nnz, int m, int *row_indices, __SP_T(IndexBase) base);

#define __SP_OPERANDS                                                                                         \
  __SP_HANDLE, int m, int n, int nnz, const void *csr_values, const int *csr_offsets, const int *csr_indices, \
      void *csc_values, int *csc_offsets, int *csc_indices, __SP_DATA_TYPE type, __SP_T(Action) action,       \
      __SP_T(IndexBase) base, __SP_T(Csr2CscAlg) algorithm
__SP_FN(Csr2cscEx2_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(Csr2cscEx2)(__SP_OPERANDS, void *buffer);
#undef __SP_OPERANDS

// The sorts are stable, and move the items of `permutation` with the entries.
__SP_FN(CreateIdentityPermutation)(__SP_HANDLE, int n, int *permutation);
__SP_FN(Xcoosort_bufferSizeExt)(__SP_HANDLE, int m, int n, int nnz, const int *rows, const int *columns, size_t *bytes);
__SP_FN(XcoosortByRow)(__SP_HANDLE, int m, int n, int nnz, int *rows, int *columns, int *permutation, void *buffer);
__SP_FN(XcoosortByColumn)(__SP_HANDLE, int m, int n, int nnz, int *rows, int *columns, int *permutation, void *buffer);
__SP_FN(Xcsrsort_bufferSizeExt)(__SP_HANDLE, int m, int n, int nnz, const int *offsets, const int *indices,
                                size_t *bytes);
__SP_FN(Xcsrsort)(__SP_HANDLE, int m, int n, int nnz, __SP_T(MatDescr) descr, const int *offsets, int *indices,
                  int *permutation, void *buffer);
__SP_FN(Xcscsort_bufferSizeExt)(__SP_HANDLE, int m, int n, int nnz, const int *offsets, const int *indices,
                                size_t *bytes);
__SP_FN(Xcscsort)(__SP_HANDLE, int m, int n, int nnz, __SP_T(MatDescr) descr, const int *offsets, int *indices,
                  int *permutation, void *buffer);

__SP_FN(CreateCsrilu02Info)(csrilu02Info_t *info);
__SP_FN(DestroyCsrilu02Info)(csrilu02Info_t info);
__SP_FN(Xcsrilu02_zeroPivot)(__SP_HANDLE, csrilu02Info_t info, int *position);
__SP_FN(CreateCsric02Info)(csric02Info_t *info);
__SP_FN(DestroyCsric02Info)(csric02Info_t info);
__SP_FN(Xcsric02_zeroPivot)(__SP_HANDLE, csric02Info_t info, int *position);

#define __SP_OPERANDS(Value, Info) \
  __SP_HANDLE, int m, int nnz, __SP_T(MatDescr) descr, Value *values, const int *offsets, const int *indices, Info info
#define __SP_FACTORISATION(name, Value, Info)                                                           \
  __SP_FN(name##_bufferSize)(__SP_OPERANDS(Value, Info), int *bytes);                                   \
  __SP_FN(name##_bufferSizeExt)(__SP_OPERANDS(Value, Info), size_t *bytes);                             \
  __SP_FN(name##_analysis)(__SP_OPERANDS(const Value, Info), __SP_T(SolvePolicy) policy, void *buffer); \
  __SP_FN(name)(__SP_OPERANDS(Value, Info), __SP_T(SolvePolicy) policy, void *buffer);
#define __SP_TYPED(P, Value)                                                                                        \
  __SP_FACTORISATION(P##csrilu02, Value, csrilu02Info_t)                                                            \
  __SP_FACTORISATION(P##csric02, Value, csric02Info_t)                                                              \
  __SP_FN(P##csrilu02_numericBoost)(__SP_HANDLE, csrilu02Info_t info, int enable, double *tolerance, Value *boost); \
  __SP_FN(P##nnz)(__SP_HANDLE, __SP_T(Direction) direction, int m, int n, __SP_T(MatDescr) descr, const Value *a,   \
                  int lda, int *counts, int *total);
__SP_EACH_TYPE(__SP_TYPED)
#undef __SP_OPERANDS
#undef __SP_FACTORISATION
#undef __SP_TYPED
