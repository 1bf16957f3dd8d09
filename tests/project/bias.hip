__device__ int bias = 100;
