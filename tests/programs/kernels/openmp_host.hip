// Host code may use OpenMP, and its threads may launch kernels.
// FLAGS: -fopenmp
#include <omp.h>

#include "check.h"

__global__ void mark(int *out, int thread) { out[thread] = 10 + thread; }

int main() {
  int got[3] = {}, *out;
  CHECK(hipMalloc(&out, sizeof got));
#pragma omp parallel num_threads(3)
  mark<<<1, 1>>>(out, omp_get_thread_num());
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < 3; i++) CHECK_EQ_AT(i, got[i], 10 + i);
  return pass();
}
