// Marsaglia, "Xorshift RNGs", 2003: a shift register of 160 bits, added to a Weyl sequence.
#pragma once

#include "xorwow_jumps.h"

namespace __hipspv {
namespace __random {

namespace engines {
struct Xorwow {
  unsigned d, v[5];
  __HIPSPV_SPARE_NORMALS

  static constexpr unsigned weyl_step = 362437;

  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    // The paper's initial values, stirred by each half of the seed.
    unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573u,
             high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    v[0] = 123456789 + low, v[1] = 362436069 ^ low, v[2] = 521288629 + high, v[3] = 88675123 ^ high;
    v[4] = 5783321 + low, d = 6615241 + low + high;
    drop_spares();
    skip_subsequences(subsequence);
    skip(offset);
  }

  __HIPSPV_RANDOM unsigned next() {
    shift();
    d += weyl_step;
    return d + v[4];
  }

  __HIPSPV_RANDOM void skip(Wide count) {
    d += weyl_step * unsigned(count);
    for (unsigned left = count % (1 << first_xorwow_jump); left; left--) shift();
    jump(count >> first_xorwow_jump, first_xorwow_jump);
  }
  // A multiple of 2^32 steps leaves the Weyl sequence where it was.
  __HIPSPV_RANDOM void skip_subsequences(Wide count) { jump(count, 67); }
  __HIPSPV_RANDOM void skip_sequences(Wide count) { skip_subsequences(count); }

  __HIPSPV_RANDOM float uniform() { return unit_float(next()); }
  __HIPSPV_RANDOM double uniform_double() {
    unsigned low = next();
    return unit_double(low, next());
  }
  __HIPSPV_RANDOM float2 normal2() {
    unsigned first = next();
    return box_muller(first, next());
  }
  __HIPSPV_RANDOM double2 normal2_double() {
    double unit = uniform_double();
    return box_muller(unit, uniform_double());
  }

  __HIPSPV_RANDOM void shift() {
    unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
    for (int at = 0; at < 4; at++) v[at] = v[at + 1];
    v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
  }

  // Shifts count * 2^power times. The register after a jump is a sum of its next 160 values.
  __HIPSPV_RANDOM void jump(Wide count, int power) {
    for (; count; count &= count - 1) {
      unsigned sum[5] = {};
      for (int word = 0; word < 5; word++) {
        unsigned coefficients = xorwow_jump(power + __builtin_ctzll(count), word);
        for (int bit = 0; bit < 32; bit++, coefficients >>= 1, shift()) {
          for (int at = 0; at < 5; at++) sum[at] ^= v[at] & -(coefficients & 1);
        }
      }
      for (int at = 0; at < 5; at++) v[at] = sum[at];
    }
  }
};
}  // namespace engines
using engines::Xorwow;

}  // namespace __random
}  // namespace __hipspv
