// PTX's instructions on integers, bits and predicates.
#include <hip/detail/intrinsics.h>

#include "ptx.h"

// A register that outlives its `asm` statement. Number 0 is the carry flag.
__HIPSPV_PRIMITIVE u64 __hipspv_get_register(u32 number);
__HIPSPV_PRIMITIVE void __hipspv_set_register(u32 number, u64 value);

template <class T>
constexpr u32 width = 8 * sizeof(T);
template <class T>
using Unsigned = __make_unsigned(T);
// Twice as wide, and of the same sign.
template <class T>
using Wide =
    decltype(__builtin_choose_expr(__is_signed(T), (_BitInt(2 * width<T>)){}, (unsigned _BitInt(2 * width<T>)){}));

template <class T>
LOCAL T low_product(T a, T b) {
  return u64(a) * u64(b);
}
template <class T>
LOCAL T high_product(T a, T b) {
  return Wide<T>(a) * Wide<T>(b) >> width<T>;
}

// The hardware gives all bits set for a divisor of zero.
template <class T>
LOCAL T divide(T a, T b, bool wants_remainder) {
  bool is_negation = __is_signed(T) && b == T(-1);
  T safe = b == 0 || is_negation ? 1 : b;
  return b == 0 ? T(-1) : wants_remainder ? a % safe : is_negation ? T(-u64(a)) : a / safe;
}

template <class T>
LOCAL T shift_left(T a, u32 count) {
  return count < width<T> ? T(Unsigned<T>(a) << count % width<T>) : 0;
}
template <class T>
LOCAL T shift_right(T a, u32 count) {
  return __is_signed(T) || count < width<T> ? a >> lesser(count, width<T> - 1) : 0;
}
template <class T>
LOCAL T low_bits(u32 count) {
  return ~shift_left(T(-1), count);
}
LOCAL i32 saturated(i64 x) { return lesser<i64>(greater<i64>(x, -__INT_MAX__ - 1), __INT_MAX__); }

#define ARITHMETIC(T, type)                                                             \
  PTX(T, "add." type, (T a, T b), Unsigned<T>(a) + Unsigned<T>(b))                      \
  PTX(T, "sub." type, (T a, T b), Unsigned<T>(a) - Unsigned<T>(b))                      \
  PTX(T, "mul.lo." type, (T a, T b), low_product(a, b))                                 \
  PTX(T, "mul.hi." type, (T a, T b), high_product(a, b))                                \
  PTX(T, "mad.lo." type, (T a, T b, T c), u64(low_product(a, b)) + c)                   \
  PTX(T, "mad.hi." type, (T a, T b, T c), u64(high_product(a, b)) + c)                  \
  PTX(T, "div." type, (T a, T b), divide(a, b, false))                                  \
  PTX(T, "rem." type, (T a, T b), divide(a, b, true))                                   \
  PTX(T, "min." type, (T a, T b), lesser(a, b))                                         \
  PTX(T, "max." type, (T a, T b), greater(a, b))                                        \
  PTX(T, "sad." type, (T a, T b, T c), u64(greater(a, b)) - u64(lesser(a, b)) + u64(c)) \
  PTX(T, "shr." type, (T a, u32 count), shift_right(a, count))
#define LOGIC(T, type)                  \
  PTX(T, "and." type, (T a, T b), a &b) \
  PTX(T, "or." type, (T a, T b), a | b) \
  PTX(T, "xor." type, (T a, T b), a ^ b)
