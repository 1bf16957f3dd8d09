// The qualifiers and device functions that CUDA has and HIP lacks, or that differ.
#pragma once

#define __builtin_align__(bytes) __align__(bytes)
#define __inline_hint__ inline
#define __nv_pure__ __attribute__((pure))
#define __maxnreg__(registers)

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
