// CUDA's sharing with OpenGL.
#pragma once

#include "cuda_runtime_api.h"
#include <hip/hip_gl_interop.h>
