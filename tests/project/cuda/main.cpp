// Host code, for g++.
#include <cuda_runtime.h>

#include <cstdio>

void launch(int *out);

int main() {
  int *device, result;
  if (cudaMalloc(&device, sizeof result) != cudaSuccess) return 1;
  launch(device);
  if (cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  printf("result %d\n", result);
}
