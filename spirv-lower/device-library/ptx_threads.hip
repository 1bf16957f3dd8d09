// PTX's special registers, warp instructions and barriers.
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
// Any pause from none up is allowed.
PTX(void, "nanosleep.u32", (u32), void())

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

// While every barrier waits for the whole block, its number tells nothing.
PTX(void, "bar.sync", (u32), __hipspv_barrier())
PTX(u32, "bar.red.popc.u32", (u32, bool c), __hipspv_barrier_count(c))
PTX(bool, "bar.red.or.pred", (u32, bool c), __hipspv_barrier_any(c))
PTX(bool, "bar.red.and.pred", (u32, bool c), !__hipspv_barrier_any(!c))
PTX(void, "bar.warp.sync", (u32 mask), __hipspv_sync_warp(mask))

// The highest bit of `state` is the phase. The others count arrivals from `start`, and carry into it with the last.
struct Barrier {
  u32 state, start;
};
constexpr u32 phase_bit = 1u << 31;

LOCAL u32 read(u32 *word) { return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP); }
LOCAL u32 arrive(Barrier *barrier, u32 count, bool drops) {
  if (drops) __hip_atomic_fetch_add(&barrier->start, count, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  for (u32 old = read(&barrier->state);;) {
    u32 start = read(&barrier->start), next = old + count + ((old ^ (old + count)) & phase_bit ? start : 0);
    if (__hip_atomic_compare_exchange_strong(&barrier->state, &old, next, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE,
                                             __HIP_MEMORY_SCOPE_WORKGROUP))
      return old;
  }
}
#define ARRIVE(name, drops)                                                              \
  PTX(u64, "mbarrier." name ".b64", (Barrier * at, u32 count), arrive(at, count, drops)) \
  PTX(u64, "mbarrier." name ".noComplete.b64", (Barrier * at, u32 count), arrive(at, count, drops))
ARRIVE("arrive", false)
ARRIVE("arrive_drop", true)
PTX(void, "mbarrier.init.b64", (Barrier * at, u32 count), void(*at = {phase_bit - count, phase_bit - count}))
PTX(void, "mbarrier.inval.b64", (Barrier *), void())
PTX(bool, "mbarrier.test_wait.b64", (Barrier * at, u64 state), (read(&at->state) ^ state) & phase_bit)
PTX(bool, "mbarrier.test_wait.parity.b64", (Barrier * at, u32 parity), read(&at->state) >> 31 != (parity & 1))
PTX(u32, "mbarrier.pending_count.b64", (u64 state), phase_bit - (state & ~phase_bit))

// The thread waits for its copies itself, so that the barrier need not.
LOCAL void finish_copies() { __hipspv_commit_copies(), __hipspv_wait_for_copies(0); }
PTX(void, "cp.async.mbarrier.arrive.b64", (Barrier *), finish_copies())
PTX(void, "cp.async.mbarrier.arrive.noinc.b64", (Barrier * at), finish_copies(), void(arrive(at, 1, false)))
PTX(void, "cp.async.wait_all", (), finish_copies())
PTX(void, "cp.async.commit_group", (), __hipspv_commit_copies())
PTX(void, "cp.async.wait_group", (u32 pending), __hipspv_wait_for_copies(pending))
