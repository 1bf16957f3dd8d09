// Every engine and distribution, and the functions whose names are the same for both vendors.
#pragma once

#include "mrg32k3a.h"
#include "poisson.h"
#include "xorwow.h"

template <class _Pointer>
__HIPSPV_RANDOM auto skipahead(unsigned long long count, _Pointer state) -> decltype(state->skip(count)) {
  state->skip(count);
}

template <class _Pointer>
__HIPSPV_RANDOM auto skipahead_subsequence(unsigned long long count, _Pointer state)
    -> decltype(state->skip_subsequences(count)) {
  state->skip_subsequences(count);
}

// Only MRG32k3a has sequences that are longer than subsequences.
template <class _Pointer>
__HIPSPV_RANDOM auto skipahead_sequence(unsigned long long count, _Pointer state)
    -> decltype(state->skip_sequences(count)) {
  state->skip_sequences(count);
}