#define OF_WIDTH(bits)                                                      \
  ARITHMETIC(u##bits, "u" #bits)                                            \
  ARITHMETIC(i##bits, "s" #bits)                                            \
  LOGIC(u##bits, "b" #bits)                                                 \
  PTX(u##bits, "neg.s" #bits, (u##bits a), -a)                              \
  PTX(u##bits, "abs.s" #bits, (u##bits a), i##bits(a) < 0 ? -a : a)         \
  PTX(u##bits, "not.b" #bits, (u##bits a), ~a)                              \
  PTX(u##bits, "cnot.b" #bits, (u##bits a), a == 0)                         \
  PTX(u##bits, "shl.b" #bits, (u##bits a, u32 count), shift_left(a, count)) \
  PTX(u##bits, "shr.b" #bits, (u##bits a, u32 count), shift_right(a, count))
OF_WIDTH(16)
OF_WIDTH(32)
OF_WIDTH(64)
LOGIC(bool, "pred")
PTX(bool, "not.pred", (bool a), !a)

#define WIDENING(T, type, Result)                                  \
  PTX(Result, "mul.wide." type, (T a, T b), Result(a) * Result(b)) \
  PTX(Result, "mad.wide." type, (T a, T b, Result c), u64(Result(a) * Result(b)) + c)
WIDENING(u16, "u16", u32)
WIDENING(i16, "s16", i32)
WIDENING(u32, "u32", u64)
WIDENING(i32, "s32", i64)

template <class T>
LOCAL i64 product24(T a, T b) {
  return i64(T(u32(a) << 8) >> 8) * (T(u32(b) << 8) >> 8);
}
#define OF_24_BITS(T, type)                                      \
  PTX(T, "mul24.lo." type, (T a, T b), product24(a, b))          \
  PTX(T, "mul24.hi." type, (T a, T b), product24(a, b) >> 16)    \
  PTX(T, "mad24.lo." type, (T a, T b, T c), product24(a, b) + c) \
  PTX(T, "mad24.hi." type, (T a, T b, T c), (product24(a, b) >> 16) + c)
OF_24_BITS(u32, "u32")
OF_24_BITS(i32, "s32")

PTX(i32, "add.sat.s32", (i32 a, i32 b), __builtin_elementwise_add_sat(a, b))
PTX(i32, "sub.sat.s32", (i32 a, i32 b), __builtin_elementwise_sub_sat(a, b))
PTX(i32, "mad.hi.sat.s32", (i32 a, i32 b, i32 c), saturated(i64(high_product(a, b)) + c))
PTX(i32, "mad24.hi.sat.s32", (i32 a, i32 b, i32 c), saturated((product24(a, b) >> 16) + c))

// Sums and differences that read the carry flag, set it, or both.
template <bool reads, bool sets, class T>
LOCAL T carried(T a, T b, bool subtracts = false) {
  T carry = reads ? __hipspv_get_register(0) & 1 : 0, partial = subtracts ? a - b : a + b;
  T result = subtracts ? partial - carry : partial + carry;
  if (sets) __hipspv_set_register(0, subtracts ? (a < b) | (partial < carry) : (partial < a) | (result < partial));
  return result;
}
#define CARRYING(T, type, c, cc, reads, sets)                                                             \
  PTX(T, "add" c cc type, (T x, T y), carried<reads, sets, Unsigned<T>>(x, y))                            \
  PTX(T, "sub" c cc type, (T x, T y), carried<reads, sets, Unsigned<T>>(x, y, true))                      \
  PTX(T, "mad" c ".lo" cc type, (T x, T y, T z), carried<reads, sets, Unsigned<T>>(low_product(x, y), z)) \
  PTX(T, "mad" c ".hi" cc type, (T x, T y, T z), carried<reads, sets, Unsigned<T>>(high_product(x, y), z))
#define EXTENDED(T, type)                   \
  CARRYING(T, type, "", ".cc", false, true) \
  CARRYING(T, type, "c", "", true, false)   \
  CARRYING(T, type, "c", ".cc", true, true)
EXTENDED(u32, ".u32")
EXTENDED(i32, ".s32")
EXTENDED(u64, ".u64")
EXTENDED(i64, ".s64")

// The part of `word` with this index, extended as `T` is.
template <class T>
LOCAL u32 part(T word, u32 bits, u32 index) {
  return T(u32(word) << (32 - bits * (index + 1))) >> (32 - bits);
}
template <class A, class B>
LOCAL u32 dot2(A halves, B bytes, u32 first) {
  return part(halves, 16, 0) * part(bytes, 8, first) + part(halves, 16, 1) * part(bytes, 8, first + 1);
}
#define DOT_PRODUCTS(A, B, types, of_bytes)                        \
  PTX(u32, "dp4a." types, (A a, B b, u32 c), c + of_bytes)         \
  PTX(u32, "dp2a.lo." types, (A a, B b, u32 c), c + dot2(a, b, 0)) \
  PTX(u32, "dp2a.hi." types, (A a, B b, u32 c), c + dot2(a, b, 2))
DOT_PRODUCTS(u32, u32, "u32.u32", __hipspv_udot(a, b))
DOT_PRODUCTS(u32, i32, "u32.s32", __hipspv_sudot(b, a))
DOT_PRODUCTS(i32, u32, "s32.u32", __hipspv_sudot(a, b))
DOT_PRODUCTS(i32, i32, "s32.s32", __hipspv_sdot(a, b))

// A signed field takes the sign of its last bit that lies in the number.
template <class T>
LOCAL T extend(T field, u32 length) {
  if (!__is_signed(T)) return field & low_bits<T>(length);
  u32 unused = width<T> - lesser(length, width<T>);
  return shift_right(shift_left(field, unused), unused);
}
template <class T>
LOCAL T insert(T field, T into, u32 start, u32 length) {
  T mask = shift_left(low_bits<T>(length), start);
  return (into & ~mask) | (shift_left(field, start) & mask);
}
template <class T>
LOCAL u32 find(T a, bool wants_shift) {
  Unsigned<T> bits = a < 0 ? ~a : a;
  u32 zeros = __builtin_clzg(bits, int(width<T>));
  return bits == 0 ? ~0u : wants_shift ? zeros : width<T> - 1 - zeros;
}
#define FIELDS(T, type)                                                                                \
  PTX(T, "bfe." type, (T a, u32 start, u32 length), extend(shift_right(a, start & 255), length & 255)) \
  PTX(u32, "bfind." type, (T a), find(a, false))                                                       \
  PTX(u32, "bfind.shiftamt." type, (T a), find(a, true))
#define BITS(bits)                                                                                                    \
  FIELDS(u##bits, "u" #bits)                                                                                          \
  FIELDS(i##bits, "s" #bits)                                                                                          \
  PTX(u##bits, "bfi.b" #bits, (u##bits a, u##bits b, u32 start, u32 length), insert(a, b, start & 255, length & 255)) \
  PTX(u32, "popc.b" #bits, (u##bits a), __builtin_popcountg(a))                                                       \
  PTX(u32, "clz.b" #bits, (u##bits a), __builtin_clzg(a, bits))                                                       \
  PTX(u##bits, "brev.b" #bits, (u##bits a), __builtin_bitreverse##bits(a))
BITS(32)
BITS(64)

#define COUNTED(mode, count)                                                                   \
  PTX(u32, "bmsk." mode ".b32", (u32 a, u32 b), shift_left(low_bits<u32>(count(b)), count(a))) \
  PTX(u32, "szext." mode ".u32", (u32 a, u32 b), extend(a, count(b)))                          \
  PTX(i32, "szext." mode ".s32", (i32 a, u32 b), extend(a, count(b)))
#define WRAPPED(x) ((x) & 31)
COUNTED("clamp", u32)
COUNTED("wrap", WRAPPED)

PTX(u32, "shf.l.wrap.b32", (u32 a, u32 b, u32 c), __funnelshift_l(a, b, c))
PTX(u32, "shf.l.clamp.b32", (u32 a, u32 b, u32 c), __funnelshift_lc(a, b, c))
PTX(u32, "shf.r.wrap.b32", (u32 a, u32 b, u32 c), __funnelshift_r(a, b, c))
PTX(u32, "shf.r.clamp.b32", (u32 a, u32 b, u32 c), __funnelshift_rc(a, b, c))
PTX(u32, "fns.b32", (u32 mask, u32 base, i32 offset), __fns32(mask, base, offset))

LOCAL u32 choose(u32 mask, u32 if_set, u32 if_clear) { return (mask & if_set) | (~mask & if_clear); }
PTX_DEFINE(u32, "lop3.b32", (u32 a, u32 b, u32 c, u32 table)) {
  auto by_c = [=](u32 row) { return choose(c, -(table >> (row + 1) & 1), -(table >> row & 1)); };
  return choose(a, choose(b, by_c(6), by_c(4)), choose(b, by_c(2), by_c(0)));
}

// The highest bit of a digit asks for the byte's sign in all its bits.
PTX_DEFINE(u32, "prmt.b32", (u32 a, u32 b, u32 selector)) {
  u32 bytes = __hipspv_permute_bytes(a, b, selector);
  u32 marked = (selector >> 3 & 1) | (selector & 0x80) << 1 | (selector & 0x800) << 5 | (selector & 0x8000) << 9;
  return choose(marked * 255, (bytes >> 7 & 0x01010101) * 255, bytes);
}
// A mode has four selectors.
#define PERMUTE(mode, selectors) \
  PTX(u32, "prmt.b32." mode, (u32 a, u32 b, u32 c), __hipspv_permute_bytes(a, b, selectors##ull >> c % 4 * 16))
PERMUTE("f4e", 0x6543'5432'4321'3210)
PERMUTE("b4e", 0x0123'7012'6701'5670)
PERMUTE("rc8", 0x3333'2222'1111'0000)
PERMUTE("ecl", 0x3333'3222'3211'3210)
PERMUTE("ecr", 0x3210'2210'1110'0000)
PERMUTE("rc16", 0x3232'1010'3232'1010)

LOCAL u32 pack(i32 a, i32 b, u32 rest, u32 bits, bool is_signed) {
  i32 least = is_signed ? -(1 << (bits - 1)) : 0, most = least + (1 << bits) - 1;
  auto field = [=](i32 x) { return lesser(greater(x, least), most) & low_bits<u32>(bits); };
  return shift_left(rest, 2 * bits) | field(a) << bits | field(b);
}
#define PACK(bits)                                                                               \
  PTX(u32, "cvt.pack.sat.u" #bits ".s32.b32", (i32 a, i32 b, u32 c), pack(a, b, c, bits, false)) \
  PTX(u32, "cvt.pack.sat.s" #bits ".s32.b32", (i32 a, i32 b, u32 c), pack(a, b, c, bits, true))
PACK(2)
PACK(4)
PACK(8)
PTX(u32, "cvt.pack.sat.u16.s32", (i32 a, i32 b), pack(a, b, 0, 16, false))
PTX(u32, "cvt.pack.sat.s16.s32", (i32 a, i32 b), pack(a, b, 0, 16, true))
