#include "per_file.h"

int through_other_file(int digit, int *out) { return through_this_file(digit, out); }

template <int VALUE>
__global__ void store(int *out) {
  *out = VALUE;
}
template __global__ void store<5>(int *);
