// The same work as one would write it for a CPU. Each function takes how many elements it writes, and then its kernel's
// arguments.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "../loops.h"

constexpr int kHead = 64;

LOOPS(quantised_product, float *out, const int8_t *weights, const float *scales, const int8_t *vector, int words) {
#pragma omp parallel for
  for (int row = 0; row < count; row++) {
    float sum = 0;
    for (int group = 0; group < words / 8; group++) {
      int product = 0;
      for (int i = 0; i < 32; i++) product += weights[row * words * 4 + group * 32 + i] * vector[group * 32 + i];
      sum += scales[row * (words / 8) + group] * product;
    }
    out[row] = sum;
  }
}

LOOPS(dequantise, float *out, const uint8_t *nibbles, const float *scales) {
#pragma omp parallel for
  for (int group = 0; group < count / 32; group++) {
#pragma omp simd
    for (int i = 0; i < 16; i++) {
      out[group * 32 + i] = ((nibbles[group * 16 + i] & 15) - 8) * scales[group];
      out[group * 32 + i + 16] = ((nibbles[group * 16 + i] >> 4) - 8) * scales[group];
    }
  }
}

LOOPS(rms_norm, float *out, const float *in, const float *gains, int width) {
#pragma omp parallel for
  for (int first = 0; first < count; first += width) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < width; i++) sum += in[first + i] * in[first + i];
    float scale = 1 / std::sqrt(sum / width + 1e-5f);
    for (int i = 0; i < width; i++) out[first + i] = in[first + i] * scale * gains[i];
  }
}

LOOPS(rotary_embedding, float *out, const float *in, int heads) {
#pragma omp parallel for
  for (int i = 0; i < count / 2; i++) {
    float angle = i / (kHead / 2) / heads * std::pow(0.75f, float(i % (kHead / 2)));
    float sine = std::sin(angle), cosine = std::cos(angle);
    out[2 * i] = in[2 * i] * cosine - in[2 * i + 1] * sine;
    out[2 * i + 1] = in[2 * i] * sine + in[2 * i + 1] * cosine;
  }
}

LOOPS(gated_activation, float *out, const float *in, int width, int) {
#pragma omp parallel for
  for (int first = 0; first < count; first += width) {
    const float *gates = in + 2 * first;
    for (int i = 0; i < width; i++) out[first + i] = gates[i] / (1 + std::exp(-gates[i])) * gates[width + i];
  }
}

LOOPS(attention, float *out, const float *queries, const float *keys, const float *values, int length) {
#pragma omp parallel for
  for (int head = 0; head < count / kHead; head++) {
    float most = -INFINITY, total = 0, sums[kHead] = {};
    for (int at = head * length * kHead; at < (head + 1) * length * kHead; at += kHead) {
      float score = 0;
#pragma omp simd reduction(+ : score)
      for (int c = 0; c < kHead; c++) score += queries[head * kHead + c] * keys[at + c];
      float next = std::max(most, score), fade = std::exp(most - next), weight = std::exp(score - next);
      for (int c = 0; c < kHead; c++) sums[c] = sums[c] * fade + weight * values[at + c];
      total = total * fade + weight;
      most = next;
    }
    for (int c = 0; c < kHead; c++) out[head * kHead + c] = sums[c] / total;
  }
}

LOOPS(adamw, float *out, const float *weights, const float *gradients, const float *means, const float *squares,
      float rate, size_t) {
#pragma omp parallel for simd
  for (int i = 0; i < count; i++) {
    float mean = 0.9f * means[i] + 0.1f * gradients[i];
    float square = 0.999f * squares[i] + 0.001f * gradients[i] * gradients[i];
    out[i] = weights[i] - rate * (mean / (std::sqrt(square) + 1e-3f) + 0.1f * weights[i]);
  }
}

LOOPS(bias_gradient, float *out, const float *in, int rows, int width) {
  std::fill_n(out, width, 0);
#pragma omp parallel for reduction(+ : out[ : width])
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < width; column++) out[column] += in[row * width + column];
  }
}

LOOPS(permute_heads, float *out, const float *in, int tokens, int heads, int channels, int) {
#pragma omp parallel for
  for (int matrix = 0; matrix < count / channels / tokens; matrix++) {
    const float *source = in + (matrix / heads * tokens * heads + matrix % heads) * channels;
    for (int token = 0; token < tokens; token++)
      std::copy_n(source + token * heads * channels, channels, out + (matrix * tokens + token) * channels);
  }
}

LOOPS(heat_3d, double *out, const double *in, int side) {
  const int plane = side * side;
#pragma omp parallel for
  for (int z = 1; z < side - 1; z++) {
    for (int y = 1; y < side - 1; y++) {
      for (int i = z * plane + y * side + 1, end = i + side - 2; i < end; i++)
        out[i] =
            0.4 * in[i] + 0.1 * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane]);
    }
  }
}

LOOPS(neighbour_energy, float *out, const float *places, const int *neighbours, int each, int atoms) {
#pragma omp parallel for
  for (int i = 0; i < atoms; i++) {
    float energy = 0;
#pragma omp simd reduction(+ : energy)
    for (int k = 0; k < each; k++) {
      const float *own = places + 3 * i, *other = places + 3 * neighbours[k * atoms + i];
      float x = own[0] - other[0], y = own[1] - other[1], z = own[2] - other[2], squared = x * x + y * y + z * z + 1;
      float sixth = 1 / (squared * squared * squared);
      energy += squared < 9 ? 4 * sixth * (sixth - 1) : 0;
    }
    out[i] = energy;
  }
}

LOOPS(ray_casting, float *out, const float *spheres, const int *skips, int nodes, int side) {
#pragma omp parallel for
  for (int i = 0; i < count; i++) {
    float x = float(i % side) / side, y = float(i / side) / side, depth = 2;
    for (int node = 0; node < nodes;) {
      const float *sphere = spheres + 4 * node;
      float inside = sphere[3] * sphere[3] - (x - sphere[0]) * (x - sphere[0]) - (y - sphere[1]) * (y - sphere[1]);
      if (inside > 0 && skips[node] == node + 1) depth = std::min(depth, sphere[2] - std::sqrt(inside));
      node = inside > 0 ? node + 1 : skips[node];
    }
    out[i] = depth;
  }
}
