// The generic API, which takes descriptors. For declare.h.

// y = alpha x + beta y
__SP_FN(Axpby)(__SP_HANDLE, const void *alpha, __SP_T(ConstSpVecDescr) x, const void *beta, __SP_T(DnVecDescr) y);
__SP_FN(Gather)(__SP_HANDLE, __SP_T(ConstDnVecDescr) y, __SP_T(SpVecDescr) x);
__SP_FN(Scatter)(__SP_HANDLE, __SP_T(ConstSpVecDescr) x, __SP_T(DnVecDescr) y);

// result = op(x) y
__SP_FN(SpVV_bufferSize)(__SP_HANDLE, __SP_T(Operation) op, __SP_T(ConstSpVecDescr) x, __SP_T(ConstDnVecDescr) y,
                         const void *result, __SP_DATA_TYPE type, size_t *bytes);
__SP_FN(SpVV)(__SP_HANDLE, __SP_T(Operation) op, __SP_T(ConstSpVecDescr) x, __SP_T(ConstDnVecDescr) y, void *result,
              __SP_DATA_TYPE type, void *buffer);

__SP_FN(SparseToDense_bufferSize)(__SP_HANDLE, __SP_T(ConstSpMatDescr) from, __SP_T(DnMatDescr) to,
                                  __SP_T(SparseToDenseAlg) algorithm, size_t *bytes);
__SP_FN(SparseToDense)(__SP_HANDLE, __SP_T(ConstSpMatDescr) from, __SP_T(DnMatDescr) to,
                       __SP_T(SparseToDenseAlg) algorithm, void *buffer);

#define __SP_OPERANDS \
  __SP_HANDLE, __SP_T(ConstDnMatDescr) from, __SP_T(SpMatDescr) to, __SP_T(DenseToSparseAlg) algorithm
