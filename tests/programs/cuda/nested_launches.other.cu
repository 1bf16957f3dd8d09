static __global__ void own(float *place) { *place = 8; }

__global__ void inOtherFile(float *place) { own<<<1, 1>>>(place); }
