// The lane-level __builtin_amdgcn_* functions, which libraries written for AMD's GPUs call directly.
#include "library.h"

constexpr u64 together = 0;

LOCAL u32 lane() {
  u32 row = __hipspv_thread_index(1) + __hipspv_block_size(1) * __hipspv_thread_index(2);
  return (__hipspv_thread_index(0) + __hipspv_block_size(0) * row) % __hipspv_warp_size();
}
LOCAL u64 lanes_below() { return (1ull << lane()) - 1; }
LOCAL u64 vote(bool predicate) { return __hipspv_ballot(together, predicate); }
LOCAL u32 read_lane(u32 value, u32 source) { return __hipspv_shuffle(together, value, source, __hipspv_warp_size()); }

EXPORT u32 __hipspv_amdgcn_wavefrontsize() { return __hipspv_warp_size(); }
EXPORT u32 __hipspv_amdgcn_mbcnt_lo(u32 mask, u32 base) { return base + __builtin_popcountll(mask & lanes_below()); }
EXPORT u32 __hipspv_amdgcn_mbcnt_hi(u32 mask, u32 base) {
  return base + __builtin_popcountll(mask & lanes_below() >> 32);
}

EXPORT u32 __hipspv_amdgcn_ballot_i32(bool predicate) { return vote(predicate); }
EXPORT u64 __hipspv_amdgcn_ballot_i64(bool predicate) { return vote(predicate); }
EXPORT bool __hipspv_amdgcn_inverse_ballot_i32(u32 mask) { return u64{mask} >> lane() & 1; }
EXPORT bool __hipspv_amdgcn_inverse_ballot_i64(u64 mask) { return mask >> lane() & 1; }

// The comparison has LLVM's number: equal and unequal, four unsigned ones, then the same four signed.
template <class Signed, class Unsigned>
LOCAL u64 vote_on_comparison(Unsigned x, Unsigned y, u32 comparison) {
  constexpr u32 equal = 32, unequal = 33, unsigned_greater = 34, signed_greater = 38;
  if (comparison <= unequal) return vote((x == y) == (comparison == equal));
  bool is_less = comparison >= signed_greater ? Signed(x) < Signed(y) : x < y;
  u32 kind = comparison - unsigned_greater;
  return vote(x == y ? kind & 1 : is_less == bool(kind & 2));
}
EXPORT u64 __hipspv_amdgcn_icmp_i64_i32(u32 x, u32 y, u32 how) { return vote_on_comparison<int>(x, y, how); }
EXPORT u64 __hipspv_amdgcn_icmp_i64_i64(u64 x, u64 y, u32 how) { return vote_on_comparison<i64>(x, y, how); }

EXPORT u32 __hipspv_amdgcn_readlane_i32(u32 value, u32 source) { return read_lane(value, source); }
EXPORT u32 __hipspv_amdgcn_readfirstlane_i32(u32 value) { return read_lane(value, __builtin_ctzll(vote(true))); }
EXPORT u32 __hipspv_amdgcn_ds_bpermute(u32 address, u32 value) { return read_lane(value, address / 4); }

// Each lane sends its value to a lane. Of several senders the last counts, and a lane without one gets 0.
EXPORT u32 __hipspv_amdgcn_ds_permute(u32 address, u32 value) {
  u64 senders = vote(true);
  for (u32 bit = 1; bit < __hipspv_warp_size(); bit *= 2) {
    u64 with_bit = vote(address / 4 & bit);
    senders &= lane() & bit ? with_bit : ~with_bit;
  }
  u32 received = read_lane(value, 63 - __builtin_clzll(senders | 1));
  return senders ? received : 0;
}

LOCAL u32 lane_in_quad(u32 selectors) { return (lane() & ~3) | (selectors >> lane() % 4 * 2 & 3); }

// The pattern holds four selectors for each quad, or masks to and, or and xor the lane with, five bits each.
EXPORT u32 __hipspv_amdgcn_ds_swizzle(u32 value, u32 pattern) {
  u32 masked = (((lane() & pattern) | pattern >> 5) ^ pattern >> 10) & 31;
  return read_lane(value, pattern & 0x8000 ? lane_in_quad(pattern) : (lane() & 32) | masked);
}

// The lane that a DPP control names, or a number past the warp. A row is 16 lanes.
LOCAL u32 dpp_source(u32 control) {
  u32 size = __hipspv_warp_size(), row = lane() & ~15, column = lane() & 15, amount = control & 15, none = ~0u;
  if (control < 0x100) return lane_in_quad(control);
  switch (control & ~15) {
    case 0x100:
      return column + amount < 16 ? lane() + amount : none;
    case 0x110:
      return column >= amount ? lane() - amount : none;
    case 0x120:
      return row | (column - amount) % 16;
    case 0x130: {
      u32 neighbour = amount & 8 ? lane() - 1 : lane() + 1;
      return amount & 4 ? neighbour % size : neighbour;
    }
    case 0x140:
      if (amount < 2) return lane() ^ (amount == 0 ? 15 : 7);
      return amount == 2 ? row - 1 : (lane() & 32) - 1;
    case 0x150:
      return row | amount;
    default:
      return lane() ^ amount;
  }
}

EXPORT u32 __hipspv_amdgcn_update_dpp_i32(u32 old, u32 value, u32 control, u32 rows, u32 banks, bool zero_if_missing) {
  u32 source = dpp_source(control), received = read_lane(value, source);
  u64 active = vote(true);
  if (!(rows >> lane() / 16 & banks >> lane() / 4 % 4 & 1)) return old;
  if (source < __hipspv_warp_size() && (active >> source & 1)) return received;
  return zero_if_missing ? 0 : old;
}

EXPORT void __hipspv_amdgcn_wave_barrier() { __hipspv_sync_warp(together); }
EXPORT void __hipspv_amdgcn_s_barrier() { __hipspv_barrier(); }

// Waits until the wave's accesses are done. Programs put it between two that other blocks must see in order.
EXPORT void __hipspv_amdgcn_s_waitcnt(u32) { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE); }

// Hints to AMD's scheduler, which change no result.
EXPORT void __hipspv_amdgcn_s_sleep(u32) {}
EXPORT void __hipspv_amdgcn_s_setprio(unsigned short) {}
EXPORT void __hipspv_amdgcn_sched_barrier(u32) {}

EXPORT u64 __hipspv_amdgcn_s_memtime() { return __hipspv_clock(); }
EXPORT u64 __hipspv_amdgcn_s_memrealtime() { return __hipspv_clock(); }

#define COORDINATES(axis, dimension)                                                           \
  EXPORT u32 __hipspv_amdgcn_workitem_id_##axis() { return __hipspv_thread_index(dimension); } \
  EXPORT u32 __hipspv_amdgcn_workgroup_id_##axis() { return __hipspv_block_index(dimension); }
COORDINATES(x, 0)
COORDINATES(y, 1)
COORDINATES(z, 2)
