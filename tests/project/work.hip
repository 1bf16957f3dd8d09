// Kernels whose operations and bytes can be counted by hand.
#include <hip/hip_runtime.h>

#include <cstdio>

constexpr int ITEMS = 1 << 20, SIDE = 1024, ORDER = 256, TILE = 16;

__global__ void triad(double *a, const double *b, const double *c, double factor) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = b[i] + factor * c[i];
}

__global__ void stencil(float *out, const float *in, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y, i = y * side + x;
  if (x == 0 || y == 0 || x == side - 1 || y == side - 1) return;
  out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
}

template <class T>
__global__ void product(T *c, const T *a, const T *b, int order) {
  __shared__ T rows[TILE][TILE], columns[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  T sum = 0;
  for (int start = 0; start < order; start += TILE) {
    rows[y][x] = a[row * order + start + x];
    columns[y][x] = b[(start + y) * order + column];
    __syncthreads();
    for (int k = 0; k < TILE; ++k) sum += rows[y][k] * columns[k][x];
    __syncthreads();
  }
  c[row * order + column] = sum;
}

__device__ float total;

// Neither may seem to have run twice. The second cannot run on copies.
__global__ void bump(float *value) { *value += 1; }
__global__ void tally(const float *value) { total += *value; }

int main() {
  double *arrays[3];
  for (double *&array : arrays)
    if (hipMalloc(&array, ITEMS * 8) || hipMemset(array, 0, ITEMS * 8)) return 1;
  auto [a, b, c] = arrays;
  for (int repeat = 0; repeat < 3; ++repeat) {
    triad<<<ITEMS / 256, 256>>>(a, b, c, 3);
    stencil<<<dim3(SIDE / 256, SIDE), 256>>>((float *)a, (float *)b, SIDE);
    product<<<dim3(ORDER / TILE, ORDER / TILE), dim3(TILE, TILE)>>>((float *)a, (float *)b, (float *)c, ORDER);
    bump<<<1, 1>>>((float *)b + 2 * ITEMS - 1);
    if (hipMemset(b + ITEMS - 1, 0, 4)) return 1;
  }
  tally<<<1, 1>>>((float *)b + 2 * ITEMS - 1);
  float result;
  if (hipMemcpyFromSymbol(&result, total, sizeof result)) return 1;
  printf("total %g\n", result);
}
