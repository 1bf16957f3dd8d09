// hipRAND's host API: generators that fill arrays. Link with -lhiprand.
#pragma once
#define HIPRAND_H_

#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

#include "hiprand_version.h"

#define HIPRANDAPI
#define HIPRAND_DEFAULT_MAX_BLOCK_SIZE 256
#define HIPRAND_DEFAULT_MIN_WARPS_PER_EU 1

// The tags take part in C++ name mangling, so they are AMD's.
typedef struct rocrand_generator_base_type hiprandGenerator_st, *hiprandGenerator_t;
typedef struct rocrand_discrete_distribution_st hiprandDiscreteDistribution_st, *hiprandDiscreteDistribution_t;

typedef enum hiprandStatus {
  HIPRAND_STATUS_SUCCESS = 0,
  HIPRAND_STATUS_VERSION_MISMATCH = 100,
  HIPRAND_STATUS_NOT_INITIALIZED = 101,
  HIPRAND_STATUS_ALLOCATION_FAILED = 102,
  HIPRAND_STATUS_TYPE_ERROR = 103,
  HIPRAND_STATUS_OUT_OF_RANGE = 104,
  HIPRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
  HIPRAND_STATUS_LAUNCH_FAILURE = 201,
  HIPRAND_STATUS_PREEXISTING_FAILURE = 202,
  HIPRAND_STATUS_INITIALIZATION_FAILED = 203,
  HIPRAND_STATUS_ARCH_MISMATCH = 204,
  HIPRAND_STATUS_INTERNAL_ERROR = 999,
  HIPRAND_STATUS_NOT_IMPLEMENTED = 1000,
} hiprandStatus_t;

// TEST, MTGP32 and MT19937 are not supported.
typedef enum hiprandRngType {
  HIPRAND_RNG_TEST = 0,
  HIPRAND_RNG_PSEUDO_DEFAULT = 400,
  HIPRAND_RNG_PSEUDO_XORWOW = 401,
  HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
  HIPRAND_RNG_PSEUDO_MTGP32 = 403,
  HIPRAND_RNG_PSEUDO_MT19937 = 404,
  HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 405,
  HIPRAND_RNG_QUASI_DEFAULT = 500,
  HIPRAND_RNG_QUASI_SOBOL32 = 501,
  HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
  HIPRAND_RNG_QUASI_SOBOL64 = 503,
  HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504,
} hiprandRngType_t;

typedef enum hiprandOrdering {
  HIPRAND_ORDERING_PSEUDO_BEST = 100,
  HIPRAND_ORDERING_PSEUDO_DEFAULT = 101,
  HIPRAND_ORDERING_PSEUDO_SEEDED = 102,
  HIPRAND_ORDERING_PSEUDO_LEGACY = 103,
  HIPRAND_ORDERING_PSEUDO_DYNAMIC = 104,
  HIPRAND_ORDERING_QUASI_DEFAULT = 201,
} hiprandOrdering_t;

typedef enum hiprandDirectionVectorSet {
  HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
} hiprandDirectionVectorSet_t;

#define __HIPSPV_NAMED(name) hiprand##name
#define __HIPSPV_STREAM hipStream_t
#include "detail/host_api.inc"

__HIPSPV_API hiprandStatus_t hiprandGetScrambleConstants32(const unsigned **constants);
__HIPSPV_API hiprandStatus_t hiprandGetScrambleConstants64(const unsigned long long **constants);

// The top bits of what hiprandGenerate would give.
__HIPSPV_API hiprandStatus_t hiprandGenerateChar(hiprandGenerator_t generator, unsigned char *output, size_t count);
__HIPSPV_API hiprandStatus_t hiprandGenerateShort(hiprandGenerator_t generator, unsigned short *output, size_t count);

// The floats that their twins would give, rounded.
#ifdef __cplusplus
#define __HIPSPV_HALF __half
#else
#define __HIPSPV_HALF __half_raw
#endif
__HIPSPV_API hiprandStatus_t hiprandGenerateUniformHalf(hiprandGenerator_t generator, __HIPSPV_HALF *output,
                                                        size_t count);
__HIPSPV_API hiprandStatus_t hiprandGenerateNormalHalf(hiprandGenerator_t generator, __HIPSPV_HALF *output,
                                                       size_t count, __HIPSPV_HALF mean, __HIPSPV_HALF stddev);
__HIPSPV_API hiprandStatus_t hiprandGenerateLogNormalHalf(hiprandGenerator_t generator, __HIPSPV_HALF *output,
                                                          size_t count, __HIPSPV_HALF mean, __HIPSPV_HALF stddev);
#undef __HIPSPV_HALF
