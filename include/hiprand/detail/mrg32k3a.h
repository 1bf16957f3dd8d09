// L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number generators", 1999. The
// distances between streams are from L'Ecuyer, Simard, Chen and Kelton, 2002.
#pragma once

#include "common.h"

namespace __hipspv {
namespace __random {

// x[n] = _Newest x[n-1] + _Middle x[n-2] - _Oldest x[n-3], modulo 2^32 - _Gap.
template <unsigned _Gap, unsigned _Newest, unsigned _Middle, unsigned _Oldest>
struct Recurrence {
  static constexpr unsigned modulus = -_Gap;

  // Of degree 2, modulo the characteristic polynomial. x^n says how the first three terms add up to term n.
  struct Polynomial {
    unsigned constant, linear, square;
  };

  // Keeps the residue, as 2^32 is _Gap.
  static __HIPSPV_RANDOM Wide fold(Wide value) { return (value >> 32) * _Gap + unsigned(value); }
  // For less than 2^56.
  static __HIPSPV_RANDOM unsigned reduce(Wide value) {
    value = _Gap < 256 ? fold(value) : fold(fold(value));
    return unsigned(value >= modulus ? value - modulus : value);
  }
  // Less than 2^48, so that many can be summed before they are reduced.
  static __HIPSPV_RANDOM Wide times(unsigned left, unsigned right) { return fold(Wide(left) * right); }

  static __HIPSPV_RANDOM unsigned step(unsigned *terms) {
    unsigned term = reduce(Wide(_Newest) * terms[2] + Wide(_Middle) * terms[1] + Wide(_Oldest) * (modulus - terms[0]));
    terms[0] = terms[1], terms[1] = terms[2];
    return terms[2] = term;
  }

  static __HIPSPV_RANDOM Polynomial squared(Polynomial of) {
    unsigned fourth = reduce(times(of.square, of.square));
    unsigned third = reduce(2 * times(of.linear, of.square) + Wide(_Newest) * fourth);
    Wide second = times(of.linear, of.linear) + 2 * times(of.constant, of.square);
    return {reduce(times(of.constant, of.constant) + Wide(_Oldest) * (modulus - third)),
            reduce(2 * times(of.constant, of.linear) + Wide(_Middle) * third + Wide(_Oldest) * (modulus - fourth)),
            reduce(second + Wide(_Newest) * third + Wide(_Middle) * fourth)};
  }

  // Takes `count` jumps, each as far as `jump` says.
  static __HIPSPV_RANDOM void skip(unsigned *terms, Wide count, Polynomial jump) {
    for (; count; count >>= 1) {
      if (count & 1) {
        unsigned window[3] = {terms[0], terms[1], terms[2]};
        for (int at = 0; at < 3; at++, step(window)) {
          terms[at] =
              reduce(times(jump.constant, window[0]) + times(jump.linear, window[1]) + times(jump.square, window[2]));
        }
      }
      if (count > 1) jump = squared(jump);
    }
  }
};

namespace engines {
struct Mrg32k3a {
  unsigned s1[3], s2[3];
  __HIPSPV_SPARE_NORMALS

  typedef Recurrence<209, 0, 1403580, 810728> First;
  typedef Recurrence<22853, 527612, 0, 1370589> Second;

  // Seed 0 starts from the paper's state, which is 12345 throughout.
  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    Wide low = seed ? unsigned(seed) ^ 0x55555555 : 1, high = seed ? unsigned(seed >> 32) ^ 0xaaaaaaaa : 1;
    s1[0] = s1[2] = First::reduce(12345 * low), s1[1] = First::reduce(12345 * high);
    s2[0] = s2[2] = Second::reduce(12345 * high), s2[1] = Second::reduce(12345 * low);
    drop_spares();
    skip_subsequences(subsequence);
    skip(offset);
  }

  __HIPSPV_RANDOM void skip(Wide count) {
    First::skip(s1, count, {0, 1, 0});
    Second::skip(s2, count, {0, 1, 0});
  }
  // By x to the 2^76.
  __HIPSPV_RANDOM void skip_subsequences(Wide count) {
    First::skip(s1, count, {82758667, 1871391091, 4127413238});
    Second::skip(s2, count, {1511326704, 3759209742, 1610795712});
  }
  // By x to the 2^127.
  __HIPSPV_RANDOM void skip_sequences(Wide count) {
    First::skip(s1, count, {2427906178, 3580155704, 949770784});
    Second::skip(s2, count, {1464411153, 277697599, 1610723613});
  }

  // From 1 to the first modulus.
  __HIPSPV_RANDOM unsigned combined() {
    unsigned first = First::step(s1), second = Second::step(s2);
    return first > second ? first - second : first - second + First::modulus;
  }

  // unsigned(value * 1.000000048662), to the bit. That factor is 1 + 0xd1006f5 / 2^52, and the product rounds to 53
  // bits.
  static __HIPSPV_RANDOM unsigned stretched(unsigned value) {
    // The largest value would give 2^32, and a GPU's conversion saturates.
    if (value == First::modulus) return ~0u;
    return value + unsigned((Wide(value) * 0xd1006f5 + (0x40000000u >> __builtin_clz(value))) >> 52);
  }

  // float(value * 2.3283065498378288e-10), to the bit. That factor is (1 + 0xd10000b / 2^52) / 2^32.
  static __HIPSPV_RANDOM float scaled(unsigned value) {
    int zeros = __builtin_clz(value);
    Wide normalised = value << zeros, product = (normalised << 31) + (normalised * 0xd10000b >> 21);
    // Round to 53 bits. Of those beyond the top word, the second rounding need only know whether any is set.
    product += 1 << 9;
    unsigned top = unsigned(product >> 32) | (unsigned(product) >> 10 != 0);
    return float(top) * __builtin_bit_cast(float, (127 - 31 - zeros) << 23);
  }

  __HIPSPV_RANDOM unsigned next() { return stretched(combined()); }
  __HIPSPV_RANDOM float uniform() { return scaled(combined()); }
  __HIPSPV_RANDOM double uniform_double() { return combined() * 2.3283065498378288e-10; }
  __HIPSPV_RANDOM float2 normal2() {
    float unit = uniform();
    return box_muller(unit, uniform() * two_pi);
  }
  __HIPSPV_RANDOM double2 normal2_double() {
    double unit = uniform_double();
    return box_muller(unit, uniform_double());
  }
};
}  // namespace engines
using engines::Mrg32k3a;

}  // namespace __random
}  // namespace __hipspv
