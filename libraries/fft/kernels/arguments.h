#pragma once

// One side of a copy. All counts are of real numbers.
typedef struct {
  unsigned long long address, strides[4];
  // Of an element: 1, or 2 for a complex one.
  unsigned width;
} CopySide;

// Neighbouring threads differ along the first axis.
typedef struct {
  CopySide from, to;
  unsigned long long lengths[4], count;
  double double_scale;
  float float_scale;
} CopyArguments;
