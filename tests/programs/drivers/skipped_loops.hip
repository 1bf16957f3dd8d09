// PoCL 7 puts barriers into uniform loops. Where a branch skips those, the code after them must still run once.
#include "check.h"

__global__ void sum(unsigned char *out, const unsigned char *in, int n, int stride) {
  __shared__ unsigned ranks[4];
  ranks[threadIdx.z] = threadIdx.z;
  __syncthreads();
  unsigned total = 0;
  for (int i = threadIdx.x; i < n / 16; i += blockDim.x) {
    for (size_t k = 0; k < i % 5; k++) total = total * 5 + in[i * stride + k];
  }
  out[(blockIdx.z * blockDim.z + threadIdx.z) * gridDim.x + blockIdx.x] = total;
}

int main() {
  unsigned char *out;
  CHECK(hipMallocManaged(&out, 64));
  CHECK(hipMemset(out, 9, 64));
  sum<<<2, dim3(1, 1, 3)>>>(out, out + 32, 0, 7);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 32; i++) CHECK_EQ_AT(i, out[i], i < 6 ? 0 : 9);
  return pass();
}
