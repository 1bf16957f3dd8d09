// Volta's `mma.m8n8k4` on halves, which has a layout of its own: each quad of lanes works out a product with the quad
// that lies 16 further.
#include "ptx.h"

using Factor = u32 __attribute__((ext_vector_type(2)));
using Halves = u32 __attribute__((ext_vector_type(4)));
using Floats = u32 __attribute__((ext_vector_type(8)));

LOCAL float half_at(u32 word, u32 index) { return __builtin_bit_cast(_Float16, u16(word >> 16 * index)); }

// Of element `i` of a lane's sums, in the product's eight rows and columns.
struct Place {
  u32 row, column;
};
LOCAL Place place_of(u32 i, bool are_floats) {
  u32 lower = lane() / 16 * 4;
  if (!are_floats) return {lower + lane() % 4, i};
  return {lower + (lane() & 1) + (i & 2), (i & 4) + (lane() & 2) + (i & 1)};
}

// A, or the transpose of B. A lane has one row, or else one column of four rows.
struct Matrix {
  float elements[8][4];

  __device__ Matrix(Factor own, bool has_rows) {
#pragma nounroll
    for (u32 holder = 0; holder < 8; holder++) {
      u32 source = (lane() & 12) + holder % 4 + holder / 4 * 16;
      Factor words = {__hipspv_shuffle(~0u, own.x, source, 32), __hipspv_shuffle(~0u, own.y, source, 32)};
      for (u32 i = 0; i < 4; i++) {
        (has_rows ? elements[holder][i] : elements[holder / 4 * 4 + i][holder % 4]) = half_at(words[i / 2], i % 2);
      }
    }
  }
};

LOCAL void add_product(float (&sums)[8], Factor a, Factor b, bool a_has_rows, bool b_has_rows, bool are_floats) {
  const Matrix left(a, a_has_rows), right(b, !b_has_rows);
  for (u32 i = 0; i < 8; i++) {
    Place place = place_of(i, are_floats);
    for (u32 k = 0; k < 4; k++) sums[i] += left.elements[place.row][k] * right.elements[place.column][k];
  }
}

PTX_DEFINE(Floats, "-mma.f32", (Factor a, Factor b, Floats c, bool a_has_rows, bool b_has_rows)) {
  float sums[8];
  __builtin_memcpy(sums, &c, sizeof c);
  add_product(sums, a, b, a_has_rows, b_has_rows, true);
  return __builtin_bit_cast(Floats, sums);
}

PTX_DEFINE(Halves, "-mma.f16", (Factor a, Factor b, Halves c, bool a_has_rows, bool b_has_rows)) {
  float sums[8];
  _Float16 rounded[8];
  for (u32 i = 0; i < 8; i++) sums[i] = half_at(c[i / 2], i % 2);
  add_product(sums, a, b, a_has_rows, b_has_rows, false);
  for (u32 i = 0; i < 8; i++) rounded[i] = sums[i];
  return __builtin_bit_cast(Halves, rounded);
}
