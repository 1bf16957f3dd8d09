// Test values for floating-point functions.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

template <class T>
std::vector<T> special_values() {
  using Limits = std::numeric_limits<T>;
  const T whole = 1 / Limits::epsilon();
  std::vector<T> values = {Limits::quiet_NaN()};
  for (T value : {T(0),
                  Limits::denorm_min(),
                  Limits::min() / 3,
                  Limits::min(),
                  Limits::epsilon(),
                  nextafter(T(0.5), T(0)),
                  T(0.5),
                  nextafter(T(1), T(0)),
                  T(1),
                  nextafter(T(1), T(2)),
                  T(1.5),
                  T(M_PI_2),
                  T(2),
                  T(2.5),
                  T(3),
                  T(M_PI),
                  T(10),
                  whole - T(0.5),
                  whole + 1,
                  T(0x1p31),
                  T(0x1p63),
                  Limits::max(),
                  Limits::infinity()})
    values.insert(values.end(), {value, -value});
  return values;
}

// Any finite number, with each exponent equally likely.
template <class T>
T random_bits(std::mt19937_64 &random) {
  auto bits = random();
  T value;
  memcpy(&value, &bits, sizeof value);
  return std::isfinite(value) ? value : random_bits<T>(random);
}
