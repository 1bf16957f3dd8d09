// Kernels whose threads work together: through shared memory, shuffles and atomics.
#include <numeric>

#include "../benchmark.h"

constexpr int kBlock = 256;
constexpr unsigned kAllLanes = 0xffffffff;

__global__ void tree_reduction(int *sums, const int *in) {
  __shared__ int partial[kBlock];
  unsigned thread = threadIdx.x;
  partial[thread] = in[blockIdx.x * blockDim.x + thread];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1) {
    if (thread < half) partial[thread] += partial[thread + half];
    __syncthreads();
  }
  if (thread == 0) sums[blockIdx.x] = partial[0];
}

__device__ int warp_sum(int value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(kAllLanes, value, offset);
  return value;
}

__global__ void shuffle_reduction(int *sums, const int *in) {
  __shared__ int partial[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int sum = warp_sum(in[blockIdx.x * blockDim.x + threadIdx.x]);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warp_sum(lane < blockDim.x / 32 ? partial[lane] : 0);
    if (lane == 0) sums[blockIdx.x] = sum;
  }
}

static void race_reduction(Benchmark &bench, void (*kernel)(int *, const int *)) {
  int n = bench.size(1 << 20, 1 << 26);
  auto in = random_array<int>(n, 1024);
  bench.race(kernel, n / kBlock, kBlock, {std::vector<int>(n / kBlock), in},
             [&](size_t i) { return std::accumulate(&in[i * kBlock], &in[i * kBlock] + kBlock, 0); });
}

BENCHMARK(tree_reduction) { race_reduction(bench, tree_reduction); }
BENCHMARK(shuffle_reduction) { race_reduction(bench, shuffle_reduction); }

__global__ void block_scan(int *out, const int *in) {
  __shared__ int sums[kBlock];
  int thread = threadIdx.x, i = blockIdx.x * blockDim.x + thread;
  sums[thread] = in[i];
  __syncthreads();
  for (int distance = 1; distance < blockDim.x; distance *= 2) {
    int earlier = thread >= distance ? sums[thread - distance] : 0;
    __syncthreads();
    sums[thread] += earlier;
    __syncthreads();
  }
  out[i] = sums[thread];
}

__global__ void warp_scan(int *out, const int *in) {
  int lane = threadIdx.x % 32, i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = in[i];
  for (int distance = 1; distance < 32; distance *= 2) {
    int earlier = __shfl_up_sync(kAllLanes, sum, distance);
    if (lane >= distance) sum += earlier;
  }
  out[i] = sum;
}

static void race_scan(Benchmark &bench, void (*kernel)(int *, const int *), int segment) {
  int n = bench.size(1 << 20, 1 << 26);
  auto in = random_array<int>(n, 1024);
  bench.race(kernel, n / kBlock, kBlock, {std::vector<int>(n), in},
             [&](size_t i) { return std::accumulate(&in[i - i % segment], &in[i] + 1, 0); });
}

BENCHMARK(block_scan) { race_scan(bench, block_scan, kBlock); }
BENCHMARK(warp_scan) { race_scan(bench, warp_scan, 32); }

__global__ void histogram(unsigned *counts, const unsigned char *bytes, int n) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) atomicAdd(&own[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

BENCHMARK(histogram) {
  int n = bench.size(1 << 19, 1 << 27);
  auto bytes = random_array<unsigned char>(n, 256);
  std::vector<unsigned> counts(256);
  for (unsigned char byte : bytes) counts[byte]++;
  bench.race(histogram, bench.size(64, 2048), 256, {std::vector<unsigned>(256), bytes, n},
             [&](size_t i) { return counts[i]; });
}

template <class Combine>
__device__ float block_reduce(float value, Combine combine) {
  __shared__ float partial[kBlock];
  partial[threadIdx.x] = value;
  __syncthreads();
  for (int half = kBlock / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] = combine(partial[threadIdx.x], partial[threadIdx.x + half]);
    __syncthreads();
  }
  return partial[0];
}

__global__ void softmax(float *out, const float *in, int width) {
  in += blockIdx.x * width;
  out += blockIdx.x * width;
  float most = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) most = fmaxf(most, in[i]);
  most = block_reduce(most, [](float x, float y) { return fmaxf(x, y); });
  for (int i = threadIdx.x; i < width; i += blockDim.x) sum += expf(in[i] - most);
  float scale = 1 / block_reduce(sum, [](float x, float y) { return x + y; });
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[i] = expf(in[i] - most) * scale;
}

BENCHMARK(softmax) {
  int rows = bench.size(512, 32768), width = 2000;
  auto in = random_array<float>(rows * width, 8);
  auto element = [&](int i) {
    double sum = 0;
    for (int k = 0; k < width; k++) sum += std::exp(in[i - i % width + k]);
    return std::exp(in[i]) / sum;
  };
  bench.race(softmax, rows, kBlock, {std::vector<float>(in.size()), in, width}, element, 1e-7);
}
