// A block may have 1,024 threads on every device, in any shape, with barriers, warps and arrays of its own.
// ALSO-ENV: HIPSPV_WITHOUT=large-groups
#include <vector>

#include "check.h"

__device__ __noinline__ int rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

__global__ void number(int *out) { out[blockIdx.x * 1024 + rank()] = threadIdx.x + 2 * threadIdx.y + 3 * threadIdx.z; }

// Each round passes the values one thread on. A thread's pointer and its array last through the barriers.
__global__ void rotate(int *out, int rounds) {
  __shared__ int even[1024], odd[1024];
  int own = rank(), count = blockDim.x * blockDim.y * blockDim.z, history[4] = {}, value = own + blockIdx.x;
  int *mine = own % 2 ? &odd[own] : &even[own];
  for (int round = 0; round < rounds; round++) {
    *mine = value;
    __syncthreads();
    int next = (own + 1) % count;
    history[(own + round) % 4] += value = (next % 2 ? odd : even)[next];
    __syncthreads();
  }
  out[blockIdx.x * 1024 + own] = history[0] + history[1] + history[2] + history[3];
}

__global__ void total(int *out, int active) {
  __shared__ int sum;
  int own = rank();
  if (own == 0) sum = 0;
  int takers = __syncthreads_count(own < active);
  if (own / warpSize * warpSize >= active) return;
  int value = own < active ? own : 0;
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down(value, step);
  if (own % warpSize == 0) atomicAdd(&sum, value);
  __syncthreads();
  if (own == active - 1) out[blockIdx.x] = sum + takers;
}

int main() {
  std::vector<int> got(2048);
  int *out;
  CHECK(hipMalloc(&out, 2048 * sizeof(int)));
  auto fetch = [&] {
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got.data(), out, 2048 * sizeof(int), hipMemcpyDefault));
  };
  for (dim3 block : {dim3(256), dim3(1024), dim3(128), dim3(9, 11, 7)}) {
    int count = block.x * block.y * block.z;
    number<<<2, block>>>(out);
    fetch();
    for (unsigned i = 0; i < count; i++) {
      CHECK_EQ_AT(i, got[1024 + i], i % block.x + 2 * (i / block.x % block.y) + 3 * (i / block.x / block.y));
    }
    if (count < 512) continue;
    rotate<<<2, block>>>(out, 3);
    fetch();
    for (int i = 0; i < count; i++)
      CHECK_EQ_AT(i, got[1024 + i], (i + 1) % count + (i + 2) % count + (i + 3) % count + 3);
    total<<<2, block>>>(out, 600);
    fetch();
    CHECK_EQ(got[1], 599 * 600 / 2 + 600);
  }
  return pass();
}
