// What the CUDA benchmarks share. Each prints "benchmark milliseconds" lines.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

inline void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "bench: %s\n", what);
  exit(1);
}
inline void check(cudaError_t status) { require(status == cudaSuccess, cudaGetErrorString(status)); }

inline bool is_large_gpu() {
  int multiprocessors;
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  return multiprocessors > 64;
}

// Runs `work` once, has `verify` look at its result, and prints its best time.
template <class Work, class Verify>
void report(const char *name, Work work, Verify verify) {
  auto milliseconds = [&](int runs) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < runs; i++) work();
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / runs;
  };
  double best = milliseconds(1);
  verify();
  for (int round = 0; round < 10; round++) best = std::min(best, milliseconds(int(5 / best) + 1));
  printf("%s %.5f\n", name, best);
}
