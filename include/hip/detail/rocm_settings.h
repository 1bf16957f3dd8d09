// Sets AMD's header libraries up for a device that is not AMD's, by the macros that they read. A user's own wins.
#pragma once

// ROCm 6's assume 64 lanes without these.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE __HIPSPV_WARP_SIZE__
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __HIPSPV_WARP_SIZE__
#endif

// Loads and stores with cache modifiers are AMD's assembly. The compiler makes their stand-ins volatile.
#ifndef ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif

// A step of DPP costs us a vote beside its shuffle. rocPRIM 5 reads the second macro, but then does not define it.
#ifndef ROCPRIM_DISABLE_DPP
#define ROCPRIM_DISABLE_DPP
#endif
#ifndef ROCPRIM_DETAIL_USE_DPP
#define ROCPRIM_DETAIL_USE_DPP 0
#endif

// Keeps the scans of ROCm 6.4's rocPRIM from atomics of 128 bits, which are assembly. The spelling is rocPRIM's.
#define ROCPRIM_TARGET_UKNOWN 1

// That release, which this header came with, also stops at a GPU that it does not know. So it alone is told of one:
// RDNA 1, for which programs have next to no code of their own.
#if defined(__HIP_DEVICE_COMPILE__) && __has_include(<rocprim/device/device_find_end.hpp>)
#define __gfx10_1_generic__ 1
#endif
