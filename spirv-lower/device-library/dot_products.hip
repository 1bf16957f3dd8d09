// Packed dot products, under HIP's names and as clang's __builtin_amdgcn_* functions.
#include "library.h"

// `Lane` is int or u32, and decides whether lanes are sign-extended.
template <class Lane, class Sum>
LOCAL Sum dot(int width, u32 a, u32 b, Sum sum) {
  if (width == 8) return sum + Lane(Lane(-1) < 0 ? __hipspv_sdot(a, b) : __hipspv_udot(a, b));
  auto lane = [=](u32 word, int shift) { return Sum(Lane(word << shift) >> (32 - width)); };
  for (int shift = 0; shift < 32; shift += width) sum += lane(a, shift) * lane(b, shift);
  return sum;
}

EXPORT int __hipspv_signed_dot(int width, u32 a, u32 b, int c, bool saturate) {
  if (!saturate) return dot<int, u32>(width, a, b, c);
  return lesser<i64>(greater<i64>(dot<int, i64>(width, a, b, c), -__INT_MAX__ - 1), __INT_MAX__);
}
EXPORT u32 __hipspv_unsigned_dot(int width, u32 a, u32 b, u32 c, bool saturate) {
  return saturate ? lesser<u64>(dot<u32, u64>(width, a, b, c), ~0u) : dot<u32, u32>(width, a, b, c);
}

#define AMD_DOTS(lanes)                                                        \
  EXPORT int __hipspv_amdgcn_sdot##lanes(u32 a, u32 b, int c, bool saturate) { \
    return __hipspv_signed_dot(32 / lanes, a, b, c, saturate);                 \
  }                                                                            \
  EXPORT u32 __hipspv_amdgcn_udot##lanes(u32 a, u32 b, u32 c, bool saturate) { \
    return __hipspv_unsigned_dot(32 / lanes, a, b, c, saturate);               \
  }
AMD_DOTS(4)
AMD_DOTS(8)
