// cuRAND's device API: a state for each thread. It needs no library.
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"
#include <hiprand/detail/engines.h>

#define __HIPSPV_NAMED(name) curand##name
#include <hiprand/detail/device_api.inc>
#undef __HIPSPV_NAMED

typedef curandStateXORWOW curandState, curandState_t;

// 64 bits from a Sobol state of that size, and else 32.
template <class _State>
__HIPSPV_RANDOM auto curand(_State *state) -> decltype(state->next()) {
  return state->next();
}

// Undocumented, but used by programs that keep no state.
#define CURAND_2POW32_INV 2.3283064e-10f
#define CURAND_2POW32_INV_DOUBLE 2.3283064365386963e-10
__HIPSPV_RANDOM uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
  return __hipspv::__random::philox(counter, key);
}
__HIPSPV_RANDOM float _curand_uniform(unsigned word) { return __hipspv::__random::unit_float(word); }
__HIPSPV_RANDOM float4 _curand_uniform4(uint4 words) { return __hipspv::__random::unit_floats(words); }
__HIPSPV_RANDOM float2 _curand_box_muller(unsigned first, unsigned second) {
  return __hipspv::__random::box_muller(first, second);
}
