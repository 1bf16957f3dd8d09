// All lanes that share an element update it, with no atomic and no test of the lane. In step, that counts once.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

constexpr int kBlocks = 3, kRows = 21, kColumns = 5, kCells = kBlocks * kRows * kColumns;

// The lanes along x have nothing to share out, and rows end after different rounds.
__global__ void by_rows(int *cells, int rows, int columns) {
  for (int row = threadIdx.y; row < rows; row += blockDim.y)
    for (int column = 0; column < columns; column++) {
      const int cell = (blockIdx.x * rows + row) * columns + column;
      cells[cell] += cell + 1;
    }
}

__global__ void by_warps(int *cells, int count) {
  const int cell = (blockIdx.x * 128 + threadIdx.x) / warpSize;
  if (cell >= count) return;
  int sum = 0;
  for (int i = threadIdx.x % warpSize; i <= cell; i += warpSize) sum++;
  for (int gap = 1; gap < warpSize; gap *= 2) sum += __shfl_xor(sum, gap);
  cells[cell] += sum;
}

__global__ void taken_by_all(int *cells, int *seen) {
  const int value = cells[blockIdx.x];
  cells[blockIdx.x] = 0;
  seen[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

int main() {
  int *cells, *seen;
  CHECK(hipMallocManaged(&cells, kCells * sizeof *cells));
  CHECK(hipMallocManaged(&seen, kBlocks * 32 * sizeof *seen));
  const auto check_added_once = [&](auto launch) {
    for (int i = 0; i < kCells; i++) cells[i] = 1000;
    launch();
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < kCells; i++) CHECK_EQ_AT(i, cells[i], 1001 + i);
  };
  for (const dim3 block : {dim3(32, 4), dim3(4, 16), dim3(2), dim3(1, 8)})
    check_added_once([&] { by_rows<<<kBlocks, block>>>(cells, kRows, kColumns); });
  check_added_once([&] { by_warps<<<kCells, 128>>>(cells, kCells); });

  taken_by_all<<<kBlocks, 32>>>(cells, seen);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < kBlocks * 32; i++) CHECK_EQ_AT(i, seen[i], 1001 + i / 32);
  return pass();
}
