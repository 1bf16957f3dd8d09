// The barrier that counts, on which __syncthreads_and and __syncthreads_or are built.
#include "library.h"

EXPORT int __syncthreads_count(int predicate) {
  __shared__ int count;
  // Every thread clears the count, since any chosen one may have returned.
  __hip_atomic_store(&count, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __hipspv_barrier();
  if (predicate) __hip_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __hipspv_barrier();
  int result = count;
  __hipspv_barrier();
  return result;
}
