// The parts of cooperative groups that need not be in a header.
#include "library.h"

EXPORT __attribute__((noreturn)) void __assert_fail(const char *expression, const char *file, u32 line,
                                                    const char *function);

LOCAL void require(bool holds, const char *rule, const char *function) {
  if (!holds) __assert_fail(rule, "hip_cooperative_groups.h", 0, function);
}

EXPORT void __hipspv_check_tile_size(u32 size) {
  require((size - 1 < __hipspv_warp_size()) & !(size & (size - 1)), "a tile's size is a power of two, up to warpSize",
          "tiled_partition");
}

EXPORT u64 __hipspv_pack_lanes(u64 bits, u64 lanes) {
  u64 packed = 0;
  for (; bits; bits &= bits - 1) packed |= 1ull << __builtin_popcountll(lanes & ((bits & -bits) - 1));
  return packed;
}

EXPORT u32 __hipspv_nth_lane(u64 lanes, u32 rank) {
  u32 lane = 0;
#pragma unroll
  for (u32 step = 32; step > 0; step /= 2) {
    if (u32(__builtin_popcountll(lanes & ((1ull << (lane + step)) - 1))) <= rank) lane += step;
  }
  return lane;
}

// The blocks' additions to the counter come to 2^31, so its top bit flips when the last arrives, and the other bits
// are zero again for the next time.
EXPORT void __hipspv_sync_grid() {
  constexpr u32 flip = 1u << 31;
  u32 *counter = static_cast<u32 *>(__hipspv_grid_state());
  u32 blocks = __hipspv_grid_size(0) * __hipspv_grid_size(1) * __hipspv_grid_size(2);
  require(counter || blocks == 1, "the launch is cooperative", "grid_group::sync");
  __hipspv_barrier();
  if (blocks > 1 && !(__hipspv_thread_index(0) | __hipspv_thread_index(1) | __hipspv_thread_index(2))) {
    bool is_first = !(__hipspv_block_index(0) | __hipspv_block_index(1) | __hipspv_block_index(2));
    __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
    u32 before = atomic_add(counter, is_first ? flip - (blocks - 1) : 1);
    while (!((atomic_load(counter) ^ before) & flip)) {
    }
    __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
  }
  __hipspv_barrier();
}
