// The discrete Fourier transform on the host, in doubles.
#pragma once

#include <cmath>
#include <complex>
#include <random>
#include <vector>

using Number = std::complex<double>;
using Numbers = std::vector<Number>;

// Cooley and Tukey's recursion. `roots` are those of the whole length.
inline Numbers transform_line(const Number *line, size_t length, size_t stride, const Numbers &roots) {
  if (length == 1) return {line[0]};
  size_t radix = 2;
  while (length % radix) radix++;
  const size_t rest = length / radix, step = roots.size() / length;
  Numbers result(length);
  for (size_t r = 0; r < radix; r++) {
    const Numbers part = transform_line(line + r * stride, rest, stride * radix, roots);
    for (size_t k = 0, power = 0, i = 0; k < length; k++) {
      result[k] += part[i] * roots[power * step];
      if (++i == rest) i = 0;
      if ((power += r) >= length) power -= length;
    }
  }
  return result;
}

// Of each dense array of these dimensions in `data`.
inline Numbers transformed(Numbers data, const std::vector<long long> &dimensions, int sign) {
  size_t stride = 1;
  for (auto axis = dimensions.rbegin(); axis != dimensions.rend(); stride *= *axis++) {
    const size_t length = *axis;
    Numbers roots(length);
    for (size_t k = 0; k < length; k++) roots[k] = std::polar(1.0, sign * 2 * M_PI * k / length);
    for (size_t line = 0; line < data.size() / length; line++) {
      Number *first = &data[line / stride * stride * length + line % stride];
      const Numbers result = transform_line(first, length, stride, roots);
      for (size_t k = 0; k < length; k++) first[k * stride] = result[k];
    }
  }
  return data;
}

inline Numbers noise(size_t count, bool is_complex) {
  std::mt19937 random(count);
  std::uniform_real_distribution<float> uniform(-1, 1);
  Numbers numbers(count);
  for (Number &number : numbers) number = {uniform(random), is_complex ? uniform(random) : 0};
  return numbers;
}

// The largest difference, over the root mean square of `want`. A NaN stays one.
inline double error_of(const Numbers &got, const Numbers &want) {
  double worst = 0, energy = 0;
  for (size_t i = 0; i < want.size(); i++) {
    const double difference = std::abs(got[i] - want[i]);
    if (std::isnan(difference) || difference > worst) worst = difference;
    energy += std::norm(want[i]);
  }
  return worst / std::sqrt(energy / want.size());
}
