// Device malloc and new give aligned blocks that never overlap and outlive their kernel; freed memory is reused at any
// size; an exhausted heap gives null; hipLimitMallocHeapSize sets how much there is.
#include "check.h"

#include <algorithm>
#include <vector>

const size_t HEAP = 1 << 20;
const int THREADS = 512;

struct Block {
  unsigned char *bytes;
  size_t size;
  bool intact;
};

// Frees the thread's block, and takes one of the size that the host has put in its place.
__global__ void replace(Block *blocks, const size_t *sizes) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  Block &block = blocks[thread];
  block.intact = !block.bytes || (block.bytes[0] == thread % 251 && block.bytes[block.size - 1] == thread % 251);
  free(block.bytes);
  block.size = sizes[thread];
  block.bytes = block.size ? static_cast<unsigned char *>(malloc(block.size)) : nullptr;
  if (block.bytes) block.bytes[0] = block.bytes[block.size - 1] = thread % 251;
}

struct Node {
  int value;
  Node *next;
  __device__ ~Node() { delete next; }
};

__global__ void build_and_sum(int *sums) {
  int *squares = new int[threadIdx.x + 1];
  Node *list = nullptr;
  for (int i = 0; i <= threadIdx.x; ++i) squares[i] = i * i;
  for (int i = 0; i < 4; ++i) list = new Node{squares[threadIdx.x] + i, list};
  sums[threadIdx.x] = 0;
  for (Node *node = list; node; node = node->next) sums[threadIdx.x] += node->value;
  delete list;
  delete[] squares;
}

Block *blocks;
size_t *sizes;

// Gives the number of threads that got their block.
template <class SizeOf>
int replace_with(SizeOf size_of) {
  for (int thread = 0; thread < THREADS; ++thread) sizes[thread] = size_of(thread);
  replace<<<THREADS / 64, 64>>>(blocks, sizes);
  CHECK(hipDeviceSynchronize());
  std::vector<Block> live;
  for (int thread = 0; thread < THREADS; ++thread) {
    CHECK_EQ_AT(thread, blocks[thread].intact, true);
    CHECK_EQ_AT(thread, uintptr_t(blocks[thread].bytes) % 16, 0u);
    if (blocks[thread].bytes) live.push_back(blocks[thread]);
  }
  std::sort(live.begin(), live.end(), [](Block a, Block b) { return a.bytes < b.bytes; });
  for (size_t i = 1; i < live.size(); ++i) CHECK_THAT(live[i - 1].bytes + live[i - 1].size <= live[i].bytes);
  return live.size();
}

int main() {
  size_t limit;
  CHECK(hipDeviceSetLimit(hipLimitMallocHeapSize, HEAP));
  CHECK(hipDeviceGetLimit(&limit, hipLimitMallocHeapSize));
  CHECK_EQ(limit, HEAP);
  CHECK(hipMallocManaged(&blocks, THREADS * sizeof *blocks));
  CHECK(hipMallocManaged(&sizes, THREADS * sizeof *sizes));
  memset(blocks, 0, THREADS * sizeof *blocks);

  auto nothing = [](int) { return 0; };
  // Ten times the heap passes through it.
  for (int round = 0; round < 40; ++round)
    CHECK_EQ_AT(round, replace_with([&](int thread) { return 1 + (thread * 61 + round * 17) % 1100; }), THREADS);
  replace_with(nothing);
  int served = replace_with([](int) { return 16000; });
  CHECK_THAT(served >= 48 && served <= 70);
  replace_with(nothing);
  CHECK_EQ(replace_with([](int thread) { return thread == 5 ? HEAP : 0; }), 1);
  CHECK_EQ(replace_with([](int thread) { return thread % 2 ? 2 * HEAP : SIZE_MAX; }), 0);

  int *sums;
  CHECK(hipMallocManaged(&sums, 64 * sizeof(int)));
  build_and_sum<<<1, 64>>>(sums);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 64; ++i) CHECK_EQ_AT(i, sums[i], 4 * i * i + 6);
  CHECK_EQ(replace_with([](int thread) { return thread == 0 ? HEAP : 0; }), 1);
  return pass();
}
