// Reads a format of printf, as the runtime's report module does when it prints.
#pragma once

#include "library.h"

struct Conversion {
  // Zero for `%%`, and for what is printed as it stands: plain text, and conversions that lack an argument.
  char letter;
  u64 argument;
  // Of an integer, by its length modifier. For text, 64 means wide characters.
  u32 bits = 32;
  bool alternate, always_signed;
  int width;
  // Negative if there is none.
  int precision = -1;
  // The characters of the format that it stands for; 1 for `%%`.
  u32 length;
};

// `set` is of letters alone, or of characters below '@' alone.
template <size_t size>
LOCAL bool is_among(char c, const char (&set)[size]) {
  u64 mask = 0;
#pragma unroll
  for (size_t i = 0; i + 1 < size; ++i) mask |= u64(1) << set[i] % 64;
  return (u8(c) / 64 == set[0] / 64) & mask >> u8(c) % 64;
}

struct Format {
  const char *at;
  const u64 *arguments;
  u32 arguments_left;

  __device__ bool is_done() const { return !*at; }

  // A conversion ends at its first character that is no flag, number or length, and takes an argument if that is a
  // letter. Drivers build this once for each call, so it has few branches.
  __device__ Conversion next() {
    Conversion it = {.length = 1};
    bool goes_on = *at++ == '%';
#pragma nounroll
    while (goes_on) {
      const char c = *at;
      const bool is_digit = u8(c - '0') < 10, is_long = is_among(c, "lLjzt"),
                 is_star = (c == '*') & (arguments_left > 0);
      goes_on = is_digit | is_long | is_star | (c == 'h') | is_among(c, " #'+-.");
      const bool is_letter = !goes_on & (u8((c | 0x20) - 'a') < 26) & (arguments_left > 0);
      if (is_star | is_letter) --arguments_left, it.argument = *arguments++;
      it.letter = is_letter ? c : 0;
      it.length = c == '%' ? 1 : it.length + (c != 0);
      it.alternate |= c == '#';
      it.always_signed |= is_among(c, "+ ");
      it.bits = is_long ? 64 : it.bits >> (c == 'h');
      const bool is_width = it.precision < 0;
      const int before = is_width ? it.width : it.precision;
      const int number = is_star ? it.argument : is_digit ? before * 10u + (c - '0') : before;
      it.width = is_width ? number : it.width;
      it.precision = c == '.' ? 0 : is_width ? -1 : number;
      at += c != 0;
    }
    return it;
  }
};

// Leaves a record for the host to print. Gives 0, or -1 if the buffer is full.
EXPORT int __hipspv_printf(const char *format, const u64 *arguments, u32 count);
