// Static and unnamed-namespace kernels and variables with equal names in two files stay
// distinct, while a kernel template instantiated in both works from either.
// WITH: same_name_two_files.part2.hip
#include "check.h"

static __device__ int secret = 10;
static __global__ void stamp(int *out) { out[0] = 1000 + secret; }
namespace {
__global__ void hidden(int *out) { out[1] = 3000 + secret++; }
}  // namespace
template <int K>
__global__ void common(int *out, int v) {
  out[2] = v * K;
}

hipError_t run_other_file(int *out);

static void run_this_file(int *out) {
  stamp<<<1, 1>>>(out);
  CHECK(hipGetLastError());
  hidden<<<1, 1>>>(out);
  CHECK(hipGetLastError());
  common<7><<<1, 1>>>(out, 2);
  CHECK(hipGetLastError());
}

int main() {
  int got[9], *d, mine = 0;
  CHECK(hipMalloc((void **)&d, sizeof got));
  run_this_file(d);
  CHECK(run_other_file(d + 3));
  run_this_file(d + 6);
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  const int want[9] = {1010, 3010, 14, 2055, 4055, 21, 1011, 3011, 14};
  for (int i = 0; i < 9; i++) CHECK_EQ_AT(i, got[i], want[i]);
  CHECK(hipMemcpyFromSymbol(&mine, HIP_SYMBOL(secret), sizeof mine));
  CHECK_EQ(mine, 12);
  CHECK(hipFree(d));
  return pass();
}
