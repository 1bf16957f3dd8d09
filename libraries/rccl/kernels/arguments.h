#pragma once

#include <stddef.h>

enum { VECTOR_BYTES = 16 };

typedef struct {
  char *to;
  const char *from;
  size_t bytes;
  // So many bytes come before the first whole vector, on both sides.
  size_t head;
} CopyArguments;
