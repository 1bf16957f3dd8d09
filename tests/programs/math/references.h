// The functions that the host's library lacks, in long double, by methods other than the device's.
#pragma once

#include <climits>
#include <cmath>

using Exact = long double;

inline Exact saturated(Exact x) { return fminl(fmaxl(x, LLONG_MIN), Exact(LLONG_MAX)) + 0; }

// The host's powl is wrong for an infinite base and an exponent of -2^63.
inline Exact power(Exact x, Exact y) { return isinf(x) ? pow(double(x), double(y)) : powl(x, y); }

inline Exact sin_pi(Exact x) {
  Exact turn = remainderl(x, 2), folded = fabsl(turn) > 0.5 ? copysignl(1, turn) - turn : turn;
  return folded == 0 ? copysignl(0, x) : sinl(M_PIl * folded);
}

inline Exact cos_pi(Exact x) { return sinl(M_PIl * (0.5 - fabsl(remainderl(x, 2)))); }

// The power series has no cancellation. Beyond 800 every double has overflowed.
inline Exact bessel_i(int order, Exact x) {
  Exact term = order ? x / 2 : 1, sum = term;
  if (!(fabsl(x) < 800)) return term * fabsl(x) * INFINITY;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22; ++k) sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// Laplace's continued fraction, where the exponential would lose bits.
inline Exact scaled_erfc(Exact x) {
  if (!(x > 3)) return expl(x * x) * erfcl(x);
  Exact denominator = x;
  for (int k = 100; k > 0; --k) denominator = x + k / (2 * denominator);
  return M_2_SQRTPIl / (2 * denominator);
}

inline Exact inverse_erf(Exact x);

// Newton's method on the logarithm.
inline Exact inverse_erfc(Exact y) {
  if (y >= 0.5 && y <= 1.5) return inverse_erf(1 - y);
  if (y > 1) return -inverse_erfc(2 - y);
  Exact root = sqrtl(-logl(y));
  for (int step = 0; step < 7 && isfinite(root); ++step)
    root += logl(erfcl(root) / y) * erfcl(root) * expl(root * root) / M_2_SQRTPIl;
  return root;
}

inline Exact inverse_erf(Exact x) {
  if (fabsl(x) > 0.5) return copysignl(inverse_erfc(1 - fabsl(x)), x);
  Exact root = x;
  for (int step = 0; step < 6; ++step) root -= (erfl(root) - x) * expl(root * root) / M_2_SQRTPIl;
  return copysignl(root, x);
}
