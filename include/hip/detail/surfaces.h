// Reading and writing surfaces in kernels. `x` counts bytes.
#pragma once

#include "../surface_types.h"
#include "texture_library.h"

namespace __hipspv {
__HIPSPV_INLINE void *surfaceAddress(__HIPSPV_OWN(SurfaceObject_t) object, int bytes, int x, int y, int z, int mode) {
  // CUDA numbers the modes otherwise.
  const int boundary = mode == __HIPSPV_OWN(BoundaryModeTrap)    ? hipBoundaryModeTrap
                       : mode == __HIPSPV_OWN(BoundaryModeClamp) ? hipBoundaryModeClamp
                                                                 : hipBoundaryModeZero;
  return __hipspv_surface_address(descriptor<__hip_surface>(object), bytes, x, y, z, boundary);
}
}  // namespace __hipspv

#define __HIPSPV_LIST(...) __VA_ARGS__
#define __HIPSPV_SURFACE_SHAPE(name, parameters, arguments, ...)                                         \
  template <class T>                                                                                     \
  __device__ T name##read(__HIPSPV_OWN(SurfaceObject_t) object, __HIPSPV_LIST parameters,                \
                          __HIPSPV_OWN(SurfaceBoundaryMode) mode = __HIPSPV_OWN(BoundaryModeZero)) {     \
    const T *texel = (T *)__hipspv::surfaceAddress(object, sizeof(T), __VA_ARGS__, mode);                \
    return texel ? *texel : T();                                                                         \
  }                                                                                                      \
  template <class T>                                                                                     \
  __device__ void name##read(T *value, __HIPSPV_OWN(SurfaceObject_t) object, __HIPSPV_LIST parameters,   \
                             __HIPSPV_OWN(SurfaceBoundaryMode) mode = __HIPSPV_OWN(BoundaryModeZero)) {  \
    *value = name##read<T>(object, __HIPSPV_LIST arguments, mode);                                       \
  }                                                                                                      \
  template <class T>                                                                                     \
  __device__ void name##write(T value, __HIPSPV_OWN(SurfaceObject_t) object, __HIPSPV_LIST parameters,   \
                              __HIPSPV_OWN(SurfaceBoundaryMode) mode = __HIPSPV_OWN(BoundaryModeZero)) { \
    if (T *texel = (T *)__hipspv::surfaceAddress(object, sizeof(T), __VA_ARGS__, mode)) *texel = value;  \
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
