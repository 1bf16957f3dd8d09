// PTX's instructions on memory, warps and blocks, and the addresses of shared memory. nvcc builds this too.
// FLAGS: -arch=sm_80
// SLOW-ON: pocl system source zink radeonsi neo
#include <cuda_pipeline.h>

#include "cuda/expect.h"

using u64 = unsigned long long;

constexpr unsigned threads = 64;

__device__ unsigned shared_address(const void *pointer) { return unsigned(__cvta_generic_to_shared(pointer)); }
__device__ unsigned load_shared(unsigned address) {
  unsigned word;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(word) : "r"(address) : "memory");
  return word;
}

// Each check that fails leaves its line.
#define HOLDS(...) ((__VA_ARGS__) ? 0 : atomicMax(failed_line, __LINE__))

__global__ void warps(int *failed_line) {
  const unsigned rank = threadIdx.x + blockDim.x * threadIdx.y;
  unsigned lane, below, y, got, is_valid;
  asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt; mov.u32 %2, %%tid.y;" : "=r"(lane), "=r"(below), "=r"(y));
  HOLDS(lane == rank % 32 && below == (1u << lane) - 1 && y == threadIdx.y);

  // A scan in segments of eight lanes.
  unsigned sum = rank;
  for (unsigned distance = 1; distance < 8; distance *= 2) {
    asm volatile("{ .reg .u32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0x1800, -1; @p add.u32 %0, %0, r; }"
                 : "+r"(sum)
                 : "r"(distance));
  }
  HOLDS(sum == (rank / 8 * 8 + rank) * (rank % 8 + 1) / 2);

#define SHUFFLE(mode, operand, bounds)                                                                \
  asm volatile("{ .reg .pred p; shfl.sync." mode ".b32 %0|p, %2, %3, %4, -1; selp.u32 %1, 1, 0, p; }" \
               : "=r"(got), "=r"(is_valid)                                                            \
               : "r"(rank), "r"(operand), "r"(bounds))
  SHUFFLE("down", 35, 20);
  HOLDS(is_valid == (lane + 3 <= 20) && got == rank + 3 * is_valid);
  SHUFFLE("bfly", 16, 0x101f);
  HOLDS(is_valid == (lane >= 16) && got == rank - 16 * is_valid);
  SHUFFLE("idx", lane + 1, 0x1c1f);
  HOLDS(is_valid && got == rank / 4 * 4 + (rank + 1) % 4);

  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 5; vote.sync.ballot.b32 %0, !p, -1; }" : "=r"(got) : "r"(lane));
  HOLDS(got == ~31u);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.uni.pred p, p, -1; selp.u32 %0, 1, 0, p; }"
               : "=r"(got)
               : "r"(rank));
  HOLDS(got == (rank < 32));
  asm volatile("match.any.sync.b64 %0, %1, -1;" : "=r"(got) : "l"(u64(lane / 16) << 40));
  HOLDS(got == 0xffffu << (lane & 16));
  asm volatile("redux.sync.min.s32 %0, %1, -1;" : "=r"(got) : "r"(3 - lane));
  HOLDS(int(got) == -28);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 41; bar.red.popc.u32 %0, 0, p; }" : "=r"(got) : "r"(rank));
  HOLDS(got == 41);

  if (rank >= 32) asm volatile("exit;");
  HOLDS(rank < 32);
}

