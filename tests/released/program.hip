// Leans on everything that compiled code and the runtime must agree on. It needs module.co, made from this file too.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include "../programs/check.h"

constexpr int THREADS = 64;

struct Arguments {
  char factor;
  int *out;
  double offset;
};
struct Large {
  int numbers[600];
};

__device__ int table[3] = {5, 7, 11};
__device__ int *entry = &table[1];
__constant__ int weights[2];
__managed__ int total;

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

extern "C" __global__ void variables(Arguments a) { *a.out = a.factor * *entry + weights[1] + a.offset; }

__global__ void large_argument(int *out, Large large, int index) { *out = large.numbers[index]; }

__global__ void cooperate(int *out) {
  extern __shared__ int reversed[];
  reversed[THREADS - 1 - threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(&total, __shfl_xor(reversed[threadIdx.x], 1) * (threadIdx.x & 1));
  cooperative_groups::this_grid().sync();
  *out = total;
}

__global__ void services(int *out, int n) {
  int *volatile block = new int(fibonacci(n));
  *out = *block + __half2int_rn(__hmul(__int2half_rn(n), 0.5f)) + sqrtf(n * 10);
  printf("device says %d %s %.2f\n", *block, "and", n / 4.0);
  delete block;
}

__global__ void sample(int *out, hipTextureObject_t texture) { *out = tex2D<float>(texture, 1.0f, 1.0f); }

__global__ void insist(int n) { assert(n == 0); }

hipTextureObject_t make_texture() {
  const float texels[4] = {4, 8, 16, 32};
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipResourceDesc resource = {};
  CHECK(hipMallocArray(&resource.res.array.array, &format, 2, 2));
  CHECK(hipMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 2, hipMemcpyHostToDevice));
  hipTextureDesc sampling = {};
  sampling.filterMode = hipFilterModeLinear;
  hipTextureObject_t texture;
  CHECK(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

int main() {
  int *out;
  CHECK(hipMalloc(&out, sizeof *out));
  auto result = [&] {
    int value;
    CHECK(hipMemcpy(&value, out, sizeof value, hipMemcpyDeviceToHost));
    return value;
  };
  hipDeviceProp_t properties;
  CHECK(hipGetDeviceProperties(&properties, 0));
  CHECK_EQ(properties.warpSize, 32);

  const int host_weights[2] = {100, 200};
  CHECK(hipMemcpyToSymbol(weights, host_weights, sizeof host_weights));
  Arguments arguments = {3, out, 1000};
  variables<<<1, 1>>>(arguments);
  CHECK_EQ(result(), 1221);

  hipModule_t module;
  hipFunction_t function;
  void *parameters[] = {&arguments};
  CHECK(hipModuleLoad(&module, "module.co"));
  CHECK(hipModuleGetFunction(&function, module, "variables"));
  CHECK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
  CHECK_EQ(result(), 1021);

  Large large = {};
  large.numbers[599] = 42;
  large_argument<<<1, 1>>>(out, large, 599);
  CHECK_EQ(result(), 42);

  parameters[0] = &out;
  CHECK(hipLaunchCooperativeKernel(cooperate, 1, THREADS, parameters, THREADS * sizeof(int), nullptr));
  CHECK_EQ(result(), 1024);

  services<<<1, 1>>>(out, 10);
  CHECK_EQ(result(), 70);

  sample<<<1, 1>>>(out, make_texture());
  CHECK_EQ(result(), 15);

  insist<<<1, 1>>>(1);
  CHECK_ERROR(hipDeviceSynchronize(), hipErrorAssert);
  return pass();
}
