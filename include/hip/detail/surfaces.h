// Reading and writing surfaces in kernels. `x` counts bytes.
#pragma once

#include "../surface_types.h"
#include "texture_library.h"

#define __HIPSPV_LIST(...) __VA_ARGS__
#define __HIPSPV_SURFACE_SHAPE(name, parameters, arguments, ...)                                        \
  template <class T>                                                                                    \
  __device__ T name##read(hipSurfaceObject_t object, __HIPSPV_LIST parameters,                          \
                          hipSurfaceBoundaryMode mode = hipBoundaryModeZero) {                          \
    const T *texel = (T *)__hipspv_surface_address(object, sizeof(T), __VA_ARGS__, mode);               \
    return texel ? *texel : T();                                                                        \
  }                                                                                                     \
  template <class T>                                                                                    \
  __device__ void name##read(T *value, hipSurfaceObject_t object, __HIPSPV_LIST parameters,             \
                             hipSurfaceBoundaryMode mode = hipBoundaryModeZero) {                       \
    *value = name##read<T>(object, __HIPSPV_LIST arguments, mode);                                      \
  }                                                                                                     \
  template <class T>                                                                                    \
  __device__ void name##write(T value, hipSurfaceObject_t object, __HIPSPV_LIST parameters,             \
                              hipSurfaceBoundaryMode mode = hipBoundaryModeZero) {                      \
    if (T *texel = (T *)__hipspv_surface_address(object, sizeof(T), __VA_ARGS__, mode)) *texel = value; \
  }

__HIPSPV_SURFACE_SHAPE(surf1D, (int x), (x), x, 0, 0)
__HIPSPV_SURFACE_SHAPE(surf2D, (int x, int y), (x, y), x, y, 0)
__HIPSPV_SURFACE_SHAPE(surf3D, (int x, int y, int z), (x, y, z), x, y, z)
__HIPSPV_SURFACE_SHAPE(surf1DLayered, (int x, int layer), (x, layer), x, 0, layer)
__HIPSPV_SURFACE_SHAPE(surf2DLayered, (int x, int y, int layer), (x, y, layer), x, y, layer)
__HIPSPV_SURFACE_SHAPE(surfCubemap, (int x, int y, int face), (x, y, face), x, y, face)
// HIP names a face and a layer, CUDA one number for both.
__HIPSPV_SURFACE_SHAPE(surfCubemapLayered, (int x, int y, int face, int layer), (x, y, face, layer), x, y,
                       6 * layer + face)
__HIPSPV_SURFACE_SHAPE(surfCubemapLayered, (int x, int y, int layerFace), (x, y, layerFace), x, y, layerFace)

#undef __HIPSPV_SURFACE_SHAPE
#undef __HIPSPV_LIST
