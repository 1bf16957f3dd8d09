// Device memory for the tests of RCCL.
#pragma once

#include <vector>

#include "check.h"

// Its copies wait only for its own stream, as a wait for the device could be one for another rank.
template <class T>
struct Array {
  T *data;
  size_t count;
  hipStream_t stream;

  Array(const std::vector<T> &values, hipStream_t stream) : count(values.size()), stream(stream) {
    CHECK(hipMallocAsync((void **)&data, (count ? count : 1) * sizeof(T), stream));
    set(values);
  }
  Array(const Array &) = delete;
  ~Array() { CHECK(hipFreeAsync(data, stream)); }

  void set(const std::vector<T> &values) {
    CHECK(hipMemcpyAsync(data, values.data(), count * sizeof(T), hipMemcpyDefault, stream));
  }

  std::vector<T> get() const {
    std::vector<T> values(count);
    CHECK(hipMemcpyAsync(values.data(), data, count * sizeof(T), hipMemcpyDefault, stream));
    CHECK(hipStreamSynchronize(stream));
    return values;
  }
};

template <class Formula>
auto tabulate(size_t count, Formula formula) {
  std::vector<decltype(formula(count))> values(count);
  for (size_t i = 0; i < count; i++) values[i] = formula(i);
  return values;
}

#define CHECK_ARRAY(array, ...)                                                        \
  do {                                                                                 \
    auto values = (array).get();                                                       \
    for (size_t i = 0; i < values.size(); i++) CHECK_EQ_AT(i, values[i], __VA_ARGS__); \
  } while (0)
