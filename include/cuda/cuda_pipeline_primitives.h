// Copies into shared memory in the background, in groups that a thread commits and waits for.
#pragma once

#include "cuda_awbarrier_primitives.h"
#include "cuda_runtime.h"

#ifdef __HIP__

// `__size` is 4, 8 or 16, and the alignment too. The last `__zeros` bytes are not read.
__HIPSPV_INLINE void __pipeline_memcpy_async(void *__shared, const void *__global, size_t __size, size_t __zeros = 0) {
  const unsigned __read = static_cast<unsigned>(__size - __zeros);
  if (__size == 16) return __hipspv_start_uncached_copy_16(__global, __shared, __read);
  if (__size == 8) return __hipspv_start_copy_8(__global, __shared, __read);
  __hipspv_start_copy_4(__global, __shared, __read);
}

__HIPSPV_INLINE void __pipeline_commit() { __hipspv_commit_copies(); }

__HIPSPV_INLINE void __pipeline_wait_prior(size_t __pending) {
  __hipspv_wait_for_copies(static_cast<unsigned>(__pending));
}

// The barrier's phase does not end before the thread's copies have.
__HIPSPV_INLINE void __pipeline_arrive_on(__mbarrier_t *__barrier) {
  __asm__ volatile("cp.async.mbarrier.arrive.b64 [%0];" ::"r"(__barrier) : "memory");
}

#endif
