// A .cu file that reaches HIP's headers is HIP: it takes no CUDA path, and may define CUDA's names itself.
#include "check.h"

#if defined(__CUDACC__) || defined(__CUDA_ARCH__) || defined(cudaMalloc)
#error This is not compiled as HIP.
#endif

int cudaSuccess = 7;

int main() {
  CHECK_EQ(float4{1}.w + cudaSuccess, 8);
  return pass();
}
