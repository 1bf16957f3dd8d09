// The types and functions of one 16-bit format. hip_fp16.h and hip_bf16.h each include this once, having defined:
//
//   __HIPSPV_ONE, __HIPSPV_TWO          the scalar type and the pair
//   __HIPSPV_ONE_RAW, __HIPSPV_TWO_RAW  their plain structs
//   __HIPSPV_NATIVE_TWO                 the compiler's own pair, where programs may use it
//   __HIPSPV_FORMAT                     the format, from rounding.h
//   __HIPSPV_NAMED(prefix, suffix)      a name around the format's word
//   __HIPSPV_CONVERSIONS, __HIPSPV_OPERATORS, __HIPSPV_PAIR_OPERATORS   0 or 1

// Programs define the functions that their vendor's header lacks. As templates, ours give way to theirs.
#define __HIPSPV_YIELDING \
  template <int = 0>      \
  __HIPSPV_PORTABLE
#define __HIPSPV_YIELDING_ON_DEVICE \
  template <int = 0>                \
  __attribute__((device)) inline

#include "float16_types.inc"
#include "float16_conversions.inc"
#include "float16_arithmetic.inc"
#ifdef __HIP__
#include "float16_device.inc"
#endif

#undef __HIPSPV_YIELDING_ON_DEVICE
#undef __HIPSPV_YIELDING
#undef __HIPSPV_PAIR_OPERATORS
#undef __HIPSPV_OPERATORS
#undef __HIPSPV_CONVERSIONS
#undef __HIPSPV_NAMED
#undef __HIPSPV_FORMAT
#undef __HIPSPV_NATIVE_TWO
#undef __HIPSPV_TWO_RAW
#undef __HIPSPV_ONE_RAW
#undef __HIPSPV_TWO
#undef __HIPSPV_ONE
