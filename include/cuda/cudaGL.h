// Sharing with OpenGL, in the driver API. None of these functions is supported.
#pragma once
#define CUDAGL_H

#include "cuda.h"

typedef enum CUGLDeviceList_enum {
  CU_GL_DEVICE_LIST_ALL = 1,
  CU_GL_DEVICE_LIST_CURRENT_FRAME = 2,
  CU_GL_DEVICE_LIST_NEXT_FRAME = 3,
} CUGLDeviceList;

__HIPSPV_API CUresult cuGLGetDevices(unsigned *, CUdevice *, unsigned, CUGLDeviceList);
__HIPSPV_API CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource *, unsigned, unsigned);
__HIPSPV_API CUresult cuGraphicsGLRegisterImage(CUgraphicsResource *, unsigned, unsigned, unsigned);
