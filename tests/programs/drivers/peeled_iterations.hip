// Threads that return in a loop of barriers make the kernel a state machine. Intel's CPU runtime takes the first round
// out of that machine's loop, and then loses threads.
#include <vector>

#include "check.h"

__global__ void fold(unsigned *out, int few) {
  __shared__ unsigned shared[256];
  const int count = blockDim.x * blockDim.y * blockDim.z;
  const int rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const int thread = threadIdx.x + blockDim.x * blockIdx.x;
  unsigned sum = 0;
  shared[rank] = rank;
  __syncthreads();
  for (int round = 0; round < few % 4; round++) {
    shared[rank] = sum + rank;
    __syncthreads();
    sum += shared[threadIdx.x * blockDim.y + threadIdx.y];
    __syncthreads();
    if (thread % few == 0) return;
  }
  shared[rank] = sum + rank;
  __syncthreads();
  for (int step = 1; step < count; step *= 2) {
    if (rank % (2 * step) == 0 && rank + step < count) shared[rank] ^= shared[rank + step];
    __syncthreads();
  }
  sum += shared[0];
  __syncthreads();
  shared[rank] = sum + rank;
  __syncthreads();
  out[thread] = sum + shared[rank / 2];
}

// A thread that stays has a sum of 7 times its rank after three rounds. One that returns leaves its rank behind.
void check_block(const unsigned *out, int first, int count) {
  const auto stays = [&](int rank) { return (first + rank) % 7 != 0; };
  std::vector<unsigned> shared(count);
  for (int rank = 0; rank < count; rank++) shared[rank] = stays(rank) ? 8 * rank : rank;
  for (int step = 1; step < count; step *= 2)
    for (int rank = 0; rank + step < count; rank += 2 * step)
      if (stays(rank)) shared[rank] ^= shared[rank + step];
  const unsigned folded = shared[0];
  for (int rank = 0; rank < count; rank++)
    if (stays(rank)) shared[rank] = 8 * rank + folded;
  for (int rank = 0; rank < count; rank++)
    CHECK_EQ_AT(first + rank, out[first + rank], stays(rank) ? 7 * rank + folded + shared[rank / 2] : 0);
}

int main() {
  constexpr int BLOCKS = 32;
  unsigned *out;
  CHECK(hipMallocManaged(&out, BLOCKS * 256 * sizeof *out));
  // The second shape gets a build for any shape.
  for (int count : {100, 256}) {
    CHECK(hipMemset(out, 0, BLOCKS * 256 * sizeof *out));
    fold<<<BLOCKS, count>>>(out, 7);
    CHECK(hipDeviceSynchronize());
    for (int block = 0; block < BLOCKS; block++) check_block(out, block * count, count);
  }
  return pass();
}
