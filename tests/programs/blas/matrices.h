// Plain linear algebra on the host, and matrices on the device whose unused elements must stay as they were.
#pragma once

#include <complex>
#include <cstring>
#include <functional>
#include <tuple>
#include <vector>

#include "check.h"

using Number = std::complex<double>;

template <class T>
constexpr bool is_complex = std::is_same_v<T, float2> || std::is_same_v<T, double2>;

template <class T>
Number widen(T x) {
  if constexpr (is_complex<T>)
    return {x.x, x.y};
  else if constexpr (std::is_arithmetic_v<T>)
    return double(x);
  else
    return float(x);
}

template <class T>
T narrow(Number x) {
  if constexpr (is_complex<T>)
    return {decltype(T::x)(x.real()), decltype(T::x)(x.imag())};
  else if constexpr (std::is_arithmetic_v<T>)
    return T(x.real());
  else
    return T(float(x.real()));
}

// Its real part, for a real type.
template <class T>
Number as(double re, double im) {
  return {re, is_complex<T> ? im : 0};
}

struct Dense {
  int rows, columns;
  std::vector<Number> elements;

  template <class Element>
  Dense(int rows, int columns, Element element) : rows(rows), columns(columns) {
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++) elements.push_back(element(i, j));
  }
  Number operator()(int i, int j = 0) const { return elements[i + size_t(j) * rows]; }

  // 0, 1 and 2 are the matrix, its transpose and its adjoint.
  Dense after(int operation) const {
    if (operation == 0) return *this;
    return Dense(columns, rows,
                 [&](int i, int j) { return operation == 2 ? std::conj((*this)(j, i)) : (*this)(j, i); });
  }
  Dense operator+(const Dense &b) const {
    return Dense(rows, columns, [&](int i, int j) { return (*this)(i, j) + b(i, j); });
  }
  Dense operator*(Number factor) const {
    return Dense(rows, columns, [&](int i, int j) { return factor * (*this)(i, j); });
  }
  Dense operator*(const Dense &b) const {
    return Dense(rows, b.columns, [&](int i, int j) {
      Number sum = 0;
      for (int k = 0; k < columns; k++) sum += (*this)(i, k) * b(k, j);
      return sum;
    });
  }
};

// Small integers, whose products are exact.
template <class T>
Dense random(int rows, int columns = 1) {
  static unsigned state = sizeof(T);
  auto next = [] { return int((state = state * 1664525 + 1013904223) >> 16) % 5 - 2; };
  return Dense(rows, columns, [&](int, int) {
    const int re = next();
    return as<T>(re, next());
  });
}

// Where an element is stored, or -1.
using Place = std::function<long(int, int)>;

inline Place by_columns(long ld, long offset = 0) {
  return [=](int i, int j) { return offset + i + j * ld; };
}
inline Place spaced(int n, int increment) {
  return [=](int i, int) { return long(increment < 0 ? i - n + 1 : i) * increment; };
}
inline Place within(int below, int above, Place place) {
  return [=](int i, int j) { return i - j <= below && j - i <= above ? place(i, j) : -1; };
}

template <class T>
class Stored {
  static constexpr int kMargin = 8;
  Place place;
  std::vector<T> initial;
  T *device;

 public:
  // All bits are set in what is not stored: a NaN, which spoils a result that reads it.
  Stored(const Dense &matrix, Place place, bool is_unset = false) : place(place) {
    long size = 0;
    for (int j = 0; j < matrix.columns; j++)
      for (int i = 0; i < matrix.rows; i++) size = std::max(size, place(i, j) + 1);
    initial.resize(size + kMargin);
    memset((void *)initial.data(), 0xff, initial.size() * sizeof(T));
    for (int j = 0; j < matrix.columns && !is_unset; j++)
      for (int i = 0; i < matrix.rows; i++)
        if (place(i, j) >= 0) initial[place(i, j)] = narrow<T>(matrix(i, j));
    CHECK(hipMalloc(&device, initial.size() * sizeof(T)));
    CHECK(hipMemcpy(device, initial.data(), initial.size() * sizeof(T), hipMemcpyHostToDevice));
  }
  explicit Stored(const Dense &matrix) : Stored(matrix, by_columns(matrix.rows)) {}
  Stored(const Stored &) = delete;
  ~Stored() { CHECK(hipFree(device)); }
  operator T *() const { return device; }

  std::vector<T> download() const {
    std::vector<T> all(initial.size());
    CHECK(hipDeviceSynchronize());
    CHECK(hipMemcpy(all.data(), device, all.size() * sizeof(T), hipMemcpyDeviceToHost));
    return all;
  }

  Dense read(int rows, int columns) const {
    const auto all = download();
    return Dense(rows, columns, [&](int i, int j) { return widen(all[place(i, j)]); });
  }

  // The tolerance is relative to one plus the size.
  void expect(const Dense &want, double tolerance = 0, int line = __builtin_LINE(),
              const char *file = __builtin_FILE()) const {
    auto all = download();
    for (int j = 0; j < want.columns; j++) {
      for (int i = 0; i < want.rows; i++) {
        const long at = place(i, j);
        if (at < 0) continue;
        const Number got = widen(all[at]), rounded = widen(narrow<T>(want(i, j)));
        if (!(std::abs(got - rounded) <= tolerance * (1 + std::abs(rounded)))) {
          const bool is_real = got.real() != rounded.real();
          checks::fail({file, line, __PRETTY_FUNCTION__, at}, is_real ? got.real() : got.imag(),
                       is_real ? rounded.real() : rounded.imag());
        }
        all[at] = initial[at];
      }
    }
    checks::holds({file, line, "the rest is untouched"}, !memcmp(all.data(), initial.data(), all.size() * sizeof(T)));
  }
};

// An array on the device of pointers to matrices that lie `stride` apart, last first.
template <class T>
class Pointers {
  T **device;

 public:
  Pointers(T *first, long stride, int count) {
    std::vector<T *> pointers;
    for (int i = count - 1; i >= 0; i--) pointers.push_back(first + i * stride);
    CHECK(hipMalloc(&device, count * sizeof(T *)));
    CHECK(hipMemcpy(device, pointers.data(), count * sizeof(T *), hipMemcpyHostToDevice));
  }
  Pointers(const Pointers &) = delete;
  ~Pointers() { CHECK(hipFree(device)); }
  operator T **() const { return device; }
};

// A batch is kept as one matrix, with its members side by side.
inline Dense member(const Dense &batch, int index, int count) {
  const int columns = batch.columns / count;
  return Dense(batch.rows, columns, [&](int i, int j) { return batch(i, index * columns + j); });
}

template <class Member>
Dense batch_of(int count, Member make) {
  Dense all = make(0);
  for (int i = 1; i < count; i++) {
    const Dense next = make(i);
    all.elements.insert(all.elements.end(), next.elements.begin(), next.elements.end());
    all.columns += next.columns;
  }
  return all;
}

// The function for T, of those for float, double and their complex types.
template <class T, class... Functions>
auto for_type(Functions... functions) {
  return std::get<2 * is_complex<T> + (sizeof(T) == (is_complex<T> ? 16 : 8))>(std::tuple(functions...));
}
#define TYPED(name) for_type<T>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
// For names that differ between real and complex types.
#define EITHER(real, complex) for_type<T>(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)

template <class T>
using Real = std::conditional_t<sizeof(T) == (is_complex<T> ? 16 : 8), double, float>;
