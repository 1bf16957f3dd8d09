// CUB's sort, scan and reduction of 32-bit keys: 2^25 of them on a large GPU.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>
#include <vector>

#include "timing.h"

using Keys = std::vector<unsigned>;

template <class Algorithm>
void race(const char *name, const unsigned *out, const Keys &want, Algorithm algorithm) {
  void *scratch = nullptr;
  size_t bytes = 0;
  check(algorithm(scratch, bytes));
  check(cudaMalloc(&scratch, bytes));
  report(
      name, [&] { check(algorithm(scratch, bytes)); },
      [&] {
        Keys got(want.size());
        check(cudaMemcpy(got.data(), out, got.size() * sizeof *out, cudaMemcpyDeviceToHost));
        require(got == want, name);
      });
  check(cudaFree(scratch));
}

int main() {
  const int count = is_large_gpu() ? 1 << 25 : 1 << 18;
  Keys keys(count), want(count);
  unsigned state = 1, *in, *out;
  for (unsigned &key : keys) key = state = state * 1664525 + 1013904223;
  check(cudaMalloc(&in, count * sizeof *in));
  check(cudaMalloc(&out, count * sizeof *out));
  check(cudaMemcpy(in, keys.data(), count * sizeof *in, cudaMemcpyHostToDevice));

  std::partial_sum(keys.begin(), keys.end(), want.begin());
  race("cub_scan", out, want,
       [&](void *scratch, size_t &bytes) { return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, count); });
  race("cub_reduce", out, {want.back()},
       [&](void *scratch, size_t &bytes) { return cub::DeviceReduce::Sum(scratch, bytes, in, out, count); });
  std::sort(keys.begin(), keys.end());
  race("cub_sort", out, keys,
       [&](void *scratch, size_t &bytes) { return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, count); });
}
