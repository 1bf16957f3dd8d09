// The class around cuda_pipeline_primitives.h. libcu++'s <cuda/pipeline> has its successor.
#pragma once

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

#ifdef __HIP__
namespace nvcuda {
namespace experimental {

class pipeline {
 public:
  __device__ pipeline() {}
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  __device__ size_t commit() { return __pipeline_commit(), batches++; }
  __device__ void commit_and_wait() { commit(), wait_prior<0>(); }
  // Only a constant number of batches can stay pending, so this waits for all.
  __device__ void wait(size_t) { wait_prior<0>(); }
  template <unsigned pending>
  __device__ void wait_prior() {
    __pipeline_wait_prior(pending);
  }
  __device__ void arrive_on(awbarrier &barrier) { __pipeline_arrive_on(&barrier.word); }

 private:
  size_t batches = 0;
};

template <size_t length, class T>
__device__ auto segment(T *start) -> T (*)[length] {
  return reinterpret_cast<T(*)[length]>(start);
}

template <class T>
__device__ void memcpy_async(T &to, const T &from, pipeline &) {
  const bool fits = alignof(T) == sizeof(T) && (sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16);
  if (fits && __isShared(&to) && __isGlobal(&from))
    __pipeline_memcpy_async(&to, &from, sizeof(T));
  else
    to = from;
}

// What the source lacks becomes zeros.
template <class T, size_t length, size_t given>
__device__ void memcpy_async(T (*to)[length], const T (*from)[given], pipeline &pipe) {
  static_assert(given <= length, "the source is longer than the target");
  for (size_t i = 0; i < given; i++) memcpy_async((*to)[i], (*from)[i], pipe);
  __builtin_memset(*to + given, 0, (length - given) * sizeof(T));
}

}  // namespace experimental
}  // namespace nvcuda
#endif
