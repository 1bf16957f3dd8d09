// Handles, and the descriptors of vectors and matrices. For declare.h.

__SP_FN(Create)(__SP_T(Handle) * handle);
__SP_FN(Destroy)(__SP_HANDLE);
__SP_FN(GetVersion)(__SP_HANDLE, int *version);
__SP_FN(SetStream)(__SP_HANDLE, __SP_STREAM stream);
__SP_FN(GetStream)(__SP_HANDLE, __SP_STREAM *stream);
__SP_FN(SetPointerMode)(__SP_HANDLE, __SP_T(PointerMode) mode);
__SP_FN(GetPointerMode)(__SP_HANDLE, __SP_T(PointerMode) * mode);
const char *__SP_NAME(GetErrorName)(__SP_T(Status) status);
const char *__SP_NAME(GetErrorString)(__SP_T(Status) status);

__SP_FN(CreateMatDescr)(__SP_T(MatDescr) * descr);
__SP_FN(DestroyMatDescr)(__SP_T(MatDescr) descr);
__SP_FN(SetMatType)(__SP_T(MatDescr) descr, __SP_T(MatrixType) type);
__SP_FN(SetMatFillMode)(__SP_T(MatDescr) descr, __SP_T(FillMode) mode);
__SP_FN(SetMatDiagType)(__SP_T(MatDescr) descr, __SP_T(DiagType) type);
__SP_FN(SetMatIndexBase)(__SP_T(MatDescr) descr, __SP_T(IndexBase) base);
__SP_T(MatrixType) __SP_NAME(GetMatType)(__SP_T(MatDescr) descr);
__SP_T(FillMode) __SP_NAME(GetMatFillMode)(__SP_T(MatDescr) descr);
__SP_T(DiagType) __SP_NAME(GetMatDiagType)(__SP_T(MatDescr) descr);
__SP_T(IndexBase) __SP_NAME(GetMatIndexBase)(__SP_T(MatDescr) descr);

