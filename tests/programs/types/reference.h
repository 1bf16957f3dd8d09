// What the small floating-point formats are, from their definitions alone: a table of each format's values, and
// rounding as a search in that table. It shares nothing with the headers under test.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "check.h"

enum Mode { NEAREST, TOWARD_ZERO, UP, DOWN, MODES };

class Format {
 public:
  const unsigned sign;
  // The code after the largest finite one.
  const unsigned overflow;

  Format(int bits, int mantissa_bits, int bias, unsigned overflow) : sign(1u << (bits - 1)), overflow(overflow) {
    for (unsigned code = 0; code <= overflow; code++) {
      const int exponent = code >> mantissa_bits, fraction = code % (1 << mantissa_bits);
      magnitudes.push_back(exponent == 0
                               ? std::ldexp(fraction, 1 - bias - mantissa_bits)
                               : std::ldexp(fraction + (1 << mantissa_bits), exponent - bias - mantissa_bits));
    }
  }

  // For `overflow`, the value that it would have if the format went on.
  double magnitude(unsigned code) const { return magnitudes[code]; }

  double value(unsigned bits) const {
    const unsigned code = bits & (sign - 1);
    return std::copysign(code < overflow ? magnitudes[code] : code == overflow ? INFINITY : NAN, bits & sign ? -1 : 1);
  }

  // The code of a finite number, without its sign.
  unsigned round(long double x, Mode mode) const {
    const long double size = std::fabs(x);
    const unsigned below = std::upper_bound(magnitudes.begin(), magnitudes.end() - 1, size) - magnitudes.begin() - 1;
    const long double middle = (magnitudes[below] + magnitudes[below + 1]) / 2;
    const bool grows = mode == NEAREST ? size > middle || (size == middle && below % 2 == 1)
                                       : size > magnitudes[below] && mode == (std::signbit(x) ? DOWN : UP);
    return below + grows;
  }

  double rounded(long double x, Mode mode) const { return std::copysign(value(round(x, mode)), double(x)); }

 private:
  std::vector<double> magnitudes;
};

inline const Format HALF(16, 10, 15, 0x7c00), BFLOAT16(16, 7, 127, 0x7f80);
// In the order of __hip_fp8_interpretation_t.
inline const Format FP8[] = {{8, 3, 7, 0x7f}, {8, 2, 15, 0x7c}, {8, 3, 8, 0x80}, {8, 2, 16, 0x80}};

inline bool identical(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

template <class To, class From>
__host__ __device__ To bits_as(From from) {
  return __builtin_bit_cast(To, from);
}

template <class T>
T *device_copy(const std::vector<T> &values) {
  T *copy;
  CHECK(hipMalloc(&copy, values.size() * sizeof(T)));
  CHECK(hipMemcpy(copy, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  return copy;
}

template <class In, class Out>
__global__ void construct_each(const In *inputs, Out *outputs, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) outputs[i] = Out(inputs[i]);
}

// Makes an Out of each input, on the host and on the device, and hands both to `check(index, input, output)`.
template <class Out, class In, class Check>
void on_both_sides(const std::vector<In> &inputs, Check check) {
  for (size_t i = 0; i < inputs.size(); i++) check(i, inputs[i], Out(inputs[i]));
  std::vector<Out> outputs(inputs.size());
  In *in = device_copy(inputs);
  Out *out = device_copy(outputs);
  construct_each<<<(inputs.size() + 63) / 64, 64>>>(in, out, inputs.size());
  CHECK(hipMemcpy(outputs.data(), out, outputs.size() * sizeof(Out), hipMemcpyDeviceToHost));
  for (size_t i = 0; i < inputs.size(); i++) check(i, inputs[i], outputs[i]);
  CHECK(hipFree(in));
  CHECK(hipFree(out));
}
