// What the kernels share: the four types of value, and access to the structures of arguments.h.
#pragma once

#include <hip/hip_runtime.h>

#include "arguments.h"

#define INLINE __device__ __forceinline__
#define KERNEL extern "C" __global__ __launch_bounds__(BLOCK) void

// The kernels NAME_s, NAME_d, NAME_c and NAME_z.
#define FOR_EACH_TYPE(name, Arguments, function, ...)                                      \
  KERNEL name##_s(Arguments a) { function<float __VA_OPT__(, ) __VA_ARGS__>(a); }          \
  KERNEL name##_d(Arguments a) { function<double __VA_OPT__(, ) __VA_ARGS__>(a); }         \
  KERNEL name##_c(Arguments a) { function<Complex<float> __VA_OPT__(, ) __VA_ARGS__>(a); } \
  KERNEL name##_z(Arguments a) { function<Complex<double> __VA_OPT__(, ) __VA_ARGS__>(a); }

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xffffffff;

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;

  friend INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend INLINE Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  // Scaled, so that the divisor's square stays in range.
  friend INLINE Complex operator/(Complex a, Complex b) {
    Real scale = fmax(fabs(b.re), fabs(b.im)), re = b.re / scale, im = b.im / scale, size = b.re * re + b.im * im;
    return {(a.re * re + a.im * im) / size, (a.im * re - a.re * im) / size};
  }
  friend INLINE bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
};

template <class T>
constexpr bool is_complex = requires(T value) { value.im; };

template <class T>
INLINE T conjugate(T value, bool should = true) {
  if constexpr (is_complex<T>) value.im = should ? -value.im : value.im;
  return value;
}

// Every lane of each aligned group of `lanes` gets the group's sum.
template <class T>
INLINE T sum_lanes(T value, int lanes) {
  for (int step = lanes / 2; step > 0; step /= 2) {
    if constexpr (is_complex<T>) {
      value = value + T{__shfl_xor_sync(kAllLanes, value.re, step), __shfl_xor_sync(kAllLanes, value.im, step)};
    } else {
      value += __shfl_xor_sync(kAllLanes, value, step);
    }
  }
  return value;
}

template <class T>
INLINE T &at(Address array, int64_t i) {
  return static_cast<T *>(array)[i];
}

INLINE bool is_shut(Gate gate) { return gate.flag && at<int32_t>(gate.flag, 0) != gate.wanted; }

template <class T>
INLINE T value_of(Scalar scalar) {
  if (scalar.address) return at<T>(scalar.address, 0);
  uint64_t bits[] = {scalar.low, scalar.high};
  T value;
  __builtin_memcpy(&value, bits, sizeof value);
  return value;
}

// With a beta of zero the target is not read, and may hold NaN.
template <class T>
INLINE void update(T &target, T value, T beta) {
  if (beta != T{}) value = value + beta * target;
  target = value;
}

INLINE int64_t load(Indices array, int64_t i) {
  return (array.is_wide ? at<int64_t>(array.address, i) : at<int32_t>(array.address, i)) - array.base;
}

INLINE void store(Indices array, int64_t i, int64_t value) {
  if (array.is_wide) {
    at<int64_t>(array.address, i) = value + array.base;
  } else {
    at<int32_t>(array.address, i) = int32_t(value + array.base);
  }
}

// The first of the integers from `low` up to `high` for which `is_before` fails, or else `high`.
template <class Predicate>
INLINE int64_t partition_point(int64_t low, int64_t high, Predicate is_before) {
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    bool is_low = is_before(middle);
    low = is_low ? middle + 1 : low;
    high = is_low ? high : middle;
  }
  return low;
}

INLINE int64_t key_of(Keys keys, int64_t entry) {
  if (!keys.indices.address) return entry;
  if (!keys.lines) return load(keys.indices, entry);
  return partition_point(0, keys.lines - 1, [&](int64_t line) { return load(keys.indices, line + 1) <= entry; });
}

INLINE int64_t in_order(Address order, int64_t i) { return order ? at<int32_t>(order, i) : i; }

template <class T>
INLINE T value_of(Rows matrix, int64_t entry) {
  return conjugate(at<T>(matrix.values, in_order(matrix.order, entry)), matrix.is_conjugate);
}

INLINE int64_t position(Dense matrix, int64_t row, int64_t column) {
  return row * matrix.row_stride + column * matrix.column_stride;
}

template <class T>
INLINE T value_of(Dense matrix, int64_t row, int64_t column) {
  return conjugate(at<T>(matrix.values, position(matrix, row, column)), matrix.is_conjugate);
}

template <class Work>
INLINE void for_each(int64_t count, Work work) {
  int64_t stride = int64_t(gridDim.x) * blockDim.x;
  for (int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += stride) work(i);
}

// Calls `work(row, column)`. Neighbouring threads go along a row, or down a column.
template <class Work>
INLINE void for_each(int64_t rows, int64_t columns, bool is_along_rows, Work work) {
  int64_t length = is_along_rows ? columns : rows;
  for_each(rows * columns, [&](int64_t i) {
    int64_t line = i / length, place = i - line * length;
    work(is_along_rows ? line : place, is_along_rows ? place : line);
  });
}
