// A thread's own arrays, indexed by loaded values: in a branch that few threads take, and less a large constant.
#include "check.h"

constexpr int THREADS = 64, ROWS = 100, STEP = 100003;

__global__ void count(int *out, const int *keys, const int *bins, int threads) {
  int counts[2] = {}, letters[2] = {0, 7}, wanted[5];
  int thread = threadIdx.x, width = 0;
  if (thread >= threads) return;
  for (int i = 0; i < 4; i++) width += (thread + 1) >> i != 0;
  for (int i = 0; i < width; i++) wanted[i] = thread * STEP;
  for (int row = 0; row < ROWS; row++) {
    bool matches = true;
    for (int i = 0; i < width; i++) {
      if (keys[row * 8 + i + thread % 3] != wanted[i]) {
        matches = false;
        break;
      }
    }
    if (matches) counts[bins[row * 2]]++;
  }
  out[thread] = counts[0] + 1000 * counts[1];
  letters[thread % 2] += counts[1];
  out[thread] += letters[bins[1] - 'a'];
}

int main() {
  int *out, *keys, *bins;
  CHECK(hipMallocManaged(&out, THREADS * sizeof(int)));
  CHECK(hipMallocManaged(&keys, 8 * ROWS * sizeof(int)));
  CHECK(hipMallocManaged(&bins, 2 * ROWS * sizeof(int)));
  for (int i = 0; i < 8 * ROWS; i++) keys[i] = i / 8 == ROWS - 1 ? 5 * STEP : 0x7654321;
  for (int row = 0; row < ROWS; row++) bins[2 * row] = 1, bins[2 * row + 1] = 'b';
  count<<<1, THREADS>>>(out, keys, bins, THREADS);
  CHECK(hipDeviceSynchronize());
  for (int thread = 0; thread < THREADS; thread++) CHECK_EQ_AT(thread, out[thread], thread == 5 ? 1008 : 7);
  return pass();
}
