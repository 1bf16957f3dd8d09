// Integer and bit intrinsics.
#include <hip/detail/intrinsics.h>

#include "library.h"

LOCAL u64 joined(u32 low, u32 high) { return u64(high) << 32 | low; }

EXPORT u32 __byte_perm(u32 low, u32 high, u32 selector) { return __hipspv_permute_bytes(low, high, selector); }

// A byte of the selectors names one of the eight bytes, the sign of an odd one (8 to 11), 0 (12) or 0xff.
EXPORT u32 __hipspv_amdgcn_perm(u32 high, u32 low, u32 selectors) {
  u32 indices = 0, signs = 0, zeros = 0, ones = 0;
#pragma unroll
  for (u32 i = 0; i < 4; i++) {
    u32 selector = selectors >> 8 * i & 0xff, byte = 0xffu << 8 * i;
    indices |= (selector < 8 ? selector : selector % 4 * 2 + 1) << 4 * i;
    signs |= selector >= 8 ? byte : 0;
    zeros |= selector == 12 ? byte : 0;
    ones |= selector > 12 ? byte : 0;
  }
  u32 bytes = __hipspv_permute_bytes(low, high, indices), spread = (bytes >> 7 & 0x01010101) * 0xff;
  return (((bytes & ~signs) | (spread & signs)) & ~zeros) | ones;
}

EXPORT int __mul24(int x, int y) { return u32(int(u32(x) << 8) >> 8) * u32(int(u32(y) << 8) >> 8); }
EXPORT u32 __umul24(u32 x, u32 y) { return (x & 0xffffff) * (y & 0xffffff); }
EXPORT int __mulhi(int x, int y) { return i64(x) * y >> 32; }
EXPORT u32 __umulhi(u32 x, u32 y) { return u64(x) * y >> 32; }
EXPORT i64 __mul64hi(i64 x, i64 y) { return __int128(x) * y >> 64; }
EXPORT u64 __umul64hi(u64 x, u64 y) { return (unsigned __int128)x * y >> 64; }

// Averages whose sum cannot overflow.
EXPORT int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
EXPORT int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
EXPORT u32 __uhadd(u32 x, u32 y) { return (x & y) + ((x ^ y) >> 1); }
EXPORT u32 __urhadd(u32 x, u32 y) { return (x | y) - ((x ^ y) >> 1); }

EXPORT u32 __sad(int x, int y, u32 z) { return u32(greater(x, y)) - u32(lesser(x, y)) + z; }
EXPORT u32 __usad(u32 x, u32 y, u32 z) { return greater(x, y) - lesser(x, y) + z; }

EXPORT u32 __funnelshift_l(u32 low, u32 high, u32 shift) { return joined(low, high) << (shift & 31) >> 32; }
EXPORT u32 __funnelshift_lc(u32 low, u32 high, u32 shift) { return joined(low, high) << lesser(shift, 32u) >> 32; }
EXPORT u32 __funnelshift_r(u32 low, u32 high, u32 shift) { return joined(low, high) >> (shift & 31); }
EXPORT u32 __funnelshift_rc(u32 low, u32 high, u32 shift) { return joined(low, high) >> lesser(shift, 32u); }

// The place of the `offset`-th set bit from `base`, counting downward for a negative offset; all ones if there is none.
EXPORT u32 __fns64(u64 mask, u32 base, int offset) {
  if (offset == 0) return base < 64 && mask >> base & 1 ? base : ~0u;
  int step = offset > 0 ? 1 : -1;
  for (u32 place = base; place < 64; place += step)
    if (mask >> place & 1 && (offset -= step) == 0) return place;
  return ~0u;
}
EXPORT u32 __fns32(u64 mask, u32 base, int offset) { return __fns64(u32(mask), base, offset); }

EXPORT u32 __lastbit_u32_u32(u32 x) { return __builtin_ctzg(x, -1); }
EXPORT u32 __lastbit_u32_u64(u64 x) { return __builtin_ctzg(x, -1); }

// Offsets and widths wrap at the size of the type.
template <class T>
LOCAL T low_bits(u32 width) {
  return (T(1) << width % (8 * sizeof(T))) - 1;
}
template <class T>
LOCAL T extract(T x, u32 offset, u32 width) {
  return x >> offset % (8 * sizeof(T)) & low_bits<T>(width);
}
template <class T>
LOCAL T insert(T x, T field, u32 offset, u32 width) {
  offset %= 8 * sizeof(T);
  return (x & ~(low_bits<T>(width) << offset)) | (field & low_bits<T>(width)) << offset;
}
EXPORT u32 __bitextract_u32(u32 x, u32 offset, u32 width) { return extract(x, offset, width); }
EXPORT unsigned long __bitextract_u64(unsigned long x, u32 offset, u32 width) { return extract(x, offset, width); }
EXPORT u32 __bitinsert_u32(u32 x, u32 field, u32 offset, u32 width) { return insert(x, field, offset, width); }
EXPORT unsigned long __bitinsert_u64(unsigned long x, unsigned long field, u32 offset, u32 width) {
  return insert(x, field, offset, width);
}
