// Dot products of the small integers packed into two words, added to a third argument.
#pragma once

#include "host_defines.h"

// The lanes are `__width` bits wide.
__HIPSPV_LIBRARY int __hipspv_signed_dot(int __width, unsigned, unsigned, int, bool __saturate);
__HIPSPV_LIBRARY unsigned __hipspv_unsigned_dot(int __width, unsigned, unsigned, unsigned, bool __saturate);

#define __HIPSPV_DOT(Sum, function, Packed, width)                                                                 \
  __HIPSPV_REPLACEABLE Sum amd_mixed_dot(Packed __a, Packed __b, Sum __c, bool __saturate) {                       \
    return function(width, __builtin_bit_cast(unsigned, __a), __builtin_bit_cast(unsigned, __b), __c, __saturate); \
  }
__HIPSPV_DOT(int, __hipspv_signed_dot, short2, 16)
__HIPSPV_DOT(int, __hipspv_signed_dot, char4, 8)
__HIPSPV_DOT(int, __hipspv_signed_dot, int, 4)
__HIPSPV_DOT(unsigned, __hipspv_unsigned_dot, ushort2, 16)
__HIPSPV_DOT(unsigned, __hipspv_unsigned_dot, uchar4, 8)
__HIPSPV_DOT(unsigned, __hipspv_unsigned_dot, unsigned, 4)

__HIPSPV_REPLACEABLE int __dp4a(int __a, int __b, int __c) { return __hipspv_signed_dot(8, __a, __b, __c, false); }
__HIPSPV_REPLACEABLE unsigned __dp4a(unsigned __a, unsigned __b, unsigned __c) {
  return __hipspv_unsigned_dot(8, __a, __b, __c, false);
}
