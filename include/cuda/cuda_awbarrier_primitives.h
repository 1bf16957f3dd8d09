// Barriers in shared memory at which a thread arrives first, and waits later.
#pragma once

#include "cuda_runtime.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#ifdef __HIP__

__host__ __device__ inline uint32_t __mbarrier_maximum_count() { return (1 << 20) - 1; }

__HIPSPV_INLINE void __mbarrier_init(__mbarrier_t *__barrier, uint32_t __count) {
  __asm__ volatile("mbarrier.init.b64 [%0], %1;" ::"r"(__barrier), "r"(__count) : "memory");
}
__HIPSPV_INLINE void __mbarrier_inval(__mbarrier_t *) {}

#define __HIPSPV_ARRIVAL(name, operation)                                                                 \
  __HIPSPV_INLINE __mbarrier_token_t name(__mbarrier_t *__barrier) {                                      \
    __mbarrier_token_t __token;                                                                           \
    __asm__ volatile("mbarrier." operation ".b64 %0, [%1];" : "=r"(__token) : "r"(__barrier) : "memory"); \
    return __token;                                                                                       \
  }
__HIPSPV_ARRIVAL(__mbarrier_arrive, "arrive")
__HIPSPV_ARRIVAL(__mbarrier_arrive_and_drop, "arrive_drop")
#undef __HIPSPV_ARRIVAL

#define __HIPSPV_TEST(name, operation, Phase)                                                          \
  __HIPSPV_INLINE bool name(__mbarrier_t *__barrier, Phase __phase) {                                  \
    unsigned __has_ended;                                                                              \
    __asm__ volatile("{ .reg .pred p; mbarrier." operation ".b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" \
                     : "=r"(__has_ended)                                                               \
                     : "r"(__barrier), "r"(__phase)                                                    \
                     : "memory");                                                                      \
    return __has_ended;                                                                                \
  }
__HIPSPV_TEST(__mbarrier_test_wait, "test_wait", __mbarrier_token_t)
__HIPSPV_TEST(__mbarrier_test_wait_parity, "test_wait.parity", bool)
#undef __HIPSPV_TEST

// The time is a limit, so these need not wait at all.
__HIPSPV_INLINE bool __mbarrier_try_wait(__mbarrier_t *__barrier, __mbarrier_token_t __token, uint32_t) {
  return __mbarrier_test_wait(__barrier, __token);
}
__HIPSPV_INLINE bool __mbarrier_try_wait_parity(__mbarrier_t *__barrier, bool __parity, uint32_t) {
  return __mbarrier_test_wait_parity(__barrier, __parity);
}

__HIPSPV_INLINE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t __token) {
  uint32_t __count;
  __asm__("mbarrier.pending_count.b64 %0, %1;" : "=r"(__count) : "r"(__token));
  return __count;
}

#endif
