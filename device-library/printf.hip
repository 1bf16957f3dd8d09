// printf leaves a record for the host to format, so that every driver prints the same text.
#include "report.h"

// Measures text while `limit` is zero, and afterwards stores what fits: a string may have grown in between.
struct Writer {
  char *to;
  u64 length, limit;

  __device__ void put(char byte) {
    if (length < limit) to[length] = byte;
    ++length;
  }

  // At most `count` characters of `unit` bytes each, and a zero character.
  __device__ void put_text(const char *text, u32 count, u32 unit) {
    for (bool more = true; more; --count) {
      more = false;
#pragma nounroll
      for (u32 i = 0; i < unit; ++i) {
        char byte = count ? *text++ : 0;
        put(byte);
        more |= byte != 0;
      }
    }
  }
};

LOCAL bool is_letter(char c) { return u8((c | 0x20) - 'a') < 26; }
LOCAL bool is_flag(char c) { return c == '-' || c == '+' || c == ' ' || c == '#' || c == '\''; }
LOCAL bool is_length(char c) { return c == 'h' || c == 'l' || c == 'L' || c == 'j' || c == 'z' || c == 't'; }

// Follows the format far enough to know which arguments are strings, and how much of each may be read. A conversion
// ends at its first character that is no flag, number or length, and takes an argument if that is a letter.
LOCAL void put_strings(Writer &writer, const char *format, const u64 *arguments, u32 count) {
  bool converting = false, in_precision = false, wide = false;
  u32 next = 0, precision = 0;
  for (char c; (c = *format++) && next < count;) {
    if (c == '%') {
      converting = !converting, in_precision = wide = false;
    } else if (!converting || is_flag(c)) {
      continue;
    } else if (c == '.') {
      in_precision = true, precision = 0;
    } else if (c == '*') {
      precision = arguments[next++];
    } else if (u8(c - '0') < 10) {
      precision = precision * 10 + (c - '0');
    } else if (is_length(c)) {
      wide |= c == 'l';
    } else {
      auto *text = is_letter(c) ? reinterpret_cast<const char *>(arguments[next++]) : nullptr;
      if (c == 's' && text) writer.put_text(text, in_precision ? precision : ~0u, wide ? sizeof(wchar_t) : 1);
      converting = false;
    }
  }
}

// Null if the record does not fit.
LOCAL u64 *reserve(u64 size) {
  u64 start = atomic_add(&report().used, size);
  if (start >= report().capacity) return nullptr;
  u64 *record = report().output + start / 8;
  bool fits = start + size <= report().capacity;
  record[0] = fits ? size : 0;
  return fits ? record : nullptr;
}

// Returns the number of arguments, as CUDA does: the length of the text is not known until the host has formatted it.
EXPORT __attribute__((noinline)) int __hipspv_printf(const char *format, const u64 *arguments, u32 count) {
  if (!format) return -1;
  Writer writer = {};
  // One loop for both passes halves the code that the driver must build.
#pragma nounroll
  for (;;) {
    writer.put_text(format, ~0u, 1);
    put_strings(writer, format, arguments, count);
    if (writer.limit) return count;
    u64 *record = reserve(8 * (2 + count) + (writer.length + 7) / 8 * 8);
    if (!record) return -1;
    record[1] = count;
#pragma nounroll
    for (u32 i = 0; i < count; ++i) record[2 + i] = arguments[i];
    writer = {reinterpret_cast<char *>(record + 2 + count), 0, writer.length};
  }
}
