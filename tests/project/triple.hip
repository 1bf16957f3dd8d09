// No host code needs this file, nor the one that it needs in turn.
extern __device__ int bias;

__device__ int triple(int value) { return 3 * value + bias; }
