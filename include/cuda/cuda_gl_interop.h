// Sharing with OpenGL, in the runtime API. None of these functions is supported.
#pragma once
#define __CUDA_GL_INTEROP_H__

#include "cuda_runtime_api.h"

enum cudaGLDeviceList {
  cudaGLDeviceListAll = 1,
  cudaGLDeviceListCurrentFrame = 2,
  cudaGLDeviceListNextFrame = 3,
};

__HIPSPV_API cudaError_t cudaGLGetDevices(unsigned *, int *, unsigned, enum cudaGLDeviceList);
__HIPSPV_API cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned, unsigned);
__HIPSPV_API cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned, unsigned, unsigned);
