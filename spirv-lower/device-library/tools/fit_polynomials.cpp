// Prints math_tables.h: the polynomials behind the special functions. Each is a Chebyshev series, computed in quadruple
// precision and cut where the rest no longer shows in the type.
//
//   g++ tools/fit_polynomials.cpp -lquadmath -o fit && ./fit | clang-format-22 > math_tables.h
//   ./fit erfc | rustfmt > ../../crates/kernel-fit/src/legalise/float/library/erfc_table.rs
#include <quadmath.h>

#include <charconv>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

using Quad = __float128;
using Function = std::function<Quad(Quad)>;
using Series = std::vector<Quad>;

static Series chebyshev_series(const Function &f, Quad low, Quad high) {
  const int nodes = 64;
  Series series(nodes);
  for (int node = 0; node < nodes; ++node) {
    Quad angle = M_PIq * (node + 0.5) / nodes, value = f((low + high) / 2 + (high - low) / 2 * cosq(angle));
    for (int k = 0; k < nodes; ++k) series[k] += (k ? 2 : 1) * value * cosq(k * angle) / nodes;
  }
  return series;
}

// The series as powers of u, where its own variable is `scale * u + shift`.
static Series powers(const Series &series, Quad scale, Quad shift) {
  Series sum(series.size()), previous(series.size()), current(series.size());
  current[0] = 1;
  for (size_t k = 0; k < series.size(); ++k) {
    Series next(series.size());
    for (size_t i = 0; i < series.size(); ++i) {
      sum[i] += series[k] * current[i];
      next[i] = (k ? 2 : 1) * (shift * current[i] + (i ? scale * current[i - 1] : 0)) - previous[i];
    }
    previous = current;
    current = next;
  }
  return sum;
}

// `size` is the magnitude against which errors count.
static void fit(const std::string &name, double low, double high, double centre, double size, const Function &f) {
  for (bool single : {true, false}) {
    Series series = chebyshev_series(f, low, high);
    while (fabsq(series.back()) < ldexpq(size, single ? -28 : -57)) series.pop_back();
    Quad half = (Quad(high) - low) / 2;
    printf("LOCAL %s %s(%s x) { return polynomial(x - %g%s", single ? "float" : "double", name.c_str(),
           single ? "float" : "double", centre,
           centre == int(centre) ? ""
           : single              ? "f"
                                 : "");
    for (Quad coefficient : powers(series, 1 / half, (centre - low - half) / half))
      printf(single ? ", %.8ef" : ", %.16e", single ? double(float(coefficient)) : double(coefficient));
    printf("); }\n");
  }
  printf("\n");
}

static Quad erfcinvq(Quad y) {
  Quad root = sqrtq(-logq(y));
  for (int step = 0; step < 30; ++step) root += logq(erfcq(root) / y) * erfcq(root) * expq(root * root) / M_2_SQRTPIq;
  return root;
}

static void fit_inverse_error_function() {
  printf("// erfinv(x) / x, of -log(1 - x * x).\n");
  fit("erfinv_middle", 0, 5, 2.5, 1, [](Quad w) {
    Quad x = sqrtq(-expm1q(-w));
    return erfcinvq(1 - x) / x;
  });
  printf("// erfcinv(y) - s, of log(s), where s = sqrt(-log(y)).\n");
  fit("erfinv_tail", 0.86, 3.32, 2, 2, [](Quad log_s) { return erfcinvq(expq(-expq(2 * log_s))) - expq(log_s); });
}

// I_n(x) * exp(-x), by the trapezoid rule, which converges geometrically on a periodic integrand.
static Quad scaled_bessel_i(int n, Quad x) {
  const int steps = 4096;
  Quad sum = 0;
  for (int step = 0; step < steps; ++step) {
    Quad angle = M_PIq * (step + 0.5) / steps;
    sum += expq(x * (cosq(angle) - 1)) * cosq(n * angle);
  }
  return sum / steps;
}

