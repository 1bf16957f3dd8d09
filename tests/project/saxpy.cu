// CUDA, to be ported or compiled as it is.
#include <cuda_runtime.h>

#include <cstdio>

__global__ void saxpy(float a, const float *x, float *y) { y[threadIdx.x] += a * x[threadIdx.x]; }

int main() {
  float x[4] = {1, 2, 3, 4}, *device;
  if (cudaMalloc(&device, sizeof x) != cudaSuccess) return 1;
  cudaMemcpy(device, x, sizeof x, cudaMemcpyHostToDevice);
  saxpy<<<1, 4>>>(2, device, device);
  cudaMemcpy(x, device, sizeof x, cudaMemcpyDeviceToHost);
  printf("result %g\n", x[0] + x[1] + x[2] + x[3]);
  return cudaGetLastError() != cudaSuccess;
}
