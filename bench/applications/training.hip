// The kinds of kernel that train a model.
#include "../benchmark.h"

// It writes the new weights apart from the old, so that each launch does the same.
__global__ void adamw(float *out, const float *weights, const float *gradients, const float *means,
                      const float *squares, float rate, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float mean = 0.9f * means[i] + 0.1f * gradients[i];
  float square = 0.999f * squares[i] + 0.001f * gradients[i] * gradients[i];
  out[i] = weights[i] - rate * (mean / (sqrtf(square) + 1e-3f) + 0.1f * weights[i]);
}

BENCHMARK(adamw) {
  size_t n = bench.size(500000, 50000000);
  float rate = 0.01;
  auto w = random_array<float>(n), g = random_array<float>(n), m = random_array<float>(n), v = random_array<float>(n);
  auto expected = [&](size_t i) {
    double step = (0.9 * m[i] + 0.1 * g[i]) / (std::sqrt(0.999 * v[i] + 0.001 * g[i] * g[i]) + 1e-3);
    return w[i] - rate * (step + 0.1 * w[i]);
  };
  bench.race(adamw, blocks(n, 256), 256, {std::vector<float>(n), w, g, m, v, rate, n}, expected, 1e-5);
}

// The sum of each column. A block takes 32 of them, and its warps share out the rows.
__global__ void bias_gradient(float *out, const float *in, int rows, int width) {
  __shared__ float partial[8][32];
  int column = blockIdx.x * 32 + threadIdx.x;
  float sum = 0;
  for (int row = threadIdx.y; row < rows; row += blockDim.y) sum += in[row * width + column];
  partial[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y != 0) return;
  for (int warp = 1; warp < 8; warp++) sum += partial[warp][threadIdx.x];
  out[column] = sum;
}

BENCHMARK(bias_gradient) {
  int rows = bench.size(1024, 4096), width = bench.size(768, 12288);
  auto in = random_array<float>(rows * width);
  auto expected = [&](size_t column) {
    double sum = 0;
    for (int row = 0; row < rows; row++) sum += in[row * width + column];
    return sum;
  };
  bench.race(bias_gradient, width / 32, {32, 8}, {std::vector<float>(width), in, rows, width}, expected, 1e-4);
}

// From [batch][token][head][channel] to [batch][head][token][channel].
__global__ void permute_heads(float *out, const float *in, int tokens, int heads, int channels, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int channel = i % channels, token = i / channels % tokens, head = i / channels / tokens % heads;
  int batch = i / channels / tokens / heads;
  out[i] = in[((batch * tokens + token) * heads + head) * channels + channel];
}

BENCHMARK(permute_heads) {
  int tokens = 256, heads = 12, channels = 64, n = bench.size(4, 256) * tokens * heads * channels;
  auto in = random_array<float>(n);
  auto expected = [&](size_t i) {
    size_t row = i / channels, batch = row / tokens / heads;
    return in[((batch * tokens + row % tokens) * heads + row / tokens % heads) * channels + i % channels];
  };
  bench.race(permute_heads, blocks(n, 256), 256, {std::vector<float>(n), in, tokens, heads, channels, n}, expected);
}
