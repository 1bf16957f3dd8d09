// What the generated kernels are written in. model.rs gives each its meaning.
#include <vector>

#include "check.h"

#define BEGIN(count)                                                                      \
  constexpr unsigned threads = count;                                                     \
  __shared__ unsigned ring[threads];                                                      \
  __shared__ volatile unsigned slots[threads + warpSize];                                 \
  const unsigned t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); \
  const unsigned lane = t % warpSize;                                                     \
  unsigned x = data[blockIdx.x * threads + t], y = 0;
#define END                                 \
  {                                         \
    ring[t] = x;                            \
    data[blockIdx.x * threads + t] = x ^ y; \
    return;                                 \
  }

#define SEE(value) y = y * 31 + (value)
#define STIR(factor) x = x * factor + y

#define CHAIN(shuffle, width)                                                                                   \
  {                                                                                                             \
    unsigned sum = x;                                                                                           \
    for (unsigned distance = 1; distance < width; distance *= 2) sum = sum * 3 + shuffle(sum, distance, width); \
    SEE(sum);                                                                                                   \
  }

#define OFFER(distance) (ring[t] = x, __syncthreads(), SEE(ring[(t + distance) % threads]))
#define ROTATE(distance) OFFER(distance), __syncthreads();
#define ROTATE_APART(condition, distance) \
  if (condition) {                        \
    STIR(3), OFFER(distance);             \
  } else {                                \
    STIR(5), OFFER(distance);             \
  }                                       \
  __syncthreads();

#define SWAP_APART(condition, bits)                                              \
  {                                                                              \
    unsigned long long present = __ballot_sync(~0ull, 1);                        \
    if (condition) {                                                             \
      SEE(if_member(present, lane ^ bits, __shfl_xor_sync(~0ull, x * 3, bits))); \
    } else {                                                                     \
      SEE(if_member(present, lane ^ bits, __shfl_xor_sync(~0ull, x * 5, bits))); \
    }                                                                            \
  }
#define SWAP_VOLATILE(bits)                               \
  {                                                       \
    unsigned long long active = __activemask();           \
    slots[t] = x;                                         \
    SEE(if_member(active, lane ^ bits, slots[t ^ bits])); \
  }

__device__ unsigned digest(unsigned long long mask) { return unsigned(mask) + unsigned(mask >> 32) * 3; }
__device__ unsigned if_member(unsigned long long mask, unsigned lane, unsigned value) {
  return mask >> lane & 1 ? value : 0;
}

__device__ unsigned source(unsigned lane, unsigned index, unsigned width) {
  return lane / width * width + index % width;
}
__device__ unsigned source_up(unsigned lane, unsigned distance, unsigned width) {
  return lane % width >= distance ? lane - distance : lane;
}
__device__ unsigned source_down(unsigned lane, unsigned distance, unsigned width) {
  return lane % width + distance < width ? lane + distance : lane;
}
__device__ unsigned source_xor(unsigned lane, unsigned bits, unsigned width) {
  return (lane ^ bits) / width <= lane / width ? lane ^ bits : lane;
}

bool differs(int seed, void (*kernel)(unsigned *), dim3 block, const std::vector<unsigned> &want) {
  std::vector<unsigned> got(want.size());
  for (unsigned i = 0; i < got.size(); i++) got[i] = (i + 1) * SEED_FACTOR;
  unsigned *data;
  size_t bytes = got.size() * sizeof(unsigned);
  // So that a driver's crash can be traced to its kernel.
  fprintf(stderr, "%d ", seed);
  CHECK(hipMalloc(&data, bytes));
  CHECK(hipMemcpy(data, got.data(), bytes, hipMemcpyHostToDevice));
  kernel<<<BLOCKS, block>>>(data);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got.data(), data, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(data));
  size_t first = std::mismatch(got.begin(), got.end(), want.begin()).first - got.begin();
  if (first < got.size()) printf("kernel%d: thread %zu got %u, want %u\n", seed, first, got[first], want[first]);
  return first < got.size();
}
