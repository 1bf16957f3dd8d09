// Conversions of a 16-bit format. See float16.inc; the comments give the names that __half gets.

// __half_as_short, __short_as_half and their unsigned twins.
__HIPSPV_YIELDING short __HIPSPV_NAMED(__, _as_short)(__HIPSPV_ONE a) { return short(a.__bits()); }
__HIPSPV_YIELDING unsigned short __HIPSPV_NAMED(__, _as_ushort)(__HIPSPV_ONE a) { return a.__bits(); }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__short_as_, )(short a) { return __HIPSPV_ONE::__from_bits(a); }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__ushort_as_, )(unsigned short a) { return __HIPSPV_ONE::__from_bits(a); }

// __half2float, __float2half, __double2half.
__HIPSPV_YIELDING float __HIPSPV_NAMED(__, 2float)(__HIPSPV_ONE a) { return a.__value(); }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__float2, )(float a) { return __HIPSPV_ONE::__nearest(a); }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__double2, )(double a) { return __HIPSPV_ONE::__nearest(a); }

// __float2half_rz, __int2half_rz and so on.
#define __HIPSPV_FROM_ROUNDED(word, _Type, mode)                                                                 \
  __HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__##word##2, _##mode)(_Type a) {                                 \
    return __HIPSPV_ONE::__from_bits(                                                                            \
        __HIPSPV_FORMAT::encode(__hipspv_small_floats::roundable(a, 0), __hipspv_small_floats::Rounding::mode)); \
  }
#define __HIPSPV_FROM(word, _Type)                                                                                \
  __HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__##word##2, _rn)(_Type a) { return __HIPSPV_ONE::__nearest(a); } \
  __HIPSPV_FROM_ROUNDED(word, _Type, rz)                                                                          \
  __HIPSPV_FROM_ROUNDED(word, _Type, ru)                                                                          \
  __HIPSPV_FROM_ROUNDED(word, _Type, rd)

// __half2int_rn and so on.
#define __HIPSPV_TO_ROUNDED(word, _Type, mode)                                                           \
  __HIPSPV_YIELDING _Type __HIPSPV_NAMED(__, 2##word##_##mode)(__HIPSPV_ONE a) {                         \
    return __hipspv_small_floats::to_integer<_Type>(a.__value(), __hipspv_small_floats::Rounding::mode); \
  }
#define __HIPSPV_TO_AND_FROM(word, _Type) \
  __HIPSPV_FROM(word, _Type)              \
  __HIPSPV_TO_ROUNDED(word, _Type, rn)    \
  __HIPSPV_TO_ROUNDED(word, _Type, rz)    \
  __HIPSPV_TO_ROUNDED(word, _Type, ru)    \
  __HIPSPV_TO_ROUNDED(word, _Type, rd)

__HIPSPV_FROM(float, float)
__HIPSPV_TO_AND_FROM(short, short)
__HIPSPV_TO_AND_FROM(ushort, unsigned short)
__HIPSPV_TO_AND_FROM(int, int)
__HIPSPV_TO_AND_FROM(uint, unsigned)
__HIPSPV_TO_AND_FROM(ll, long long)
__HIPSPV_TO_AND_FROM(ull, unsigned long long)
__HIPSPV_TO_ROUNDED(char, signed char, rz)
__HIPSPV_TO_ROUNDED(uchar, unsigned char, rz)

#undef __HIPSPV_TO_AND_FROM
#undef __HIPSPV_TO_ROUNDED
#undef __HIPSPV_FROM
#undef __HIPSPV_FROM_ROUNDED

// __half22float2, __float2half2_rn, __floats2half2_rn, __float22half2_rn.
__HIPSPV_YIELDING float2 __HIPSPV_NAMED(__, 22float2)(__HIPSPV_TWO a) { return a; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__float2, 2_rn)(float a) { return __HIPSPV_TWO::__nearest(a, a); }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__floats2, 2_rn)(float a, float b) {
  return __HIPSPV_TWO::__nearest(a, b);
}
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__float22, 2_rn)(float2 a) { return __HIPSPV_TWO::__nearest(a.x, a.y); }

// make_half2, __halves2half2, __low2half, __low2half2, __lows2half2, and the same for the high element.
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(make_, 2)(__HIPSPV_ONE a, __HIPSPV_ONE b) { return {a, b}; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__halves2, 2)(__HIPSPV_ONE a, __HIPSPV_ONE b) { return {a, b}; }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__low2, )(__HIPSPV_TWO a) { return a.x; }
__HIPSPV_YIELDING __HIPSPV_ONE __HIPSPV_NAMED(__high2, )(__HIPSPV_TWO a) { return a.y; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__low2, 2)(__HIPSPV_TWO a) { return {a.x, a.x}; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__high2, 2)(__HIPSPV_TWO a) { return {a.y, a.y}; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__lows2, 2)(__HIPSPV_TWO a, __HIPSPV_TWO b) { return {a.x, b.x}; }
__HIPSPV_YIELDING __HIPSPV_TWO __HIPSPV_NAMED(__highs2, 2)(__HIPSPV_TWO a, __HIPSPV_TWO b) { return {a.y, b.y}; }
__HIPSPV_YIELDING __HIPSPV_TWO __lowhigh2highlow(__HIPSPV_TWO a) { return {a.y, a.x}; }
__HIPSPV_YIELDING float __low2float(__HIPSPV_TWO a) { return a.x.__value(); }
__HIPSPV_YIELDING float __high2float(__HIPSPV_TWO a) { return a.y.__value(); }
