// The class around cuda_awbarrier_primitives.h. libcu++'s <cuda/barrier> has its successor.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __HIP__
namespace nvcuda {
namespace experimental {

class awbarrier {
 public:
  class arrival_token {
   public:
    arrival_token() = default;
    __device__ uint32_t pending_count() const { return __mbarrier_token_pending_count(state); }

   private:
    friend awbarrier;
    __device__ arrival_token(__mbarrier_token_t state) : state(state) {}
    __mbarrier_token_t state;
  };

  awbarrier() = default;
  awbarrier(const awbarrier &) = delete;
  awbarrier &operator=(const awbarrier &) = delete;

  __device__ arrival_token arrive() { return __mbarrier_arrive(&word); }
  __device__ arrival_token arrive_and_drop() { return __mbarrier_arrive_and_drop(&word); }
  __device__ void arrive_and_wait() { wait(arrive()); }
  __device__ void wait(arrival_token token) {
    while (!__mbarrier_test_wait(&word, token.state)) continue;
  }

  __device__ bool try_wait(arrival_token token, uint32_t time) { return __mbarrier_try_wait(&word, token.state, time); }
  __device__ bool try_wait_parity(bool phase, uint32_t time) { return __mbarrier_try_wait_parity(&word, phase, time); }
  __device__ bool timed_wait(arrival_token token, uint32_t time) { return try_wait(token, time); }
  __device__ bool timed_wait_parity(bool phase, uint32_t time) { return try_wait_parity(phase, time); }

  __host__ __device__ static constexpr uint32_t max() { return (1 << 14) - 1; }

 private:
  friend class pipeline;
  friend __device__ void init(awbarrier *, uint32_t);
  __mbarrier_t word;
};

__HIPSPV_INLINE void init(awbarrier *barrier, uint32_t count) { __mbarrier_init(&barrier->word, count); }
__HIPSPV_INLINE void inval(awbarrier *) {}

}  // namespace experimental
}  // namespace nvcuda
#endif
