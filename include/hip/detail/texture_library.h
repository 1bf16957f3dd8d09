// The device library's side of textures and surfaces.
#pragma once

#include "host_defines.h"

struct __hip_texture;
struct __hip_surface;

namespace __hipspv {

// Four channels of 32 bits: floats, or widened integers.
struct Sample {
  unsigned bits[4];
};

struct Point {
  float x, y, z;
};

// Where a texture is sampled. `dimensions` is a constant: 1 to 3, or `cubemap` when `point` is a direction.
struct Location {
  static constexpr int cubemap = 0;

  int dimensions;
  Point point;
  int layer;
};

// What a texture or surface object points to. CUDA's are integers, and the cast says that they lead to global memory.
template <class T>
__device__ const T *descriptor(const T *object) {
  return object;
}
template <class T>
__device__ const T *descriptor(unsigned long long object) {
  return (const T *)(const __attribute__((address_space(1))) T *)object;
}

}  // namespace __hipspv

// Integers cannot be filtered, and `floating` lets their samplers do without that code.
__HIPSPV_LIBRARY __hipspv::Sample __hipspv_texture_sample(const __hip_texture *, bool floating, __hipspv::Location);
__HIPSPV_LIBRARY __hipspv::Sample __hipspv_texture_sample_level(const __hip_texture *, bool floating,
                                                                __hipspv::Location, float level);
__HIPSPV_LIBRARY __hipspv::Sample __hipspv_texture_sample_gradient(const __hip_texture *, bool floating,
                                                                   __hipspv::Location, __hipspv::Point dx,
                                                                   __hipspv::Point dy);
__HIPSPV_LIBRARY __hipspv::Sample __hipspv_texture_fetch(const __hip_texture *, int index);
__HIPSPV_LIBRARY __hipspv::Sample __hipspv_texture_gather(const __hip_texture *, float x, float y, int channel);

// Where `bytes` bytes at that place lie, or null if the boundary mode drops the access.
__HIPSPV_LIBRARY void *__hipspv_surface_address(const __hip_surface *, int bytes, int x, int y, int z, int mode);
