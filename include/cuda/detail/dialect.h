// Comes before any HIP header, and makes the types that differ between the two languages behave as CUDA's.
#pragma once

#define __HIPSPV_CUDA_SOURCE__ 1

// The release of CUDA that these headers stand for, 13.0.
#define __HIPSPV_CUDA_VERSION__ 13000

// Kernels in a C++ file that includes CUDA's headers count as built for nvcc's default.
#if defined(__HIPSPV_CAPABILITY__) && __HIPSPV_CAPABILITY__ == 0
__HIPSPV_BUILT_FOR(75)
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1
#endif

#if defined(__CUDACC__) && !defined(__CUDACC_VER_MAJOR__)
#define __CUDACC_VER_MAJOR__ (__HIPSPV_CUDA_VERSION__ / 1000)
#define __CUDACC_VER_MINOR__ (__HIPSPV_CUDA_VERSION__ % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

// nvcc wraps a lambda that is marked for the device in a type of its own. clang has no need to.
#ifdef __CUDACC__
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif
