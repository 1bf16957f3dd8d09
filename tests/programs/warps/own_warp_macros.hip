// Our headers compile after a program has made macros of the warp functions with masks, as code shared with CUDA does.
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#define __syncwarp() __builtin_amdgcn_wave_barrier()
#include <hip/hip_runtime.h>
#define __shfl_sync(mask, value, source, width) __shfl(value, source + 1, width)
#include <hip/hip_cooperative_groups.h>
#include <rocwmma/rocwmma.hpp>

#include "observations.h"

__global__ void shuffle(Log log) {
  auto tile = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  const int t = threadIdx.x;
  tile.sync();
  OBSERVE(tile.shfl(t, 5), t / 32 * 32 + 5);
  __syncwarp();
  OBSERVE(__shfl_sync(~0u, t, 5, 32), t / 32 * 32 + 6);
}

int main() {
  check_observations(shuffle, 64);
  return pass();
}
