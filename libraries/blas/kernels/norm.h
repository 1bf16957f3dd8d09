// The Euclidean norm in one pass and without overflow, by Blue's three sums of scaled squares.
#pragma once

#include "numbers.h"

template <class R>
struct Squares {
  static constexpr bool kWide = sizeof(R) == 8;
  static constexpr R kTiny = kWide ? 0x1p-511 : 0x1p-63, kHuge = kWide ? 0x1p486 : 0x1p52;
  static constexpr R kUp = kWide ? 0x1p537 : 0x1p75, kDown = kWide ? 0x1p-538 : 0x1p-76;
  R middle, small, large;

  INLINE void add(R x) {
    x = fabs(x);
    if (x > kHuge)
      large += (x * kDown) * (x * kDown);
    else if (x < kTiny)
      small += (x * kUp) * (x * kUp);
    else
      middle += x * x;
  }
  INLINE void add(Complex<R> x) { add(x.re), add(x.im); }
  INLINE Squares operator+(Squares other) const {
    return {middle + other.middle, small + other.small, large + other.large};
  }

  INLINE R root() const {
    if (large > 0) return sqrt(large + middle * kDown * kDown) * (1 / kDown);
    if (small == 0 || middle != middle) return sqrt(middle);
    const R lesser = sqrt(small) * (1 / kUp);
    return middle == 0 ? lesser : hypot(sqrt(middle), lesser);
  }
};
