// What the tests of AMD's header libraries share.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "check.h"

template <class T>
T *managed(size_t count) {
  T *memory;
  CHECK(hipMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

inline unsigned *scrambled(size_t count) {
  unsigned *values = managed<unsigned>(count), state = 1;
  std::generate_n(values, count, [&] { return state = state * 1664525 + 1013904223, state ^ state >> 15; });
  return values;
}

// Calls an algorithm to learn how much storage it needs, calls it again with that, and waits.
template <class Algorithm>
void with_storage(Algorithm algorithm) {
  void *storage;
  size_t bytes = 0;
  CHECK(algorithm(nullptr, bytes));
  CHECK(hipMalloc(&storage, bytes));
  CHECK(algorithm(storage, bytes));
  CHECK(hipDeviceSynchronize());
  CHECK(hipFree(storage));
}
