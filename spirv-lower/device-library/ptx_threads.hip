// PTX's special registers and warp instructions.
#include "ptx.h"

// The mask that the primitives take for the lanes that arrive together.
constexpr u32 together = 0;

#define COORDINATES(axis, dimension)                            \
  PTX(u32, "%tid." axis, (), __hipspv_thread_index(dimension))  \
  PTX(u32, "%ntid." axis, (), __hipspv_block_size(dimension))   \
  PTX(u32, "%ctaid." axis, (), __hipspv_block_index(dimension)) \
  PTX(u32, "%nctaid." axis, (), __hipspv_grid_size(dimension))
COORDINATES("x", 0)
COORDINATES("y", 1)
COORDINATES("z", 2)
PTX(u32, "%laneid", (), lane())
PTX(u32, "%warpid", (), rank() / 32)
PTX(u32, "%nwarpid", (), 64)
PTX(u32, "%lanemask_eq", (), 1u << lane())
PTX(u32, "%lanemask_lt", (), ~(~0u << lane()))
PTX(u32, "%lanemask_le", (), ~(~1u << lane()))
PTX(u32, "%lanemask_ge", (), ~0u << lane())
PTX(u32, "%lanemask_gt", (), ~1u << lane())
PTX(u32, "%clock", (), __hipspv_clock())
PTX(u32, "%clock_hi", (), __hipspv_clock() >> 32)
PTX(u64, "%clock64", (), __hipspv_clock())
PTX(u64, "%globaltimer", (), __hipspv_clock())
PTX(u32, "%globaltimer_lo", (), __hipspv_clock())
PTX(u32, "%globaltimer_hi", (), __hipspv_clock() >> 32)

PTX(void, "exit", (), __hipspv_exit())
PTX(void, "trap", (), __builtin_trap())
PTX(void, "brkpt", (), __builtin_trap())
PTX(void, "nanosleep.u32", (u32 nanoseconds), __hipspv_sleep(nanoseconds))

// A shuffle's last operand has the lane bits that a segment fixes, from bit 8, and below those the bound on the others.
LOCAL u32 fixed_bits(u32 bounds) { return bounds >> 8 & 31; }
LOCAL i32 within_segment(u32 source, u32 bounds) {
  return (lane() & fixed_bits(bounds)) | (source & 31 & ~fixed_bits(bounds));
}
LOCAL i32 limit(u32 bounds) { return within_segment(bounds, bounds); }

#define SHUFFLE(mode, primitive, operand, is_valid)                                                   \
  LOCAL u32 shuffle_##mode(u32 a, u32 b, u32 c, u32 mask) {                                           \
    u32 value = primitive(mask, a, operand, 32);                                                      \
    return is_valid ? value : a;                                                                      \
  }                                                                                                   \
  PTX(u32, "shfl.sync." #mode ".b32", (u32 a, u32 b, u32 c, u32 mask), shuffle_##mode(a, b, c, mask)) \
  PTX(bool, "shfl.sync." #mode ".b32|p", (u32, u32 b, u32 c, u32), is_valid)                          \
  PTX(u32, "shfl." #mode ".b32", (u32 a, u32 b, u32 c), shuffle_##mode(a, b, c, together))            \
  PTX(bool, "shfl." #mode ".b32|p", (u32, u32 b, u32 c), is_valid)
SHUFFLE(up, __hipspv_shuffle_up, b & 31, i32(lane() - (b & 31)) >= limit(c))
SHUFFLE(down, __hipspv_shuffle_down, b & 31, i32(lane() + (b & 31)) <= limit(c))
SHUFFLE(bfly, __hipspv_shuffle_xor, b & 31, i32(lane() ^ (b & 31)) <= limit(c))
SHUFFLE(idx, __hipspv_shuffle, within_segment(b, c), within_segment(b, c) <= limit(c))

LOCAL u32 ballot(bool a, u32 mask) { return __hipspv_ballot(mask, a); }
LOCAL bool all(bool a, u32 mask) { return ballot(!a, mask) == 0; }
LOCAL bool unanimous(bool a, u32 mask) { return all(a, mask) | u32(all(!a, mask)); }
#define VOTE(Result, name, function)                                    \
  PTX(Result, "vote.sync." name, (bool a, u32 mask), function(a, mask)) \
  PTX(Result, "vote." name, (bool a), function(a, together))
VOTE(u32, "ballot.b32", ballot)
VOTE(bool, "any.pred", ballot)
VOTE(bool, "all.pred", all)
VOTE(bool, "uni.pred", unanimous)
PTX(u32, "activemask.b32", (), ballot(true, together))

LOCAL u32 match(u32 a, u32 mask) { return __hipspv_match(mask, a); }
LOCAL u32 match(u64 a, u32 mask) { return match(u32(a), mask) & match(u32(a >> 32), mask); }
template <class T>
LOCAL u32 match_all(T a, u32 mask) {
  u32 same = match(a, mask);
  return same == ballot(true, mask) ? same : 0;
}
#define MATCH(bits)                                                             \
  PTX(u32, "match.any.sync.b" #bits, (u##bits a, u32 mask), match(a, mask))     \
  PTX(u32, "match.all.sync.b" #bits, (u##bits a, u32 mask), match_all(a, mask)) \
  PTX(bool, "match.all.sync.b" #bits "|p", (u##bits a, u32 mask), match_all(a, mask))
MATCH(32)
MATCH(64)

#define REDUCE(name, primitive) PTX(u32, "redux.sync." name, (u32 a, u32 mask), __hipspv_reduce_##primitive(mask, a))
REDUCE("add.u32", add)
REDUCE("add.s32", add)
REDUCE("min.u32", umin)
REDUCE("min.s32", smin)
REDUCE("max.u32", umax)
REDUCE("max.s32", smax)
REDUCE("and.b32", and)
REDUCE("or.b32", or)
REDUCE("xor.b32", xor)

// Lane `l` has the elements `2 * (l % 4)` and the next of row `l / 4`.
PTX_DEFINE(u32, "movmatrix.sync.m8n8.trans.b16", (u32 a)) {
  u32 row = lane() / 4, holder = lane() % 4 * 8 + row / 2;
  u32 low = __hipspv_shuffle(~0u, a, holder, 32), high = __hipspv_shuffle(~0u, a, holder + 4, 32);
  return __hipspv_permute_bytes(low, high, row % 2 ? 0x7632 : 0x5410);
}