// Each of these has a twin for constant data, such as CreateConstCsr and ConstCsrGet.
#define __SP_DESCRIPTORS(Const, Data)                                                                                 \
  __SP_FN(Create##Const##SpVec)(__SP_T(Const##SpVecDescr) * vector, int64_t size, int64_t nnz, Data *indices,         \
                                Data *values, __SP_T(IndexType) index_type, __SP_T(IndexBase) base,                   \
                                __SP_DATA_TYPE type);                                                                 \
  __SP_FN(Const##SpVecGet)(__SP_T(Const##SpVecDescr) vector, int64_t *size, int64_t *nnz, Data **indices,             \
                           Data **values, __SP_T(IndexType) * index_type, __SP_T(IndexBase) * base,                   \
                           __SP_DATA_TYPE * type);                                                                    \
  __SP_FN(Const##SpVecGetValues)(__SP_T(Const##SpVecDescr) vector, Data * *values);                                   \
  __SP_FN(Create##Const##DnVec)(__SP_T(Const##DnVecDescr) * vector, int64_t size, Data *values, __SP_DATA_TYPE type); \
  __SP_FN(Const##DnVecGet)(__SP_T(Const##DnVecDescr) vector, int64_t *size, Data **values, __SP_DATA_TYPE *type);     \
  __SP_FN(Const##DnVecGetValues)(__SP_T(Const##DnVecDescr) vector, Data * *values);                                   \
  __SP_FN(Create##Const##DnMat)(__SP_T(Const##DnMatDescr) * matrix, int64_t rows, int64_t columns, int64_t ld,        \
                                Data *values, __SP_DATA_TYPE type, __SP_T(Order) order);                              \
  __SP_FN(Const##DnMatGet)(__SP_T(Const##DnMatDescr) matrix, int64_t *rows, int64_t *columns, int64_t *ld,            \
                           Data **values, __SP_DATA_TYPE *type, __SP_T(Order) * order);                               \
  __SP_FN(Const##DnMatGetValues)(__SP_T(Const##DnMatDescr) matrix, Data * *values);                                   \
  __SP_FN(Create##Const##Coo)(__SP_T(Const##SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t nnz,         \
                              Data *row_indices, Data *column_indices, Data *values, __SP_T(IndexType) index_type,    \
                              __SP_T(IndexBase) base, __SP_DATA_TYPE type);                                           \
  __SP_FN(Const##CooGet)(__SP_T(Const##SpMatDescr) matrix, int64_t *rows, int64_t *columns, int64_t *nnz,             \
                         Data **row_indices, Data **column_indices, Data **values, __SP_T(IndexType) * index_type,    \
                         __SP_T(IndexBase) * base, __SP_DATA_TYPE * type);                                            \
  __SP_FN(Const##SpMatGetValues)(__SP_T(Const##SpMatDescr) matrix, Data * *values);
#define __SP_COMPRESSED(Format, Const, Data)                                                                     \
  __SP_FN(Create##Const##Format)(__SP_T(Const##SpMatDescr) * matrix, int64_t rows, int64_t columns, int64_t nnz, \
                                 Data *offsets, Data *indices, Data *values, __SP_T(IndexType) offset_type,      \
                                 __SP_T(IndexType) index_type, __SP_T(IndexBase) base, __SP_DATA_TYPE type);     \
  __SP_FN(Const##Format##Get)(__SP_T(Const##SpMatDescr) matrix, int64_t *rows, int64_t *columns, int64_t *nnz,   \
                              Data **offsets, Data **indices, Data **values, __SP_T(IndexType) * offset_type,    \
                              __SP_T(IndexType) * index_type, __SP_T(IndexBase) * base, __SP_DATA_TYPE * type);
__SP_DESCRIPTORS(, void)
__SP_DESCRIPTORS(Const, const void)
__SP_COMPRESSED(Csr, , void)
__SP_COMPRESSED(Csr, Const, const void)
__SP_COMPRESSED(Csc, , void)
__SP_COMPRESSED(Csc, Const, const void)
#undef __SP_DESCRIPTORS
#undef __SP_COMPRESSED

__SP_FN(DestroySpVec)(__SP_T(ConstSpVecDescr) vector);
__SP_FN(SpVecGetIndexBase)(__SP_T(ConstSpVecDescr) vector, __SP_T(IndexBase) * base);
__SP_FN(SpVecSetValues)(__SP_T(SpVecDescr) vector, void *values);

__SP_FN(DestroyDnVec)(__SP_T(ConstDnVecDescr) vector);
__SP_FN(DnVecSetValues)(__SP_T(DnVecDescr) vector, void *values);

__SP_FN(DestroyDnMat)(__SP_T(ConstDnMatDescr) matrix);
__SP_FN(DnMatSetValues)(__SP_T(DnMatDescr) matrix, void *values);
__SP_FN(DnMatSetStridedBatch)(__SP_T(DnMatDescr) matrix, int count, int64_t stride);
__SP_FN(DnMatGetStridedBatch)(__SP_T(ConstDnMatDescr) matrix, int *count, int64_t *stride);

__SP_FN(DestroySpMat)(__SP_T(ConstSpMatDescr) matrix);
__SP_FN(SpMatGetSize)(__SP_T(ConstSpMatDescr) matrix, int64_t *rows, int64_t *columns, int64_t *nnz);
__SP_FN(SpMatGetFormat)(__SP_T(ConstSpMatDescr) matrix, __SP_T(Format) * format);
__SP_FN(SpMatGetIndexBase)(__SP_T(ConstSpMatDescr) matrix, __SP_T(IndexBase) * base);
__SP_FN(SpMatGetStridedBatch)(__SP_T(ConstSpMatDescr) matrix, int *count);
__SP_FN(SpMatGetAttribute)(__SP_T(ConstSpMatDescr) matrix, __SP_T(SpMatAttribute) attribute, void *data, size_t bytes);
__SP_FN(SpMatSetAttribute)(__SP_T(SpMatDescr) matrix, __SP_T(SpMatAttribute) attribute, const void *data, size_t bytes);
__SP_FN(SpMatSetValues)(__SP_T(SpMatDescr) matrix, void *values);
__SP_FN(CsrSetPointers)(__SP_T(SpMatDescr) matrix, void *offsets, void *indices, void *values);
__SP_FN(CscSetPointers)(__SP_T(SpMatDescr) matrix, void *offsets, void *indices, void *values);
__SP_FN(CooSetPointers)(__SP_T(SpMatDescr) matrix, void *row_indices, void *column_indices, void *values);
__SP_FN(CsrSetStridedBatch)(__SP_T(SpMatDescr) matrix, int count, int64_t offset_stride, int64_t entry_stride);
__SP_FN(CooSetStridedBatch)(__SP_T(SpMatDescr) matrix, int count, int64_t stride);

#if __SP_IS_CUDA
__SP_FN(GetProperty)(libraryPropertyType property, int *value);
#else
__SP_FN(GetGitRevision)(__SP_HANDLE, char *revision);
__SP_FN(CopyMatDescr)(__SP_T(MatDescr) to, __SP_T(MatDescr) from);
#endif