static void fit_bessel_functions(int n) {
  std::string order = std::to_string(n);
  auto of_square = [](Function f) { return [=](Quad square) { return f(sqrtq(square)); }; };
  auto of_inverse_square = [](Function f) { return [=](Quad inverse) { return f(1 / sqrtq(inverse)); }; };
  // The first term of the power series of J_n and of I_n, and what is left of them without it.
  auto lead = [=](Quad x) { return n ? x / 2 : 1; };
  auto rest = [=](Quad value, Quad x) { return (value / lead(x) - 1) / (x * x); };
  auto phase = [=](Quad x) { return x - (2 * n + 1) * M_PI_4q; };

  printf("// (J%d(x) / first term of its power series - 1) / x^2, of x^2.\n", n);
  fit("small_j" + order, 0, 16, 8, 0.0625, of_square([&](Quad x) { return rest(jnq(n, x), x); }));
  printf("// Y%d(x) without its logarithm and pole, over the same first term, of x^2.\n", n);
  fit("small_y" + order, 0, 16, 8, 0.5,
      of_square([&](Quad x) { return (ynq(n, x) - M_2_PIq * (logq(x) * jnq(n, x) - n / x)) / lead(x); }));
  printf("// Hankel's P%d(x) and x * Q%d(x), of 1 / x^2.\n", n, n);
  fit("large_p" + order, 0, 0.0625, 0.03125, 1, of_inverse_square([&](Quad x) {
        return sqrtq(M_PI_2q * x) * (jnq(n, x) * cosq(phase(x)) + ynq(n, x) * sinq(phase(x)));
      }));
  fit("large_q" + order, 0, 0.0625, 0.03125, 4, of_inverse_square([&](Quad x) {
        return x * sqrtq(M_PI_2q * x) * (ynq(n, x) * cosq(phase(x)) - jnq(n, x) * sinq(phase(x)));
      }));
  printf("// Like small_j%d, for I%d.\n", n, n);
  fit("small_i" + order, 0, 64, 0, 0.125, of_square([&](Quad x) { return rest(scaled_bessel_i(n, x) * expq(x), x); }));
  printf("// I%d(x) * sqrt(x) / exp(x), of 1 / x.\n", n);
  fit("large_i" + order, 0, 0.125, 0.0625, 0.5,
      [&](Quad inverse) { return scaled_bessel_i(n, 1 / inverse) / sqrtq(inverse); });
}

// For the erfc that the runtime has, in Rust.
static void fit_complementary_error_function() {
  printf("//! Generated by spirv-lower/device-library/tools/fit_polynomials.cpp.\n//!\n");
  printf("//! `((1 + 2x) exp(x²) erfc(x) - 1) / (t + 1)`, of `t = (x - 3) / (x + 3)`, until erfc underflows.\n\n");
  for (bool single : {true, false}) {
    Quad last = single ? 10.5 : 27.5, half = last / (last + 3);
    Series series = chebyshev_series(
        [](Quad t) {
          Quad x = 3 * (1 + t) / (1 - t);
          return ((1 + 2 * x) * expq(x * x) * erfcq(x) - 1) / (t + 1);
        },
        -1, 2 * half - 1);
    while (fabsq(series.back()) < ldexpq(1, single ? -28 : -57)) series.pop_back();
    printf("pub const %s: &[f64] = &[", single ? "SINGLE" : "DOUBLE");
    for (Quad coefficient : powers(series, 1 / half, (1 - half) / half)) {
      char text[32] = {};
      std::to_chars(text, std::end(text), double(coefficient), std::chars_format::scientific);
      printf("%s, ", text);
    }
    printf("];\n");
  }
}

int main(int argc, char **argv) {
  if (argc > 1 && argv[1] == std::string("erfc")) return fit_complementary_error_function(), 0;
  printf("// Generated by tools/fit_polynomials.cpp.\n#pragma once\n\n#include \"math_common.h\"\n\n");
  fit_inverse_error_function();
  fit_bessel_functions(0);
  fit_bessel_functions(1);
}
