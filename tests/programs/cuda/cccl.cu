// NVIDIA's Thrust, CUB and libcu++, unchanged: a sort, a scan and a reduction over several blocks.
// NOT-ON: checked-mesa, as it then takes llvmpipe over three minutes
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#include <thrust/device_ptr.h>
#include <thrust/reduce.h>

#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cuda/atomic>
#include <numeric>
#include <vector>

#include "expect.h"

constexpr int count = 20011;

__global__ void count_odd(const unsigned *keys, int *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && keys[i] & 1) cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(1);
}

// CUB's algorithms first say how much scratch memory they need.
template <class Algorithm>
void run(Algorithm algorithm) {
  void *scratch = nullptr;
  size_t bytes = 0;
  SUCCEEDS(algorithm(scratch, bytes));
  SUCCEEDS(cudaMalloc(&scratch, bytes));
  SUCCEEDS(algorithm(scratch, bytes));
  SUCCEEDS(cudaDeviceSynchronize());
  SUCCEEDS(cudaFree(scratch));
}

int main() {
  unsigned *in, *out;
  int *odd;
  SUCCEEDS(cudaMallocManaged(&in, count * sizeof *in));
  SUCCEEDS(cudaMallocManaged(&out, count * sizeof *out));
  SUCCEEDS(cudaMallocManaged(&odd, sizeof *odd));
  for (unsigned i = 0; i < count; i++) in[i] = i * i * 2654435761u >> 3;
  std::vector<unsigned> want(count);

  run([&](void *scratch, size_t &bytes) { return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, count); });
  std::partial_sort_copy(in, in + count, want.begin(), want.end());
  EXPECT(std::equal(want.begin(), want.end(), out));

  run([&](void *scratch, size_t &bytes) { return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, count); });
  std::partial_sum(in, in + count, want.begin());
  EXPECT(std::equal(want.begin(), want.end(), out));

  thrust::device_ptr<unsigned> keys(in);
  EXPECT(thrust::reduce(keys, keys + count) == want.back());

  *odd = 0;
  count_odd<<<(count + 255) / 256, 256>>>(in, odd);
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(*odd == std::count_if(in, in + count, [](unsigned key) { return key & 1; }));
  puts("PASS");
}
