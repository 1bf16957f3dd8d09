// Strides and embeddings: those that VkFFT takes as they are, and those that are packed for it.
// FLAGS: -lhipfft
// SLOW-ON: intel mesa zink pocl system source separate radeonsi neo
#include "problem.h"

int main() {
  return check_problems({
      // Padded rows and batches, which differ between the two sides.
      {HIPFFT_C2C, {4, 6}, 3, BOTH, {{4, 7}, 1, 31}, {{5, 9}, 1, 50}},
      {HIPFFT_D2Z, {3, 2, 6}, 2, OUT_OF_PLACE, {{3, 3, 8}, 1, 80}, {{3, 4, 5}, 1, 61}},
      {HIPFFT_C2R, {5, 7}, 2, OUT_OF_PLACE, {{5, 6}, 1, 33}, {{5, 9}, 1, 47}},
      {HIPFFT_R2C, {12}, 3, IN_PLACE, {{12}, 1, 18}, {{7}, 1, 9}},
      // The columns of a matrix, and interleaved images.
      {HIPFFT_C2C, {12}, 37, BOTH, {{12}, 40, 1}, {{12}, 40, 1}},
      {HIPFFT_Z2Z, {2, 3, 4}, 3, OUT_OF_PLACE, {{2, 3, 4}, 3, 1}, {{2, 4, 5}, 4, 1}},
      // Sliding windows, and one window for all.
      {HIPFFT_R2C, {16}, 9, OUT_OF_PLACE, {{16}, 1, 4}, {{9}, 1, 9}},
      {HIPFFT_C2C, {8}, 3, OUT_OF_PLACE, {{8}, 1, 0}, {{8}, 1, 8}},
      // One side is packed, or both.
      {HIPFFT_C2C, {8}, 3, BOTH, {{8}, 3, 1}, {{8}, 1, 8}},
      {HIPFFT_C2C, {8}, 3, BOTH, {{8}, 1, 8}, {{8}, 2, 3 * 7}},
      {HIPFFT_R2C, {4, 6}, 2, BOTH, {{4, 6}, 2, 1}, {{4, 5}, 3, 70}},
      {HIPFFT_Z2D, {10}, 3, BOTH, {{6}, 2, 13}, {{10}, 1, 11}},
      {HIPFFT_C2R, {9}, 3, BOTH, {{5}, 1, 5}, {{9}, 3, 1}},
      // Long rows are read and written in pairs.
      {HIPFFT_R2C, {1 << 15}, 1, OUT_OF_PLACE, {}, {}, true},
      {HIPFFT_C2R, {1 << 15}, 2, OUT_OF_PLACE, {{1}, 1, 40001}, {{1}, 1, 40000}, true},
      // Scaled.
      {HIPFFT_C2C, {8}, 3, BOTH, {}, {}, false, 0.125},
      {HIPFFT_Z2D, {10}, 3, BOTH, {{6}, 2, 13}, {{10}, 1, 11}, false, 0.1},
  });
}
