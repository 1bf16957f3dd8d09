// Types and intrinsics have the layouts and results of CUDA's, where HIP's differ. nvcc takes this file too, once
// check.h's line and main are removed.
// FLAGS: -arch=sm_80
// WITH: plain_host.cpp
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

#include "check.h"
#include "particle.h"

namespace cg = cooperative_groups;

template <class T>
constexpr bool has_layout(size_t size, size_t alignment) {
  return sizeof(T) == size && alignof(T) == alignment;
}
static_assert(has_layout<double4>(32, 16) && has_layout<long4>(32, 16) && has_layout<ulong4>(32, 16));
static_assert(has_layout<longlong4>(32, 16) && has_layout<ulonglong4>(32, 16) && has_layout<double3>(24, 8));
static_assert(has_layout<char4>(4, 4) && has_layout<short4>(8, 8) && has_layout<float4>(16, 16));
static_assert(has_layout<half2>(4, 4) && has_layout<nv_bfloat162>(4, 4) && has_layout<cuDoubleComplex>(16, 16));

#define GIVES(Type, ...) static_assert(std::is_same_v<decltype(__VA_ARGS__), Type>)

__device__ void results(cg::thread_group any, cg::grid_group grid, cg::coalesced_group some,
                        cg::thread_block_tile<16> tile, char byte, int word) {
  GIVES(signed char, char4().x);
  GIVES(int, __popc(1) + __popcll(1) + __ffs(1) + __ffsll(1) + __clz(1));
  GIVES(clock_t, clock());
  GIVES(int, min(byte, byte));
  GIVES(unsigned, max(word, 1u));
  GIVES(float, j0(1.0f) + yn(2, 1.0f) + cyl_bessel_i1(1.0f));
  GIVES(double, pow(1.0f, word));
  GIVES(unsigned, __ballot_sync(1, 1) | __activemask() | __match_any_sync(1, 1.0));
  GIVES(int, __shfl_sync(1, byte, 0));
  GIVES(int, __reduce_max_sync(1, byte));
  GIVES(unsigned, __reduce_or_sync(1, word));
  GIVES(unsigned, tile.ballot(1) | tile.match_any(1) | tile.match_all(1, word) | some.ballot(1));
  GIVES(unsigned, tile.size() + some.size() + some.thread_rank() + cg::this_thread_block().size());
  GIVES(unsigned long long, any.size());
  GIVES(unsigned long long, grid.thread_rank());
  GIVES(unsigned long long, grid.num_blocks());
  GIVES(char, tile.shfl(byte, 0));
}

__global__ void compute(double *out, unsigned bits, Particle particle) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const bool is_odd = threadIdx.x % 2;
  const double values[] = {double(32 - 2 * __popc(bits)), double(__ffs(bits & 1) - 1), double(~warp.ballot(1)),
                           double(__reduce_add_sync(~0u, is_odd)), particle.position.w};
  if (threadIdx.x == 31) memcpy(out, values, sizeof values);
}

int main() {
  const double wanted[] = {-16, -1, 0, 16, 4};
  double *out;
  CHECK(cudaMallocManaged(&out, sizeof wanted));
  Particle particles[2];
  place(particles, 2);
  compute<<<1, 32>>>(out, 0xffffff00, particles[1]);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 5; i++) CHECK_EQ_AT(i, out[i], wanted[i]);
  return pass();
}
