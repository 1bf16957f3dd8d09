// What the races against other libraries share. Each prints "benchmark contestant milliseconds" lines.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <string>
#include <vector>

#include "../../cuda/timing.h"

inline void check(cublasStatus_t status) { require(status == CUBLAS_STATUS_SUCCESS, cublasGetStatusString(status)); }

// Of -1, 0 and 1, so that sums are exact in any order.
inline std::vector<float> small_integers(size_t count) {
  std::vector<float> all(count);
  for (size_t i = 0; i < count; i++) all[i] = int(unsigned(i) * 2654435761u >> 16) % 3 - 1;
  return all;
}

inline float *upload(const std::vector<float> &values) {
  float *array;
  check(cudaMalloc(&array, values.size() * sizeof(float)));
  check(cudaMemcpy(array, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return array;
}

inline std::vector<float> download(const float *array, size_t count) {
  std::vector<float> values(count);
  check(cudaMemcpy(values.data(), array, count * sizeof(float), cudaMemcpyDeviceToHost));
  return values;
}

// `agree` is asked after the first run of each.
template <class Ours, class Theirs, class Agree>
void race(const std::string &name, const std::string &rival, Ours ours, Theirs theirs, Agree agree) {
  ours(), theirs();
  check(cudaDeviceSynchronize());
  require(agree(), "the results differ");
  report((name + " hipspv").c_str(), ours, [] {});
  report((name + " " + rival).c_str(), theirs, [] {});
}
