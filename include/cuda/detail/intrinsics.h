// The qualifiers and device functions that CUDA has and HIP lacks, or that differ.
#pragma once

#define __builtin_align__(bytes) __align__(bytes)
#define __inline_hint__ inline
#define __nv_pure__ __attribute__((pure))
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)

// A launch that may overlap the one before it starts when that has ended, so neither has to tell the other anything.
__HIPSPV_INLINE void cudaGridDependencySynchronize() {}
__HIPSPV_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}

// CUDA's masks have 32 bits, which shows once a program inverts or shifts one.
#if __HIPSPV_WARP_SIZE__ == 32
#define __HIPSPV_NARROWED(name)                                             \
  template <class... _Arguments>                                            \
  __HIPSPV_INLINE unsigned __hipspv_cuda##name(_Arguments... __arguments) { \
    return static_cast<unsigned>(name(__arguments...));                     \
  }
__HIPSPV_NARROWED(__activemask)
__HIPSPV_NARROWED(__ballot)
__HIPSPV_NARROWED(__ballot_sync)
__HIPSPV_NARROWED(__match_any_sync)
__HIPSPV_NARROWED(__match_all_sync)
#undef __HIPSPV_NARROWED
#define __activemask __hipspv_cuda__activemask
#define __ballot __hipspv_cuda__ballot
#define __ballot_sync __hipspv_cuda__ballot_sync
#define __match_any_sync __hipspv_cuda__match_any_sync
#define __match_all_sync __hipspv_cuda__match_all_sync
#endif

// The overloads for float that CUDA has beside those of std_overloads.h.
__HIPSPV_REPLACEABLE float cyl_bessel_i0(float __x) { return cyl_bessel_i0f(__x); }
__HIPSPV_REPLACEABLE float cyl_bessel_i1(float __x) { return cyl_bessel_i1f(__x); }
__HIPSPV_REPLACEABLE float j0(float __x) { return j0f(__x); }
__HIPSPV_REPLACEABLE float j1(float __x) { return j1f(__x); }
__HIPSPV_REPLACEABLE float jn(int __n, float __x) { return jnf(__n, __x); }
__HIPSPV_REPLACEABLE float y0(float __x) { return y0f(__x); }
__HIPSPV_REPLACEABLE float y1(float __x) { return y1f(__x); }
__HIPSPV_REPLACEABLE float yn(int __n, float __x) { return ynf(__n, __x); }

// With no debugger attached, a breakpoint ends the kernel.
__HIPSPV_REPLACEABLE void __brkpt() { __builtin_trap(); }

// No profiler counts its events.
__HIPSPV_REPLACEABLE void __prof_trigger(int) {}

__HIPSPV_REPLACEABLE double fdivide(double __x, double __y) { return __x / __y; }

// These keep denormals, even where a file flushes them.
__HIPSPV_LIBRARY float __fmaf_ieee_rn(float, float, float), __fmaf_ieee_rz(float, float, float),
    __fmaf_ieee_ru(float, float, float), __fmaf_ieee_rd(float, float, float);

#define __nv_bswap16 __builtin_bswap16
#define __nv_bswap32 __builtin_bswap32
#define __nv_bswap64 __builtin_bswap64

__HIPSPV_REPLACEABLE int syncthreads_count(bool __holds) { return __syncthreads_count(__holds); }
__HIPSPV_REPLACEABLE bool syncthreads_and(bool __holds) { return __syncthreads_and(__holds); }
__HIPSPV_REPLACEABLE bool syncthreads_or(bool __holds) { return __syncthreads_or(__holds); }
__HIPSPV_REPLACEABLE void __barrier_sync(unsigned) { __syncthreads(); }
__HIPSPV_REPLACEABLE void __barrier_sync_count(unsigned __number, unsigned __threads) {
  __asm__ volatile("barrier.sync %0, %1;" ::"r"(__number), "r"(__threads) : "memory");
}
