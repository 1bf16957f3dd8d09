// printf for callers that use its result: the length of the text, which the host has yet to format. It is worked out in
// integers, so it is exact and needs no fp64.
#include "format.h"

LOCAL int digit_count(u64 number, u32 base) {
  int count = 0;
  for (; number; number /= base) ++count;
  return count;
}

LOCAL int integer_length(const Conversion &it, u32 base, bool is_signed) {
  const u32 unused = 64 - it.bits;
  const i64 extended = i64(it.argument << unused) >> unused;
  const bool is_negative = is_signed && extended < 0;
  const u64 magnitude = is_negative ? -u64(extended) : it.argument << unused >> unused;
  const int digits = digit_count(magnitude, base) + (it.alternate && base == 8);
  const bool has_prefix = it.alternate && magnitude && (base == 16 || base == 2);
  return (is_negative || (is_signed && it.always_signed)) + 2 * has_prefix +
         greater(digits, it.precision < 0 ? 1 : it.precision);
}

LOCAL int text_length(const Conversion &it) {
  u32 length = 0;
  auto character = [&] {
    return it.bits == 64 ? reinterpret_cast<const wchar_t *>(it.argument)[length]
                         : reinterpret_cast<const char *>(it.argument)[length];
  };
  while (it.argument && length < u32(it.precision) && character()) ++length;
  return length;
}

struct Rounded {
  // Of the first digit.
  int exponent;
  // Without the zeros at the end.
  int digits;
};

// All the decimal digits of `significand * 2^power`.
class Decimal {
  static constexpr u32 limb_base = 1'000'000'000;
  u32 limbs[87];
  int limb_count = 0, count = 1;

  __device__ void multiply_add(u32 factor, u64 carry) {
#pragma nounroll
    for (int i = 0; i < limb_count || carry; ++i) {
      if (i == limb_count) limbs[limb_count++] = 0;
      carry += u64(limbs[i]) * factor;
      limbs[i] = carry % limb_base, carry /= limb_base;
    }
  }

  // Counted from the first.
  __device__ u32 digit(int index) const {
    const int place = count - 1 - index;
    if (place < 0 || limb_count == 0) return 0;
    u32 limb = limbs[place / 9];
    for (int i = 0; i < place % 9; ++i) limb /= 10;
    return limb % 10;
  }

 public:
  int exponent = 0;

  // A negative power of two is that power of ten, times the positive one of five.
  __device__ Decimal(u64 significand, int power) {
    if (!significand) return;
    multiply_add(1, significand);
    for (int i = 0; i < greater(power, -power); ++i) multiply_add(power < 0 ? 5 : 2, 0);
    count = 9 * (limb_count - 1) + digit_count(limbs[limb_count - 1], 10);
    exponent = count - 1 + lesser(power, 0);
  }

  // To nearest even. `digits` is at least 1.
  __device__ Rounded round(int digits) const {
    digits = lesser(digits, count);
    bool breaks_tie = digit(digits - 1) % 2;
    for (int i = digits + 1; i < count; ++i) breaks_tie |= digit(i) != 0;
    const bool upward = digit(digits) + breaks_tie > 5;
    while (digits > 0 && digit(digits - 1) == (upward ? 9 : 0)) --digits;
    return {exponent + (upward && digits == 0), greater(digits, 1)};
  }
};

LOCAL int fraction_length(const Conversion &it, int digits) { return digits > 0 ? 1 + digits : it.alternate; }

// The letter, the sign and the digits.
LOCAL int exponent_length(int exponent, int least_digits) {
  return 2 + greater(digit_count(greater(exponent, -exponent), 10), least_digits);
}

LOCAL int decimal_length(const Conversion &it, const Decimal &decimal) {
  const char style = it.letter | 0x20;
  const int precision = it.precision < 0 ? 6 : it.precision;
  const int kept = greater(precision + (style == 'f' ? decimal.exponent + 1 : style == 'e'), 1);
  const Rounded rounded = decimal.round(kept);
  const int shown = style == 'g' && !it.alternate ? rounded.digits : kept;
  if (style == 'e' || (style == 'g' && (rounded.exponent < -4 || rounded.exponent >= kept)))
    return 1 + fraction_length(it, shown - 1) + exponent_length(rounded.exponent, 2);
  return greater(rounded.exponent + 1, 1) +
         fraction_length(it, style == 'f' ? precision : shown - 1 - rounded.exponent);
}

LOCAL int real_length(const Conversion &it) {
  const int sign = i64(it.argument) < 0 || it.always_signed, biased = it.argument >> 52 & 0x7ff;
  if (biased == 0x7ff) return sign + 3;
  const u64 fraction = it.argument << 12 >> 12, significand = fraction | u64(biased != 0) << 52;
  const int exponent = significand ? greater(biased, 1) - 1023 : 0;
  if ((it.letter | 0x20) != 'a') return sign + decimal_length(it, Decimal(significand, exponent - 52));
  const int digits = it.precision < 0 ? 13 - __builtin_ctzg(fraction, 52) / 4 : it.precision;
  return sign + 3 + fraction_length(it, digits) + exponent_length(exponent, 1);
}

// Before it is padded to its width. Negative for what is printed as it stands.
LOCAL int converted_length(Conversion it) {
  const char lower = it.letter | 0x20;
  if (lower == 'a' || (lower >= 'e' && lower <= 'g')) return real_length(it);
  if (it.letter == 's') return text_length(it);
  if (it.letter == 'c') return 1;
  if (it.letter == 'p') {
    if (!it.argument) return sizeof "(nil)" - 1;
    it.bits = 64, it.alternate = true;
  }
  const bool is_signed = it.letter == 'd' || it.letter == 'i';
  if (is_signed || it.letter == 'u') return integer_length(it, 10, is_signed);
  const u32 base = lower == 'x' || it.letter == 'p' ? 16 : it.letter == 'o' ? 8 : lower == 'b' ? 2 : 0;
  return base ? integer_length(it, base, false) : -1;
}

EXPORT __attribute__((noinline)) int __hipspv_measuring_printf(const char *text, const u64 *arguments, u32 count) {
  if (__hipspv_printf(text, arguments, count) < 0) return -1;
  int total = 0;
  for (Format format = {text, arguments, count}; !format.is_done();) {
    const Conversion it = format.next();
    const int length = converted_length(it);
    if (it.letter != 'n') total += length < 0 ? it.length : greater(length, greater(it.width, -it.width));
  }
  return total;
}
