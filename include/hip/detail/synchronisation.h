// Barriers, fences and time.
#pragma once

#include "host_defines.h"
#include "primitives.h"

__HIPSPV_INLINE void __syncthreads() { __hipspv_barrier(); }
__HIPSPV_INLINE int __syncthreads_count(int __predicate) { return __hipspv_barrier_count(__predicate); }
__HIPSPV_INLINE int __syncthreads_or(int __predicate) { return __hipspv_barrier_any(__predicate); }
__HIPSPV_INLINE int __syncthreads_and(int __predicate) { return !__hipspv_barrier_any(!__predicate); }

__HIPSPV_INLINE void __threadfence_block() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP); }
__HIPSPV_INLINE void __threadfence() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE); }
__HIPSPV_INLINE void __threadfence_system() { __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM); }

__HIPSPV_INLINE long long clock64() { return __hipspv_clock(); }
#ifdef __HIPSPV_CUDA_SOURCE__
__HIPSPV_INLINE long clock() { return clock64(); }
#else
__HIPSPV_INLINE long long clock() { return clock64(); }
#endif
__HIPSPV_INLINE long long __clock() { return clock64(); }
__HIPSPV_INLINE long long __clock64() { return clock64(); }
__HIPSPV_INLINE long long wall_clock64() { return clock64(); }

// CUDA allows any pause from none to twice the request. Only NVIDIA's GPUs make one.
__HIPSPV_REPLACEABLE void __nanosleep(unsigned nanoseconds) { __hipspv_sleep(nanoseconds); }

__HIPSPV_REPLACEABLE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
