// Transposes a matrix through tiles of shared memory, so that both reads and writes follow rows.
#include <hip/hip_runtime.h>

#include "require.h"

constexpr int TILE = 16, ROWS = 320, COLUMNS = 480;

__global__ void transpose(int *out, const int *in) {
  __shared__ int tile[TILE][TILE + 1];
  int row = blockIdx.y * TILE, column = blockIdx.x * TILE;
  tile[threadIdx.y][threadIdx.x] = in[(row + threadIdx.y) * COLUMNS + column + threadIdx.x];
  __syncthreads();
  out[(column + threadIdx.y) * ROWS + row + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int main() {
  int *in, *out;
  require(hipMallocManaged(&in, ROWS * COLUMNS * sizeof(int)));
  require(hipMallocManaged(&out, ROWS * COLUMNS * sizeof(int)));
  for (int i = 0; i < ROWS * COLUMNS; i++) in[i] = i;

  transpose<<<dim3(COLUMNS / TILE, ROWS / TILE), dim3(TILE, TILE)>>>(out, in);
  require(hipGetLastError());
  require(hipDeviceSynchronize());

  size_t wrong = 0;
  for (int row = 0; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++) wrong += out[column * ROWS + row] != in[row * COLUMNS + column];
  }
  require(hipFree(in));
  require(hipFree(out));
  return verdict(wrong);
}
