// The memory behind a kernel's only pointer is also reached through one that is loaded, or made of an integer.
#include "check.h"

struct Buffers {
  int *current;
  int cells[64], probes[64];
};

__global__ void through_member(Buffers *buffers) {
  const int i = threadIdx.x;
  buffers->cells[i] = 1;
  buffers->current[i] *= 3;
  buffers->probes[i] = buffers->cells[i];
}

__global__ void through_integer(size_t out, const int *in) {
  int *row = (int *)out;
  row[threadIdx.x] = in[threadIdx.x] + 1;
  row[threadIdx.x] += in[threadIdx.x];
}

// The other pointer is unused, or promises not to alias.
__global__ void beside_others(Buffers *buffers, int *, const int *__restrict__ factor) {
  const int i = threadIdx.x;
  buffers->cells[i] = 1;
  buffers->current[i] *= *factor;
  buffers->probes[i] = buffers->cells[i];
}

int main() {
  Buffers *buffers;
  int *factor;
  CHECK(hipMallocManaged(&buffers, sizeof *buffers));
  CHECK(hipMallocManaged(&factor, sizeof *factor));
  buffers->current = buffers->cells, *factor = 5;
  through_member<<<1, 64>>>(buffers);
  through_integer<<<1, 64>>>(size_t(buffers->probes), buffers->probes);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(buffers->probes[3], 8);
  beside_others<<<1, 64>>>(buffers, factor, factor);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(buffers->probes[3], 5);
  return pass();
}
