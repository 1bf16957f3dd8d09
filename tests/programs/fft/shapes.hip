// Each type and rank in the basic layout, in place and out of place.
// FLAGS: -lhipfft
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#include "problem.h"

int main() {
  return check_problems({
      {HIPFFT_Z2Z, {60}, 5},
      {HIPFFT_R2C, {30}, 3},
      {HIPFFT_Z2D, {15}, 3},
      {HIPFFT_C2R, {3, 10}, 2},
      {HIPFFT_D2Z, {3, 4, 5}, 1, OUT_OF_PLACE},
      // Axes of length 1.
      {HIPFFT_C2C, {1}, 7},
      {HIPFFT_R2C, {1, 1}, 3},
      {HIPFFT_C2R, {4, 1}, 3},
  });
}
