// The kinds of kernel that run a language model.
#include "../benchmark.h"

constexpr int kHead = 64;

template <class T>
__device__ T sum_of_warp(T value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(~0u, value, offset);
  return value;
}

__device__ int dot_of_bytes(int x, int y) {
  int sum = 0;
  for (int shift = 0; shift < 32; shift += 8) sum += int8_t(x >> shift) * int8_t(y >> shift);
  return sum;
}

// A warp for each row. Weights are bytes, with a scale for each 32.
__global__ void quantised_product(float *out, const int *weights, const float *scales, const int *vector, int words) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int i = threadIdx.x; i < words; i += 32)
    sum += scales[(row * words + i) / 8] * dot_of_bytes(weights[row * words + i], vector[i]);
  sum = sum_of_warp(sum);
  if (threadIdx.x == 0) out[row] = sum;
}

static std::vector<int> random_bytes(int words) {
  std::vector<int> packed(words);
  memcpy(packed.data(), random_array<uint8_t>(4 * words, 256).data(), 4 * words);
  return packed;
}

BENCHMARK(quantised_product) {
  int rows = bench.size(1024, 32768), words = 1024;
  auto weights = random_bytes(rows * words), vector = random_bytes(words);
  auto scales = random_array<float>(rows * words / 8, 1e-3);
  auto expected = [&](size_t row) {
    auto w = reinterpret_cast<const int8_t *>(&weights[row * words]), v = reinterpret_cast<const int8_t *>(&vector[0]);
    double sum = 0;
    for (int i = 0; i < 4 * words; i++) sum += scales[(row * 4 * words + i) / 32] * w[i] * v[i];
    return sum;
  };
  bench.race(quantised_product, rows / 4, {32, 4}, {std::vector<float>(rows), weights, scales, vector, words}, expected,
             1e-3);
}

// Two weights of four bits in each byte, with a scale for each 32.
__global__ void dequantise(float *out, const uint8_t *nibbles, const float *scales) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, group = i / 16, place = group * 32 + i % 16;
  out[place] = ((nibbles[i] & 15) - 8) * scales[group];
  out[place + 16] = ((nibbles[i] >> 4) - 8) * scales[group];
}

BENCHMARK(dequantise) {
  int n = bench.size(1 << 20, 1 << 26);
  auto nibbles = random_array<uint8_t>(n / 2, 256);
  auto scales = random_array<float>(n / 32);
  bench.race(dequantise, n / 512, 256, {std::vector<float>(n), nibbles, scales},
             [&](size_t i) { return ((nibbles[i / 32 * 16 + i % 16] >> (i & 16) / 4 & 15) - 8) * scales[i / 32]; });
}

__global__ void rms_norm(float *out, const float *in, const float *gains, int width) {
  __shared__ float partial[8];
  in += blockIdx.x * width, out += blockIdx.x * width;
  float sum = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) sum += in[i] * in[i];
  sum = sum_of_warp(sum);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  __syncthreads();
  sum = sum_of_warp(threadIdx.x % 32 < 8 ? partial[threadIdx.x % 32] : 0);
  float scale = rsqrtf(sum / width + 1e-5f);
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[i] = in[i] * scale * gains[i];
}

BENCHMARK(rms_norm) {
  int rows = bench.size(256, 16384), width = 4096;
  auto in = random_array<float>(rows * width), gains = random_array<float>(width);
  auto expected = [&](size_t i) {
    double sum = 0;
    for (size_t k = i - i % width, end = k + width; k < end; k++) sum += in[k] * in[k];
    return in[i] * gains[i % width] / std::sqrt(sum / width + 1e-5);
  };
  bench.race(rms_norm, rows, 256, {std::vector<float>(rows * width), in, gains, width}, expected, 1e-4);
}

__global__ void rotary_embedding(float *out, const float *in, int heads) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, pair = i % (kHead / 2), position = i / (kHead / 2) / heads;
  float angle = position * powf(0.75f, pair), sine = sinf(angle), cosine = cosf(angle);
  out[2 * i] = in[2 * i] * cosine - in[2 * i + 1] * sine;
  out[2 * i + 1] = in[2 * i] * sine + in[2 * i + 1] * cosine;
}

BENCHMARK(rotary_embedding) {
  int heads = bench.size(16, 2048), n = 256 * heads * kHead;
  auto in = random_array<float>(n);
  auto expected = [&](size_t i) {
    double angle = i / kHead / heads * std::pow(0.75, i % kHead / 2);
    return in[i] * std::cos(angle) + in[i ^ 1] * std::sin(i % 2 ? angle : -angle);
  };
  bench.race(rotary_embedding, n / 512, 256, {std::vector<float>(n), in, heads}, expected, 1e-3);
}

__global__ void gated_activation(float *out, const float *in, int width, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float *pair = in + i / width * 2 * width + i % width;
  out[i] = pair[0] / (1 + expf(-pair[0])) * pair[width];
}

BENCHMARK(gated_activation) {
  int width = 2816, n = bench.size(200, 16000) * width;
  auto in = random_array<float>(2 * n, 4);
  auto expected = [&](size_t i) {
    size_t gate = i / width * 2 * width + i % width;
    return in[gate] / (1 + std::exp(-in[gate])) * in[gate + width];
  };
  bench.race(gated_activation, blocks(n, 256), 256, {std::vector<float>(n), in, width, n}, expected, 1e-5);
}

// One query for each head, whose warp takes the keys in turn and keeps a running softmax.
__global__ void attention(float *out, const float *queries, const float *keys, const float *values, int length) {
  int head = blockIdx.x * blockDim.y + threadIdx.y, own = head * kHead + threadIdx.x;
  float most = -INFINITY, total = 0, low = 0, high = 0;
  for (int k = 0; k < length; k++) {
    int at = (head * length + k) * kHead + threadIdx.x;
    float score = sum_of_warp(queries[own] * keys[at] + queries[own + 32] * keys[at + 32]);
    float next = fmaxf(most, score), fade = expf(most - next), weight = expf(score - next);
    low = low * fade + weight * values[at];
    high = high * fade + weight * values[at + 32];
    total = total * fade + weight;
    most = next;
  }
  out[own] = low / total;
  out[own + 32] = high / total;
}

BENCHMARK(attention) {
  int heads = bench.size(32, 4096), length = 256;
  auto queries = random_array<float>(heads * kHead);
  auto keys = random_array<float>(heads * length * kHead), values = random_array<float>(heads * length * kHead);
  auto expected = [&](size_t i) {
    double sum = 0, total = 0;
    for (size_t k = i / kHead * length, end = k + length; k < end; k++) {
      double score = 0;
      for (int c = 0; c < kHead; c++) score += queries[i - i % kHead + c] * keys[k * kHead + c];
      sum += std::exp(score) * values[k * kHead + i % kHead], total += std::exp(score);
    }
    return sum / total;
  };
  bench.race(attention, heads / 4, {32, 4}, {std::vector<float>(heads * kHead), queries, keys, values, length},
             expected, 1e-4);
}
