// Small kernels whose machine code is read. The argument names the one to launch.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void plain(float *out, const float *in, int width, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = 2 * in[i / 3] + in[i % 7 + width];
}

__global__ void divide(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x] / in[threadIdx.x + 64]; }

__global__ void wait(float *out, const float *in, volatile int *flag) {
  while (!*flag) {
  }
  __threadfence();
  out[threadIdx.x] = in[threadIdx.x];
}

__global__ void stray(float *out, const float *in, const float *unknown, bool follows) {
  out[threadIdx.x] = in[threadIdx.x] * (follows ? unknown[threadIdx.x] : 2);
}

__global__ void warps(float *out, const float *in) {
  float value = in[threadIdx.x];
  out[threadIdx.x] = __shfl_xor(value, 1) + __popcll(__ballot(value > 0));
}

int main(int, char **argv) {
  static float unknown[256];
  std::string name = argv[1];
  float *in, *out;
  if (hipMalloc(&in, 1 << 20) || hipMalloc(&out, 1 << 20)) return 2;
  if (name == "plain") plain<<<4, 256>>>(out, in, 100, 1000);
  if (name == "divide") divide<<<1, 64>>>(out, in);
  if (name == "wait") wait<<<1, 64>>>(out, in, (int *)in + 1000);
  if (name == "stray") stray<<<1, 256>>>(out, in, unknown, false);
  if (name == "warps") warps<<<1, 256>>>(out, in);
  if (name.find("reset") == 0) {
    plain<<<4, 256>>>(out, in, 100, 1000);
    if (hipDeviceSynchronize()) return 2;
    hipEvent_t event;
    if (hipEventCreate(&event) || setenv("GPU_IS_RESET", "1", 1)) return 2;
    plain<<<4, 256>>>(out, in, 100, 1000);
    if (name == "reset-copy") return !puts(hipGetErrorName(hipMemcpy(unknown, out, 4, hipMemcpyDefault)));
    if (name == "reset-event") {
      // Any call may be the first to learn of it.
      hipError_t early = hipEventRecord(event);
      return !puts(hipGetErrorName(early ? early : hipEventSynchronize(event)));
    }
  }
  hipError_t error = name == "allocate" ? hipMalloc(&in, atoll(argv[2]) << 20) : hipGetLastError();
  puts(hipGetErrorName(error ? error : hipDeviceSynchronize()));
}
