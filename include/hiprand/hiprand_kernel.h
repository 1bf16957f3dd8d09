// hipRAND's device API: a state for each thread. It needs no library.
#pragma once
#define HIPRAND_KERNEL_H_

#include "hiprand.h"
#include "detail/engines.h"

#define HIPRAND_XORWOW_DEFAULT_SEED 0ULL
#define HIPRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define HIPRAND_PHILOX4x32_DEFAULT_SEED 0ULL

#define __HIPSPV_NAMED(name) hiprand##name
#include "detail/device_api.inc"
#undef __HIPSPV_NAMED

// AMD has this as a struct of its own, which programs may declare ahead.
struct hiprandState : hiprandStateXORWOW {};
typedef hiprandState hiprandState_t;

template <class _State>
__HIPSPV_RANDOM unsigned hiprand(_State *state) {
  return __hipspv::__random::top_word(state->next());
}

__HIPSPV_RANDOM unsigned long long hiprand_long_long(__hipspv::__random::Sobol<unsigned long long> *state) {
  return state->next();
}
