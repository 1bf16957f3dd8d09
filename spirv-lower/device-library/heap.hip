// malloc and free. A bitmap says which 16-byte granules are taken. No thread ever waits for another: on a CPU driver
// the threads of a block run in lock step, so a lock would never be released.
#include "library.h"

EXPORT __attribute__((noreturn)) void __hipspv_invalid_free();

constexpr u64 granule = 16;

// The runtime zeroes the heap and sets `words`. The arena follows the bitmap, and a block's first granule holds its
// length.
struct Heap {
  // Of the bitmap; even, so that the arena is aligned.
  u64 words;
  // Gives each call a place of its own to try first, so a heap with room sees no contention.
  u64 cursor;
  u64 bitmap[];
};

LOCAL Heap &heap() { return *static_cast<Heap *>(__hipspv_heap()); }
LOCAL u64 *arena() { return heap().bitmap + heap().words; }
LOCAL void fence() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE); }

LOCAL u64 next_word(u64 at) { return (at | 63) + 1; }
// The bits for granules `at` to `end` within the word of `at`.
LOCAL u64 mask(u64 at, u64 end) { return ~u64(0) >> (64 - (lesser(end, next_word(at)) - at)) << at % 64; }

LOCAL void release(u64 start, u64 end) {
  for (u64 at = start; at < end; at = next_word(at))
    __hip_atomic_fetch_and(&heap().bitmap[at / 64], ~mask(at, end), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Takes all of the granules or none.
LOCAL bool claim(u64 start, u64 end) {
  u64 at = start, seen = 0;
  while (at < end && !(seen & mask(at, end)))
    if (atomic_replace(&heap().bitmap[at / 64], seen, seen | mask(at, end))) at = next_word(at), seen = 0;
  if (at < end) release(start, at);
  return at >= end;
}

// Claims the first run of `length` free granules from `start` on, then from the beginning. All ones if there is none.
LOCAL u64 claim_run(u64 start, u64 length, u64 total) {
  bool wrapped = false;
  for (u64 at = start;;) {
    if (start + length > total) {
      if (wrapped) return ~u64(0);
      wrapped = true, at = start = 0;
    }
    u64 end = start + length, word = atomic_load(&heap().bitmap[at / 64]), taken = word & mask(at, end);
    if (taken) {
      // Go on after the last granule in the way, and after those that adjoin it.
      int last = 63 - __builtin_clzll(taken);
      at = start = at / 64 * 64 + last + __builtin_ctzg(~(word >> last), 64);
    } else if (next_word(at) < end) {
      at = next_word(at);
    } else if (claim(start, end)) {
      return start;
    } else {
      at = start;
    }
  }
}

EXPORT __attribute__((noinline)) void *malloc(size_t bytes) {
  u64 total = heap().words * 64;
  if (total == 0 || bytes > (total - 1) * granule) return nullptr;
  u64 length = 1 + (bytes + granule - 1) / granule;
  // Requests of one size try the same places on each round of the heap, and so leave no gaps when they race.
  u64 start = claim_run(atomic_add(&heap().cursor, length) % (total - total % length), length, total);
  if (start == ~u64(0)) return nullptr;
  fence();
  u64 *block = arena() + 2 * start;
  *block = length;
  return block + 2;
}

EXPORT void free(void *pointer) {
  if (!pointer) return;
  u64 *block = static_cast<u64 *>(pointer) - 2;
  u64 start = u64(block - arena()) / 2, total = heap().words * 64;
  // A pointer from elsewhere, or one freed already, would corrupt the bitmap.
  if (start >= total || *block == 0 || *block > total - start) __hipspv_invalid_free();
  u64 end = start + *block;
  *block = 0;
  fence();
  release(start, end);
}
