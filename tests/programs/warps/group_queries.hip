// What groups tell of their shape, and the votes, matches and bitwise reductions of a tile and a warp.
#include <hip/hip_cooperative_groups.h>

#include "check.h"

namespace cg = cooperative_groups;

struct Seen {
  dim3 block, thread, size;
  unsigned grids, grid_rank, own_size, from_above, any, all, common_bits, odd_bits;
  unsigned long long alike, all_alike, warp_alike;
  int tile_agrees, warp_agrees;
};

const int TILE = 8, WIDTH = 16, THREADS = 4 * WIDTH;

__global__ void look(Seen *all) {
  const auto block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<TILE>(block);
  const unsigned rank = block.thread_rank();
  Seen &seen = all[blockIdx.y * THREADS + rank];
  seen.block = block.group_index(), seen.thread = block.thread_index(), seen.size = block.group_dim();
  seen.grids = cg::this_multi_grid().num_grids(), seen.grid_rank = cg::this_multi_grid().grid_rank();
  seen.own_size = cg::this_thread().size();
  seen.from_above = tile.shfl_down(rank, 3);
  seen.any = tile.any(rank == 11), seen.all = tile.all(rank != 11);
  seen.alike = tile.match_any(rank % 2);
  seen.all_alike = tile.match_all(rank < 12, seen.tile_agrees);
  seen.warp_alike = __match_all(rank / 48, &seen.warp_agrees);
  seen.common_bits = __reduce_and_sync(~0ull, rank | 0x100), seen.odd_bits = __reduce_xor_sync(~0ull, 1u << rank % 31);
}

int main() {
  Seen *all;
  CHECK(hipMallocManaged(&all, 2 * THREADS * sizeof *all));
  look<<<dim3(1, 2), dim3(WIDTH, 4)>>>(all);
  CHECK(hipDeviceSynchronize());
  for (unsigned i = 0; i < 2 * THREADS; ++i) {
    const Seen &seen = all[i];
    const unsigned rank = i % THREADS, warp = rank / 32;
    const bool is_second_tile = rank / TILE == 1;
    CHECK_THAT(seen.block.y == i / THREADS && seen.thread.x == rank % WIDTH && seen.thread.y == rank / WIDTH);
    CHECK_THAT(seen.size.x == WIDTH && seen.grids == 1 && seen.grid_rank == 0 && seen.own_size == 1);
    CHECK_EQ_AT(i, seen.from_above, rank % TILE < 5 ? rank + 3 : rank);
    CHECK_THAT(seen.any == is_second_tile && seen.all == !is_second_tile);
    CHECK_EQ_AT(i, seen.alike, 0x55u << rank % 2);
    CHECK_THAT(seen.tile_agrees == !is_second_tile && seen.all_alike == (is_second_tile ? 0 : 0xff));
    CHECK_THAT(seen.warp_agrees == !warp && seen.warp_alike == (warp ? 0 : 0xffffffff));
    CHECK_EQ_AT(i, seen.common_bits, 0x100 + 32 * warp);
    CHECK_EQ_AT(i, seen.odd_bits, 0x7fffffffu ^ 1 << warp);
  }
  return pass();
}
