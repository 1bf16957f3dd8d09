// Takes VkFFT's calls that ask about the device, compile and launch. Include it before VkFFT.
//
// VkFFT would compile each kernel by itself and at once, keep none for the next run, and print its troubles on the
// standard output. Some of its paths for errors free memory twice, so these never fail.
#pragma once

#include <cuComplex.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

#include "shim.h"

namespace hooks {

// Of the call that this thread is in.
struct Call {
  const VkTransform *transform;
  const VkKernels *kernels;
  bool has_failed;
};
static thread_local Call call;

static int attribute(CUdevice_attribute which) {
  const VkTarget &target = call.transform->target;
  switch (which) {
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y:
      return 1024;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z:
      return 64;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X:
      return 0x7fffffff;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z:
      return 0xffff;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
      return target.shared_bytes;
    case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
      return 32;
    // By this it chooses between sines and a table for the twiddle factors between passes.
    case CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO:
      return (call.transform->is_double ? target.computes_double_sines : target.computes_float_sines) ? 2 : 64;
    default:
      return 0;
  }
}

static cudaError_t note(cudaError_t status) {
  call.has_failed |= status != cudaSuccess;
  return cudaSuccess;
}

// A module and its function are both the kernel's number.
static CUresult load(CUmodule *module, const char *source) {
  *module = reinterpret_cast<CUmodule>(call.kernels->add(call.kernels->self, source));
  return CUDA_SUCCESS;
}

static CUresult unload(CUmodule module) {
  call.kernels->remove(call.kernels->self, reinterpret_cast<unsigned long>(module));
  return CUDA_SUCCESS;
}

static CUresult launch(CUfunction function, const VkLaunch &launch) {
  call.kernels->launch(call.kernels->self, reinterpret_cast<unsigned long>(function), &launch);
  return CUDA_SUCCESS;
}

}  // namespace hooks

// A program is its source, and so is its code.
#define nvrtcCreateProgram(program, source, ...) (*(program) = reinterpret_cast<nvrtcProgram>(source), NVRTC_SUCCESS)
#define nvrtcCompileProgram(...) NVRTC_SUCCESS
#define nvrtcGetProgramLog(...) (void)0
#define nvrtcGetCUBINSize(program, size) (*(size) = strlen(reinterpret_cast<char *>(program)) + 1, NVRTC_SUCCESS)
#define nvrtcGetCUBIN(program, code) (strcpy(code, reinterpret_cast<char *>(program)), NVRTC_SUCCESS)
#define nvrtcDestroyProgram(...) NVRTC_SUCCESS

#define cuDeviceGetAttribute(value, which, device) (*(value) = hooks::attribute(which), CUDA_SUCCESS)
#define cuModuleLoadDataEx(module, code, ...) hooks::load(module, code)
#define cuModuleUnload hooks::unload
#define cuModuleGetFunction(function, module, name) (*(function) = reinterpret_cast<CUfunction>(module), CUDA_SUCCESS)
#define cuFuncSetAttribute(...) CUDA_SUCCESS
#define cuLaunchKernel(function, x, y, z, width, height, depth, shared_bytes, stream, arguments, extra) \
  hooks::launch(function, {{x, y, z}, {width, height, depth}, shared_bytes, arguments})

#define cudaMemcpy(...) hooks::note(cudaMemcpy(__VA_ARGS__))
#define cudaDeviceSynchronize() hooks::note(cudaDeviceSynchronize())
#define printf(...) (void)0
