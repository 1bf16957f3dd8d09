// The steps of PTX's memory instructions that are more than one access.
#include "ptx.h"

PTX(u32, "-shared_address", (void *pointer), __hipspv_shared_address(pointer))
PTX(void *, "-shared_pointer", (u32 address), __hipspv_shared_pointer(address))
PTX(bool, "-is.shared", (void *pointer), __hipspv_is_shared(pointer))
PTX(bool, "-is.local", (void *pointer), __hipspv_is_private(pointer))
PTX(bool, "-is.global", (void *pointer), !__hipspv_is_shared(pointer) & !__hipspv_is_private(pointer))

// `bytes` is a constant, but maybe only after inlining.
PTX_DEFINE(void, "-copy", (void *target, const void *source, u32 bytes, u32 size, bool is_cached)) {
  if (!is_cached) return __hipspv_start_uncached_copy_16(source, target, size);
  if (bytes == 4) return __hipspv_start_copy_4(source, target, size);
  if (bytes == 8) return __hipspv_start_copy_8(source, target, size);
  __hipspv_start_copy_16(source, target, size);
}

// NVIDIA's GPUs do not divide an access of 16 bytes, and CUB's scans pass a flag and a value in one. On other devices
// writers count when they begin and when they end, and a reader tries again if one may have been at work.
using Pair = u64 __attribute__((ext_vector_type(2)));
__HIPSPV_PRIMITIVE Pair __hipspv_load_pair(const void *);
__HIPSPV_PRIMITIVE void __hipspv_store_pair(void *, Pair);

struct Writers {
  u32 begun, ended;
};
constexpr u32 stripes = 1024;
static __device__ Writers all_writers[stripes];

LOCAL Writers &writers_of(const volatile u64 *place) { return all_writers[u64(place) / sizeof(Pair) % stripes]; }
LOCAL void fence() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE); }

PTX_DEFINE(Pair, "-load_pair", (u64 * place, bool is_indivisible)) {
  if (__hipspv_ptx_capability()) return __hipspv_load_pair(place);
  const volatile u64 *words = place;
  if (!is_indivisible) return {words[0], words[1]};
  for (Writers &writers = writers_of(place);;) {
    u32 ended = atomic_load(&writers.ended);
    fence();
    Pair pair = {words[0], words[1]};
    fence();
    if (atomic_load(&writers.begun) == ended) return pair;
  }
}

PTX_DEFINE(void, "-store_pair", (u64 * place, Pair pair, bool is_indivisible)) {
  if (__hipspv_ptx_capability()) return __hipspv_store_pair(place, pair);
  volatile u64 *words = place;
  if (is_indivisible) atomic_add(&writers_of(place).begun, 1u), fence();
  words[0] = pair.x;
  words[1] = pair.y;
  if (is_indivisible) fence(), atomic_add(&writers_of(place).ended, 1u);
}