__global__ void memory(int *failed_line, const unsigned *numbers, unsigned *counters, int which) {
  __shared__ __align__(128) unsigned first[threads], second[4 * threads];
  extern __shared__ __align__(16) unsigned dynamic[];
  const unsigned t = threadIdx.x;
  uint4 v;
  asm("ld.global.nc.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4+16];"
      : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
      : "l"(numbers + 4 * t));
  HOLDS(v.x == 4 * t + 4 && v.w == 4 * t + 7);
  int byte;
  asm volatile("ld.relaxed.gpu.s8 %0, [%1];" : "=r"(byte) : "l"(numbers + 200));
  HOLDS(byte == -56);

  // Addresses take any arithmetic, pass through memory, and lead to the right variable.
  asm volatile("st.shared.u32 [%0], %1;" ::"r"(shared_address(first) + 4 * t), "r"(100 + t) : "memory");
  dynamic[t] = 200 + t;
  second[t] = shared_address(t % 2 == which ? dynamic + t : first + t);
  asm volatile("bar.sync 0;" ::: "memory");
  HOLDS(first[63 - t] == 163 - t && load_shared(shared_address(first + t) ^ 16) == 100 + (t ^ 4));
  HOLDS(load_shared(second[t ^ 1]) == (t % 2 == which ? 100 : 200) + (t ^ 1));
  HOLDS(__cvta_shared_to_generic(shared_address(dynamic + t)) == dynamic + t);
  unsigned word, spaces;
  asm volatile(
      "{ .reg .u64 a; .reg .pred p, q; cvta.to.shared.u64 a, %2; ld.shared.u32 %0, [a+-4];"
      "isspacep.shared p, %2; isspacep.global q, %2; selp.u32 %1, 1, 0, p; @q add.u32 %1, %1, 2; }"
      : "=r"(word), "=r"(spaces)
      : "l"(dynamic + t + 1)
      : "memory");
  HOLDS(word == 200 + t && spaces == 1);
  __syncthreads();

  // Whole copies, ones that end in zeros, and one in a later group.
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(second + 4 * t)),
               "l"(__cvta_generic_to_global(numbers + 4 * t)), "r"(t % 17));
  asm volatile("cp.async.commit_group;");
  __pipeline_memcpy_async(first + t, numbers + 63 - t, 4);
  __pipeline_commit();
  asm volatile("cp.async.wait_group %0;" ::"n"(1) : "memory");
  for (unsigned i = 0; i < 4; i++) HOLDS(second[4 * t + i] == (4 * i < t % 17 ? 4 * t + i : 0));
  __pipeline_wait_prior(0);
  HOLDS(first[t] == 63 - t);

  asm volatile("red.release.gpu.global.add.u32 [%0], 2; fence.acq_rel.gpu;" ::"l"(counters) : "memory");
  asm volatile("atom.inc.u32 %0, [%1+4], 9;" : "=r"(word) : "l"(counters) : "memory");
  HOLDS(word <= 9);
  asm volatile("red.global.max.s32 [%0+8], %1;" ::"l"(counters), "r"(5 - t) : "memory");
  asm volatile("red.global.add.noftz.f16x2 [%0+12], %1;" ::"l"(counters), "r"(0x40003c00) : "memory");
  asm volatile("atom.cas.acq_rel.cta.shared.b32 %0, [%1], %2, 7;"
               : "=r"(word)
               : "r"(shared_address(first + t)), "r"(t < 32 ? 63 - t : ~0u)
               : "memory");
  HOLDS(word == 63 - t && first[t] == (t < 32 ? 7 : word));
}

__global__ void phases(int *failed_line) {
  __shared__ __mbarrier_t barrier;
  __shared__ unsigned rounds[3][threads];
  if (threadIdx.x == 0) __mbarrier_init(&barrier, threads);
  __syncthreads();
  for (unsigned round = 0; round < 3; round++) {
    rounds[round][threadIdx.x] = round + threadIdx.x;
    if (round == 1 && threadIdx.x >= 48) return void(__mbarrier_arrive_and_drop(&barrier));
    __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) continue;
    HOLDS(rounds[round][47 - threadIdx.x % 48] == round + 47 - threadIdx.x % 48);
  }
}

// One block writes pairs of equal numbers while the others read them.
__global__ void pairs(int *failed_line, u64 *pair) {
  for (u64 i = 0, x, y; i < 2000; i++) {
    if (blockIdx.x == 0) {
      asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %1};" ::"l"(pair), "l"(i) : "memory");
    } else {
      asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(x), "=l"(y) : "l"(pair) : "memory");
      HOLDS(x == y);
    }
  }
}

int main() {
  struct Data {
    unsigned numbers[5 * threads], counters[4];
    u64 pair[2];
    int failed_line;
  } *data;
  SUCCEEDS(cudaMallocManaged(&data, sizeof *data));
  *data = {};
  for (unsigned i = 0; i < 5 * threads; i++) data->numbers[i] = i;
  warps<<<1, dim3(16, threads / 16)>>>(&data->failed_line);
  memory<<<1, threads, threads * sizeof(unsigned)>>>(&data->failed_line, data->numbers, data->counters, 1);
  phases<<<1, threads>>>(&data->failed_line);
  pairs<<<2, 1>>>(&data->failed_line, data->pair);
  SUCCEEDS(cudaGetLastError());
  SUCCEEDS(cudaDeviceSynchronize());
  if (data->failed_line) printf("the check in line %d fails\n", data->failed_line);
  EXPECT(data->failed_line == 0);
  EXPECT(data->counters[0] == 128 && data->counters[1] == 4 && data->counters[2] == 5);
  EXPECT(data->counters[3] == 0x58005400 && data->pair[1] == 1999);
  puts("PASS");
}
