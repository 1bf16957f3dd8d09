// One flat index, split by division, shifts and masks, and compared with bounds. A CPU takes the lane out of such
// arithmetic where the numbers are multiples of its vectors' width, so each case runs with those and with others.
#include <vector>

#include "check.h"

constexpr int kBlock = 256, kThreads = 256 * kBlock, kTable = 1 << 12;

template <class Index>
__host__ __device__ unsigned mix(const unsigned *table, Index i, Index divisor, Index bound) {
  unsigned sum = table[unsigned(i % divisor) % kTable] + 3 * table[unsigned(i / divisor) % kTable];
  sum += 5 * table[(i >> 4 & 63) * 16 + (i & 15)] + 7 * table[(i >> 3 & 7) + (i & 0xf0)] + (i & 0x1f7) + (i | 32);
  sum += 11 * (i < bound) + 13 * (i <= bound) + 17 * (i > 1023) + 19 * (i >= bound) + 23 * (bound - i < 64);
  return sum + (unsigned char)(i ^ 48) + (signed char)(i + 112) / 16;
}

// The first index may be negative, or wrap around.
template <class Index, long long kFirst, bool kWaits>
__global__ void split(unsigned *out, const unsigned *table, Index divisor, Index bound, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) {
    const Index index = Index(kFirst) + Index(i);
    // Threads that take different sides still hold their own lanes.
    const Index moved = table[i % kTable] & 1 ? index + 32 : index;
    out[i] = mix<Index>(table, index, divisor, bound) + mix<Index>(table, moved, 48, bound);
  }
  if (kWaits) __syncthreads();
}

unsigned *out, *table;

template <class Index, long long kFirst, bool kWaits>
void check() {
  struct Case {
    int divisor, bound, count;
  };
  for (auto [divisor, bound, count] : {Case{96, 4096, 2 * kThreads}, {100, 4099, kThreads + 5}}) {
    CHECK(hipMemset(out, 0, 2 * kThreads * sizeof *out));
    split<Index, kFirst, kWaits><<<kThreads / kBlock, kBlock>>>(out, table, divisor, bound, count);
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < 2 * kThreads; i++) {
      const Index index = Index(kFirst) + Index(i), moved = table[i % kTable] & 1 ? index + 32 : index;
      const unsigned want = mix<Index>(table, index, divisor, bound) + mix<Index>(table, moved, 48, bound);
      CHECK_EQ_AT(i, out[i], i < count ? want : 0);
    }
  }
}

int main() {
  CHECK(hipMallocManaged(&out, 2 * kThreads * sizeof *out));
  CHECK(hipMallocManaged(&table, kTable * sizeof *table));
  for (unsigned i = 0; i < kTable; i++) table[i] = i * 2654435761u >> 7;
  check<int, 0, false>();
  check<int, -4096, true>();
  check<unsigned, -4096, true>();
  check<long long, -24, false>();
  return pass();
}
