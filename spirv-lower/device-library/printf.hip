// printf leaves a record for the host to format, so that every driver prints the same text.
#include "format.h"
#include "report.h"

// Measures text while `limit` is zero, and afterwards stores what fits: a string may have grown in between.
struct Writer {
  char *to;
  u64 length, limit;

  // At most `count` characters of `unit` bytes each, and a zero character. `unit` is a power of two.
  __device__ void put_text(const char *text, u32 count, u32 unit) {
    u64 at = 0;
    char character = 0;
#pragma nounroll
    do {
      const char byte = at < u64(count) * unit ? text[at] : 0;
      if (length < limit) to[length] = byte;
      character = (at & (unit - 1) ? character : 0) | byte;
      ++at, ++length;
    } while ((at & (unit - 1)) | character);
  }
};

LOCAL void put_strings(Writer &writer, Format format) {
  while (!format.is_done()) {
    const Conversion it = format.next();
    if (it.letter == 's' && it.argument)
      writer.put_text(reinterpret_cast<const char *>(it.argument), it.precision, it.bits == 64 ? sizeof(wchar_t) : 1);
  }
}

// The compiler builds a call whose format it knows from the next three functions.

// With its zero, and at most `limit` bytes before that. A null pointer has no text.
EXPORT u64 __hipspv_text_size(const char *text, u32 limit) {
  if (!text) return 0;
  u64 length = 0;
#pragma nounroll
  while (length < limit && text[length]) ++length;
  return length + 1;
}

EXPORT void __hipspv_copy_text(char *to, const char *text, u64 size) {
#pragma nounroll
  for (u64 i = 0; i < size; ++i) to[i] = i + 1 < size ? text[i] : 0;
}

// Null if the record does not fit.
EXPORT u64 *__hipspv_reserve_record(u64 bytes) {
  u64 size = (bytes + 7) / 8 * 8;
  u64 start = atomic_add(&report().used, size);
  if (start >= report().capacity) return nullptr;
  u64 *record = report().output + start / 8;
  bool fits = start + size <= report().capacity;
  record[0] = fits ? size : 0;
  return fits ? record : nullptr;
}

EXPORT __attribute__((noinline)) int __hipspv_printf(const char *format, const u64 *arguments, u32 count) {
  if (!format) return -1;
  Writer writer = {};
  // One loop for both passes halves the code that the driver must build.
#pragma nounroll
  for (;;) {
    writer.put_text(format, ~0u, 1);
    put_strings(writer, {format, arguments, count});
    if (writer.limit) return 0;
    u64 *record = __hipspv_reserve_record(8 * (2 + count) + writer.length);
    if (!record) return -1;
    record[1] = count;
#pragma nounroll
    for (u32 i = 0; i < count; ++i) record[2 + i] = arguments[i];
    writer = {reinterpret_cast<char *>(record + 2 + count), 0, writer.length};
  }
}
