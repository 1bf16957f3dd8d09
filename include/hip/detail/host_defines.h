// The qualifiers of the kernel language. Outside HIP mode they vanish, so that gcc can read shared headers.
#pragma once

// AMD's guard of these definitions. Without it rocThrust undefines __host__ and __device__.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#if defined(__clang__) && defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))

// Only one number reaches the IR, so the second bound is its top byte. A macro would split `f<a, b>()` at the comma.
constexpr unsigned __hipspv_launch_bounds(unsigned __threads, unsigned __blocks = 0, unsigned = 0) {
  return (__threads && __threads < 1024 ? __threads : 1024) | (__blocks < 64 ? __blocks : 64) << 24;
}
#define __launch_bounds__(...) __attribute__((amdgpu_flat_work_group_size(1, __hipspv_launch_bounds(__VA_ARGS__))))

#define __HIPSPV_INLINE __device__ inline
#define __HIPSPV_LIBRARY extern "C" __device__
// For functions that programs often define for themselves: a template yields to their definition instead of clashing.
#define __HIPSPV_REPLACEABLE \
  template <class = void>    \
  __HIPSPV_INLINE

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __noinline__
#define __launch_bounds__(...)

#endif

#define __grid_constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

// HIP's feature tests hold in the device pass only.
#ifdef __HIP_DEVICE_COMPILE__
#define __HIPSPV_ON_DEVICE 1
#else
#define __HIPSPV_ON_DEVICE 0
#endif
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_3DGRID__ __HIPSPV_ON_DEVICE
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
