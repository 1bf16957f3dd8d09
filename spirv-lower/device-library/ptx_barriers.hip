// PTX's barriers, and the waits for copies.
#include "ptx.h"

// Where a barrier waits for the whole block, its number tells nothing.
PTX(void, "bar.sync", (u32), __hipspv_barrier())
PTX(u32, "bar.red.popc.u32", (u32, bool c), __hipspv_barrier_count(c))
PTX(bool, "bar.red.or.pred", (u32, bool c), __hipspv_barrier_any(c))
PTX(bool, "bar.red.and.pred", (u32, bool c), !__hipspv_barrier_any(!c))
PTX(void, "bar.warp.sync", (u32 mask), __hipspv_sync_warp(mask))

LOCAL u32 read(u32 *word) { return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP); }
LOCAL bool replace(u32 *word, u32 &expected, u32 value) {
  return __hip_atomic_compare_exchange_strong(word, &expected, value, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE,
                                              __HIP_MEMORY_SCOPE_WORKGROUP);
}

// A barrier with a count of threads. As in hardware, each warp counts for 32.
struct Named {
  // `result` has the votes of the last phase.
  u32 warps : 6, votes : 11, result : 11, phase : 4;
};

// One lane stands for its warp. Gives the number of threads that have voted.
LOCAL u32 meet(u32 number, u32 threads, bool waits, bool vote = false) {
  __hipspv_sync_warp(~0u);
  u32 leader = __builtin_ctz(__hipspv_ballot(~0u, true)), votes = __builtin_popcount(__hipspv_ballot(~0u, vote));
  u32 *word = __hipspv_named_barriers() + number % 16, seen = 0;
  if (lane() == leader) {
    Named before, after;
    do {
      after = before = __builtin_bit_cast(Named, seen);
      after.warps++, after.votes += votes;
      if (after.warps * 32 >= threads) after = {0, 0, after.votes, (after.phase + 1) % 16u};
    } while (!replace(word, seen, __builtin_bit_cast(u32, after)));
    while (waits && after.phase == before.phase) after = __builtin_bit_cast(Named, read(word));
    votes = after.result;
  }
  __hipspv_sync_warp(~0u);
  return __hipspv_shuffle(~0u, votes, leader, 32);
}
PTX(void, "bar.arrive|counted", (u32 number, u32 threads), void(meet(number, threads, false)))
PTX(void, "bar.sync|counted", (u32 number, u32 threads), void(meet(number, threads, true)))
PTX(u32, "bar.red.popc.u32|counted", (u32 number, u32 threads, bool c), meet(number, threads, true, c))
PTX(bool, "bar.red.or.pred|counted", (u32 number, u32 threads, bool c), meet(number, threads, true, c))
PTX(bool, "bar.red.and.pred|counted", (u32 number, u32 threads, bool c), !meet(number, threads, true, !c))

// The highest bit of `state` is the phase. The others count arrivals from `start`, and carry into it with the last.
struct Barrier {
  u32 state, start;
};
constexpr u32 phase_bit = 1u << 31;

LOCAL u32 arrive(Barrier *barrier, u32 count, bool drops) {
  if (drops) __hip_atomic_fetch_add(&barrier->start, count, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  for (u32 old = read(&barrier->state);;) {
    u32 start = read(&barrier->start), next = old + count + ((old ^ (old + count)) & phase_bit ? start : 0);
    if (replace(&barrier->state, old, next)) return old;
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