__SP_FN(DenseToSparse_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(DenseToSparse_analysis)(__SP_OPERANDS, void *buffer);
__SP_FN(DenseToSparse_convert)(__SP_OPERANDS, void *buffer);
#undef __SP_OPERANDS

// y = alpha op(a) x + beta y
#define __SP_OPERANDS                                                                                         \
  __SP_HANDLE, __SP_T(Operation) op, const void *alpha, __SP_T(ConstSpMatDescr) a, __SP_T(ConstDnVecDescr) x, \
      const void *beta, __SP_T(DnVecDescr) y, __SP_DATA_TYPE type, __SP_T(SpMVAlg) algorithm
__SP_FN(SpMV_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(SpMV_preprocess)(__SP_OPERANDS, void *buffer);
__SP_FN(SpMV)(__SP_OPERANDS, void *buffer);
#undef __SP_OPERANDS

// c = alpha op(a) op(b) + beta c
#define __SP_OPERANDS                                                                                        \
  __SP_HANDLE, __SP_T(Operation) op_a, __SP_T(Operation) op_b, const void *alpha, __SP_T(ConstSpMatDescr) a, \
      __SP_T(ConstDnMatDescr) b, const void *beta, __SP_T(DnMatDescr) c, __SP_DATA_TYPE type,                \
      __SP_T(SpMMAlg) algorithm
__SP_FN(SpMM_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(SpMM_preprocess)(__SP_OPERANDS, void *buffer);
__SP_FN(SpMM)(__SP_OPERANDS, void *buffer);
#undef __SP_OPERANDS

// c = alpha op(a) op(b) + beta c, at the entries of c
#define __SP_OPERANDS                                                                                        \
  __SP_HANDLE, __SP_T(Operation) op_a, __SP_T(Operation) op_b, const void *alpha, __SP_T(ConstDnMatDescr) a, \
      __SP_T(ConstDnMatDescr) b, const void *beta, __SP_T(SpMatDescr) c, __SP_DATA_TYPE type,                \
      __SP_T(SDDMMAlg) algorithm
__SP_FN(SDDMM_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(SDDMM_preprocess)(__SP_OPERANDS, void *buffer);
__SP_FN(SDDMM)(__SP_OPERANDS, void *buffer);
#undef __SP_OPERANDS

// op(a) y = alpha x
#define __SP_OPERANDS                                                                                         \
  __SP_HANDLE, __SP_T(Operation) op, const void *alpha, __SP_T(ConstSpMatDescr) a, __SP_T(ConstDnVecDescr) x, \
      __SP_T(DnVecDescr) y, __SP_DATA_TYPE type, __SP_T(SpSVAlg) algorithm, __SP_T(SpSVDescr) descr
__SP_FN(SpSV_createDescr)(__SP_T(SpSVDescr) * descr);
__SP_FN(SpSV_destroyDescr)(__SP_T(SpSVDescr) descr);
__SP_FN(SpSV_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(SpSV_analysis)(__SP_OPERANDS, void *buffer);
__SP_FN(SpSV_solve)(__SP_OPERANDS);
#undef __SP_OPERANDS

// op(a) c = alpha op(b)
#define __SP_OPERANDS                                                                                        \
  __SP_HANDLE, __SP_T(Operation) op_a, __SP_T(Operation) op_b, const void *alpha, __SP_T(ConstSpMatDescr) a, \
      __SP_T(ConstDnMatDescr) b, __SP_T(DnMatDescr) c, __SP_DATA_TYPE type, __SP_T(SpSMAlg) algorithm,       \
      __SP_T(SpSMDescr) descr
__SP_FN(SpSM_createDescr)(__SP_T(SpSMDescr) * descr);
__SP_FN(SpSM_destroyDescr)(__SP_T(SpSMDescr) descr);
__SP_FN(SpSM_bufferSize)(__SP_OPERANDS, size_t *bytes);
__SP_FN(SpSM_analysis)(__SP_OPERANDS, void *buffer);
#if __SP_IS_CUDA
__SP_FN(SpSM_solve)(__SP_OPERANDS);
__SP_FN(SpSV_updateMatrix)(__SP_HANDLE, __SP_T(SpSVDescr) descr, void *values, __SP_T(SpSVUpdate) part);
__SP_FN(SpSM_updateMatrix)(__SP_HANDLE, __SP_T(SpSMDescr) descr, void *values, __SP_T(SpSMUpdate) part);
#else
__SP_FN(SpSM_solve)(__SP_OPERANDS, void *buffer);
#endif
#undef __SP_OPERANDS

// c = alpha op(a) op(b) + beta c, all sparse. A call with a null buffer only gives its size.
#define __SP_OPERANDS                                                                                        \
  __SP_HANDLE, __SP_T(Operation) op_a, __SP_T(Operation) op_b, const void *alpha, __SP_T(ConstSpMatDescr) a, \
      __SP_T(ConstSpMatDescr) b, const void *beta, __SP_T(SpMatDescr) c, __SP_DATA_TYPE type,                \
      __SP_T(SpGEMMAlg) algorithm, __SP_T(SpGEMMDescr) descr
#define __SP_PATTERNS                                                                                                \
  __SP_HANDLE, __SP_T(Operation) op_a, __SP_T(Operation) op_b, __SP_T(ConstSpMatDescr) a, __SP_T(ConstSpMatDescr) b, \
      __SP_T(SpMatDescr) c, __SP_T(SpGEMMAlg) algorithm, __SP_T(SpGEMMDescr) descr
__SP_FN(SpGEMM_createDescr)(__SP_T(SpGEMMDescr) * descr);
__SP_FN(SpGEMM_destroyDescr)(__SP_T(SpGEMMDescr) descr);
__SP_FN(SpGEMM_workEstimation)(__SP_OPERANDS, size_t *bytes1, void *buffer1);
__SP_FN(SpGEMM_compute)(__SP_OPERANDS, size_t *bytes2, void *buffer2);
__SP_FN(SpGEMM_copy)(__SP_OPERANDS);
__SP_FN(SpGEMMreuse_workEstimation)(__SP_PATTERNS, size_t *bytes1, void *buffer1);
__SP_FN(SpGEMMreuse_nnz)(__SP_PATTERNS, size_t *bytes2, void *buffer2, size_t *bytes3, void *buffer3, size_t *bytes4,
                         void *buffer4);
__SP_FN(SpGEMMreuse_copy)(__SP_PATTERNS, size_t *bytes5, void *buffer5);
__SP_FN(SpGEMMreuse_compute)(__SP_OPERANDS);
#if __SP_IS_CUDA
__SP_FN(SpGEMM_estimateMemory)(__SP_OPERANDS, float fraction, size_t *bytes3, void *buffer3, size_t *bytes2);
#endif
#undef __SP_OPERANDS
#undef __SP_PATTERNS
