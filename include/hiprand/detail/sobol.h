// One dimension of Sobol's sequence, in the Gray code order of Antonov and Saleev, 1979.
#pragma once

#include "common.h"

namespace __hipspv {
namespace __random {

template <class _Word>
__HIPSPV_RANDOM _Word sobol_point(const _Word *vectors, _Word index) {
  _Word point = 0;
  for (_Word gray = index ^ index >> 1; gray; gray &= gray - 1) point ^= vectors[__builtin_ctzll(gray)];
  return point;
}

// The bit in which the Gray codes of an index and the next differ. The last index leads back to the first.
__HIPSPV_RANDOM int gray_change(unsigned index) { return __builtin_ctz(~index | 1u << 31); }
__HIPSPV_RANDOM int gray_change(Wide index) { return __builtin_ctzll(~index | 1ull << 63); }

__HIPSPV_RANDOM unsigned top_word(unsigned word) { return word; }
__HIPSPV_RANDOM unsigned top_word(Wide word) { return unsigned(word >> 32); }

#if __HIPSPV_ON_DEVICE
__HIPSPV_RANDOM float inverse_erfc(float value) { return erfcinvf(value); }
__HIPSPV_RANDOM double inverse_erfc(double value) { return erfcinv(value); }
#else
// The host's C library lacks it. Newton's method: on the logarithm in the tail, and on erf where erfc would cancel.
template <class _Real>
__HIPSPV_RANDOM _Real inverse_erfc(_Real real) {
  double value = real, root = value < .5 ? sqrt(-log(value)) : 1 - value;
  for (int step = 0; step < 6; step++) {
    double tail = value < .5 ? erfc(root) : 0, miss = value < .5 ? log(tail / value) * tail : 1 - value - erf(root);
    root += miss * exp(root * root) / 1.1283791670955126;
  }
  return _Real(root);
}
#endif

// Inversion keeps the points evenly spread, as Box and Muller's transform would not. The upper half is mirrored, since
// reals are dense only near 0.
template <class _Word>
__HIPSPV_RANDOM float normal_quantile(_Word point) {
  unsigned word = top_word(point);
  bool is_upper = word > 1u << 31;
  return (is_upper ? 1.4142135f : -1.4142135f) * inverse_erfc(2 * unit_float(is_upper ? ~word : word));
}

template <class _Word>
__HIPSPV_RANDOM double normal_quantile_double(_Word point) {
  constexpr int bits = sizeof point == 4 ? 32 : 53;
  Wide cell = point >> (8 * sizeof point - bits), cells = 1ull << bits;
  bool is_upper = cell > cells / 2;
  double tail = (double(is_upper ? cells - 1 - cell : cell) + .5) / double(cells);
  return (is_upper ? 1.4142135623730951 : -1.4142135623730951) * inverse_erfc(2 * tail);
}

namespace engines {
template <class _Word>
struct Sobol {
  // The index, its point, and the digital shift that scrambles all points.
  _Word i, x, c;
  _Word direction_vectors[8 * sizeof(_Word)];

  __HIPSPV_RANDOM void start(const _Word *vectors, _Word shift, _Word offset) {
    for (unsigned bit = 0; bit < 8 * sizeof(_Word); bit++) direction_vectors[bit] = vectors[bit];
    i = offset, c = shift, x = shift ^ sobol_point(vectors, offset);
  }

  __HIPSPV_RANDOM _Word next() {
    _Word point = x;
    x ^= direction_vectors[gray_change(i++)];
    return point;
  }

  __HIPSPV_RANDOM void skip(Wide count) {
    i += _Word(count);
    x = c ^ sobol_point(direction_vectors, i);
  }

  __HIPSPV_RANDOM float uniform() { return unit_float(top_word(next())); }
  __HIPSPV_RANDOM double uniform_double() { return unit_double(next()); }
};
}  // namespace engines
using engines::Sobol;

}  // namespace __random
}  // namespace __hipspv
