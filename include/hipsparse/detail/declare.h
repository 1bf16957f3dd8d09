// Declares the API under one vendor's names, as __SP_IS_CUDA says. It is included once for each.

#if __SP_IS_CUDA
#define __SP_NAME(name) cusparse##name
#define __SP_T(name) cusparse##name##_t
#define __SP_K(name) CUSPARSE_##name
#define __SP_FN(name) cusparseStatus_t cusparse##name
#define __SP_DATA_TYPE cudaDataType
#define __SP_STREAM cudaStream_t
#else
#define __SP_NAME(name) hipsparse##name
#define __SP_T(name) hipsparse##name##_t
#define __SP_K(name) HIPSPARSE_##name
#define __SP_FN(name) hipsparseStatus_t hipsparse##name
#define __SP_DATA_TYPE hipDataType
#define __SP_STREAM hipStream_t
#endif

#define __SP_HANDLE __SP_T(Handle) handle
#define __SP_EACH_TYPE(declare) \
  declare(S, float) declare(D, double) declare(C, hipFloatComplex) declare(Z, hipDoubleComplex)

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "descriptors.h"
#include "generic.h"
#include "classic.h"
#include "unsupported.h"

#ifdef __cplusplus
}
#endif

#undef __SP_IS_CUDA
#undef __SP_NAME
#undef __SP_T
#undef __SP_K
#undef __SP_FN
#undef __SP_DATA_TYPE
#undef __SP_STREAM
#undef __SP_HANDLE
#undef __SP_EACH_TYPE
