// Second file: the same kernel and variable names with different bodies and values.
#include <hip/hip_runtime.h>

static __device__ int secret = 20;
static __global__ void stamp(int *out) { out[0] = 2000 + secret; }
namespace {
__global__ void hidden(int *out) { out[1] = 4000 + secret--; }
}  // namespace
template <int K>
__global__ void common(int *out, int v) {
  out[2] = v * K;
}

hipError_t run_other_file(int *out) {
  int value = 55;
  hipError_t e = hipMemcpyToSymbol(HIP_SYMBOL(secret), &value, sizeof value);
  if (e != hipSuccess) return e;
  stamp<<<1, 1>>>(out);
  e = hipGetLastError();
  if (e != hipSuccess) return e;
  hidden<<<1, 1>>>(out);
  e = hipGetLastError();
  if (e != hipSuccess) return e;
  common<7><<<1, 1>>>(out, 3);
  return hipGetLastError();
}
