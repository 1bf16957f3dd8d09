// Kernels that are bound by memory, with the index types that programs use.
#include "../benchmark.h"

__global__ void triad(float *a, const float *b, const float *c, float scale, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + scale * c[i];
}

BENCHMARK(triad) {
  int n = bench.size(1 << 21, 1 << 26);
  auto b = random_array<float>(n), c = random_array<float>(n);
  bench.race(triad, blocks(n, 256), 256, {std::vector<float>(n), b, c, 3.f, n},
             [&](size_t i) { return b[i] + 3 * c[i]; });
}

__global__ void grid_stride(float *squares, const float *x, size_t n) {
  size_t stride = blockDim.x * gridDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) squares[i] = x[i] * x[i];
}

BENCHMARK(grid_stride) {
  size_t n = bench.size(1 << 21, 1 << 26);
  auto x = random_array<float>(n);
  bench.race(grid_stride, bench.size(512, 4096), 256, {std::vector<float>(n), x, n},
             [&](size_t i) { return x[i] * x[i]; });
}

__global__ void vector_add(float *sums, const float4 *x, const float4 *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 a = x[i], b = y[i];
  reinterpret_cast<float4 *>(sums)[i] = make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

BENCHMARK(vector_add) {
  int n = bench.size(1 << 21, 1 << 26);
  auto x = random_array<float>(n), y = random_array<float>(n);
  bench.race(vector_add, blocks(n / 4, 256), 256, {std::vector<float>(n), x, y, n / 4},
             [&](size_t i) { return x[i] + y[i]; });
}

__global__ void half_axpy(__half *z, const __half *x, const __half *y, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) z[i] = __float2half(a * __half2float(x[i]) + __half2float(y[i]));
}

BENCHMARK(half_axpy) {
  int n = bench.size(1 << 21, 1 << 25);
  auto x = random_array<__half>(n), y = random_array<__half>(n);
  bench.race(
      half_axpy, blocks(n, 256), 256, {x, x, y, 2.f, n},
      [&](size_t i) { return 2 * __half2float(x[i]) + __half2float(y[i]); }, 1e-3);
}

struct Layout {
  int channels, plane;
  float mean[4], scale[4];
};

// Planes of channels, each normalised in its own way.
__global__ void struct_argument(float *out, const float *in, Layout layout, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int channel = i / layout.plane % layout.channels;
  out[i] = (in[i] - layout.mean[channel]) * layout.scale[channel];
}

BENCHMARK(struct_argument) {
  int n = bench.size(1 << 20, 1 << 26);
  auto in = random_array<float>(n);
  Layout layout{3, 50176, {.5f, .25f, .75f}, {2, 4, 8}};
  bench.race(struct_argument, blocks(n, 256), 256, {std::vector<float>(n), in, layout, n}, [&](size_t i) {
    size_t channel = i / layout.plane % layout.channels;
    return (in[i] - layout.mean[channel]) * layout.scale[channel];
  });
}
