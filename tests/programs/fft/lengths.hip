// A length for each of VkFFT's algorithms.
// FLAGS: -lhipfft
// SLOW-ON: intel mesa zink pocl system source separate radeonsi neo
// NOT-ON: checked, as its kernels then take minutes to build
#include "problem.h"

int main() {
  return check_problems({
      // One pass, with large and with odd radices.
      {HIPFFT_C2C, {1024}, 70, IN_PLACE},
      {HIPFFT_Z2Z, {7 * 11 * 13}, 2, OUT_OF_PLACE},
      {HIPFFT_R2C, {4096}, 3},
      // Blocks of odd shapes, which Intel's CPU runtime runs as scalar code.
      {HIPFFT_C2R, {26}, 3, OUT_OF_PLACE},
      {HIPFFT_R2C, {277}, 4, OUT_OF_PLACE},
      // More blocks than a grid has rows.
      {HIPFFT_C2C, {2, 2}, 70000, OUT_OF_PLACE},
      // Rader's, by a transform and by products.
      {HIPFFT_C2C, {97}, 3, OUT_OF_PLACE},
      {HIPFFT_D2Z, {2 * 47}, 3},
      // Bluestein's, in one pass and in several.
      {HIPFFT_C2R, {3, 107}, 2},
      {HIPFFT_C2C, {4099}, 2, IN_PLACE},
      {HIPFFT_Z2D, {2 * 1223}, 2, OUT_OF_PLACE},
      // Two passes, along rows and along columns.
      {HIPFFT_Z2Z, {1 << 14}, 2, IN_PLACE},
      {HIPFFT_C2R, {20000}, 2},
      {HIPFFT_R2C, {6561}, 2},
      {HIPFFT_R2C, {2048, 6}, 2, OUT_OF_PLACE},
  });
}
