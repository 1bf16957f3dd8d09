// HIP allows 4 KB of arguments; OpenCL promises 1 KB.
#include "check.h"

constexpr int COUNT = 1020;

struct Table {
  int *out;
  int items[COUNT];
};
static_assert(sizeof(Table) + 2 * sizeof(int) == 4096);

__global__ void copy(Table table, int row, int factor) {
  for (int i = threadIdx.x; i < COUNT; i += blockDim.x) table.out[row * COUNT + i] = factor * table.items[i];
}

int main() {
  constexpr int ROWS = 3;
  static int out[ROWS][COUNT];
  Table table;
  CHECK(hipMalloc(&table.out, sizeof out));
  // Each launch must keep the values that it was given, though the next changes them at once.
  for (int row = 0; row < ROWS; row++) {
    for (int i = 0; i < COUNT; i++) table.items[i] = i + row;
    copy<<<1, 64>>>(table, row, 2);
  }
  CHECK(hipMemcpy(out, table.out, sizeof out, hipMemcpyDeviceToHost));
  for (int row = 0; row < ROWS; row++) {
    for (int i = 0; i < COUNT; i++) CHECK_EQ_AT(i, out[row][i], 2 * (i + row));
  }
  return pass();
}
