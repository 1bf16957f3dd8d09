// A load through a choice among a thread's own variables sees the stores since the last such load.
#include "check.h"

struct State {
  uint4 words;
  unsigned place;

  __host__ __device__ unsigned pick() {
    return place & 2 ? (place & 1 ? +words.w : +words.z) : (place & 1 ? +words.y : +words.x);
  }
  __host__ __device__ void stir() { words = make_uint4(words.y * 3, words.z * 5, words.w * 7, words.x * 9); }
};

__host__ __device__ void pickThrice(unsigned *row) {
  State state{make_uint4(row[0], row[1], row[2], row[3]), row[4]};
  row[5] = state.pick();
  if (row[0]) state.stir();
  state.stir();
  row[6] = state.pick();
  state.stir();
  row[7] = state.pick();
}

__global__ void run(unsigned *rows) { pickThrice(rows + 8 * threadIdx.x); }

int main() {
  unsigned *rows;
  CHECK(hipMallocManaged(&rows, 4 * 8 * sizeof *rows));
  for (unsigned i = 0; i < 4 * 8; i++) rows[i] = i % 8 == 4 ? i / 8 : i % 8 + 1;
  run<<<1, 4>>>(rows);
  CHECK(hipDeviceSynchronize());
  for (unsigned t = 0; t < 4; t++) {
    unsigned want[8] = {1, 2, 3, 4, t};
    pickThrice(want);
    for (int i = 5; i < 8; i++) CHECK_EQ_AT(8 * t + i, rows[8 * t + i], want[i]);
  }
  return pass();
}
