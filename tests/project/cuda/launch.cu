__device__ int weight();

__global__ void weigh(int *out) {
#ifdef __CUDA_ARCH__
  *out = weight() + __CUDA_ARCH__;
#endif
}

void launch(int *out) { weigh<<<1, 1>>>(out); }
