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

struct Format {
  const char *at;
  const u64 *arguments;
  u32 arguments_left;

  __device__ bool is_done() const { return !*at; }

  // A conversion ends at its first character that is no flag, number or length, and takes an argument if that is a
  // letter.
  __device__ Conversion next() {
    Conversion it = {.length = 1};
    if (*at++ != '%') return it;
#pragma nounroll
    for (char c; (c = *at);) {
      ++at, ++it.length;
      if (u8(c - '0') < 10 || (c == '*' && arguments_left)) {
        const bool is_width = it.precision < 0;
        const int number = c == '*' ? take() : (is_width ? it.width : it.precision) * 10u + (c - '0');
        it.width = is_width ? number : it.width, it.precision = is_width ? -1 : number;
      } else if (!note_modifier(it, c)) {
        if (c == '%') it.length = 1;
        if (u8((c | 0x20) - 'a') < 26 && arguments_left) it.letter = c, it.argument = take();
        break;
      }
    }
    return it;
  }

  __device__ u64 take() { return --arguments_left, *arguments++; }

  static __device__ bool note_modifier(Conversion &it, char c) {
    const bool is_long = c == 'l' || c == 'L' || c == 'j' || c == 'z' || c == 't';
    it.alternate |= c == '#';
    it.always_signed |= c == '+' || c == ' ';
    it.bits = is_long ? 64 : c == 'h' ? it.bits / 2 : it.bits;
    if (c == '.') it.precision = 0;
    return is_long || c == 'h' || c == '.' || c == '#' || c == '+' || c == ' ' || c == '-' || c == '\'';
  }
};

// Leaves a record for the host to print. Gives 0, or -1 if the buffer is full.
EXPORT int __hipspv_printf(const char *format, const u64 *arguments, u32 count);
