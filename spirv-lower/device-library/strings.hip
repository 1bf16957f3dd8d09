// The small string functions. The compiler expands memcpy, memmove and memset itself.
#include "library.h"

EXPORT int memcmp(const void *left, const void *right, size_t count) {
  auto *a = static_cast<const u8 *>(left), *b = static_cast<const u8 *>(right);
  for (size_t i = 0; i < count; ++i)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

EXPORT void *memchr(const void *bytes, int wanted, size_t count) {
  auto *at = static_cast<u8 *>(const_cast<void *>(bytes));
  for (size_t i = 0; i < count; ++i)
    if (at[i] == u8(wanted)) return at + i;
  return nullptr;
}

EXPORT size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) ++length;
  return length;
}

EXPORT int strncmp(const char *a, const char *b, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (a[i] != b[i] || !a[i]) return u8(a[i]) - u8(b[i]);
  return 0;
}
EXPORT int strcmp(const char *a, const char *b) { return strncmp(a, b, ~size_t(0)); }

EXPORT char *strcpy(char *to, const char *from) {
  size_t i = 0;
  while ((to[i] = from[i])) ++i;
  return to;
}

EXPORT char *strncpy(char *to, const char *from, size_t count) {
  for (size_t i = 0; i < count; ++i) to[i] = *from ? *from++ : 0;
  return to;
}

EXPORT char *strcat(char *to, const char *from) {
  strcpy(to + strlen(to), from);
  return to;
}
