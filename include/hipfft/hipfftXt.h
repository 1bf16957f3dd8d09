// hipFFT's extended API.
#pragma once
#define HIPFFTXT_H_

#include "hiplibxt.h"
#include "hipfft.h"

#ifdef __cplusplus
extern "C" {
#endif

// Plans by data type: floats or doubles.
hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long *n, long long *inembed, long long istride,
                                  long long idist, hipDataType inputType, long long *onembed, long long ostride,
                                  long long odist, hipDataType outputType, long long batch, size_t *workSize,
                                  hipDataType executionType);
hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long *n, long long *inembed, long long istride,
                                 long long idist, hipDataType inputType, long long *onembed, long long ostride,
                                 long long odist, hipDataType outputType, long long batch, size_t *workSize,
                                 hipDataType executionType);
hipfftResult hipfftXtExec(hipfftHandle plan, void *input, void *output, int direction);

// The rest is not supported: callbacks, and one transform across several devices.

typedef enum hipfftXtCallbackType_t {
  HIPFFT_CB_LD_COMPLEX = 0,
  HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
  HIPFFT_CB_LD_REAL = 2,
  HIPFFT_CB_LD_REAL_DOUBLE = 3,
  HIPFFT_CB_ST_COMPLEX = 4,
  HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
  HIPFFT_CB_ST_REAL = 6,
  HIPFFT_CB_ST_REAL_DOUBLE = 7,
  HIPFFT_CB_UNDEFINED = 8,
} hipfftXtCallbackType;

typedef hipfftComplex (*hipfftCallbackLoadC)(void *data, size_t offset, void *info, void *shared);
typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void *data, size_t offset, void *info, void *shared);
typedef hipfftReal (*hipfftCallbackLoadR)(void *data, size_t offset, void *info, void *shared);
typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void *data, size_t offset, void *info, void *shared);
typedef void (*hipfftCallbackStoreC)(void *data, size_t offset, hipfftComplex element, void *info, void *shared);
typedef void (*hipfftCallbackStoreZ)(void *data, size_t offset, hipfftDoubleComplex element, void *info, void *shared);
typedef void (*hipfftCallbackStoreR)(void *data, size_t offset, hipfftReal element, void *info, void *shared);
typedef void (*hipfftCallbackStoreD)(void *data, size_t offset, hipfftDoubleReal element, void *info, void *shared);

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void **callbacks, hipfftXtCallbackType type, void **info);
hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType type);
hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType type, size_t sharedSize);

typedef enum hipfftXtSubFormat_t {
  HIPFFT_XT_FORMAT_INPUT = 0,
  HIPFFT_XT_FORMAT_OUTPUT = 1,
  HIPFFT_XT_FORMAT_INPLACE = 2,
  HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
  HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
  HIPFFT_FORMAT_UNDEFINED = 5,
} hipfftXtSubFormat;

hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int *gpus);
hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc **descriptor, hipfftXtSubFormat format);
hipfftResult hipfftXtMemcpy(hipfftHandle plan, void *to, void *from, hipfftXtCopyType type);
hipfftResult hipfftXtFree(hipLibXtDesc *descriptor);
hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output, int direction);
hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output, int direction);
hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output);
hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output);
hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output, int direction);
hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output);
hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc *input, hipLibXtDesc *output);

#ifdef __cplusplus
}
#endif
