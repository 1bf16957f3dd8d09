// Reading textures in kernels.
#pragma once

#include "../texture_types.h"
#include "texture_library.h"

namespace __hipspv {

template <class T>
struct TextureRead {
  typedef typename Texel<T>::Channel Channel;
  static_assert(ChannelKind<Channel>::value != hipChannelFormatKindNone,
                "a texture is read as char, short, int or float, or a vector of them");
  static constexpr bool floating = ChannelKind<Channel>::value == hipChannelFormatKindFloat;
  static constexpr int channels = sizeof(T) / (sizeof(Channel));

  static __device__ T from(Sample sample) {
    T texel;
    // A narrow integer is the low bytes of its channel.
    for (int at = 0; at < channels; at++)
      __builtin_memcpy((char *)&texel + at * sizeof(Channel), &sample.bits[at], sizeof(Channel));
    return texel;
  }

  static __device__ T sample(const __hip_texture *object, Location location) {
    return from(__hipspv_texture_sample(object, floating, location));
  }

  static __device__ T sample(const __hip_texture *object, Location location, float level) {
    return from(__hipspv_texture_sample_level(object, floating, location, level));
  }

  template <class Gradient>
  static __device__ T sample(const __hip_texture *object, Location location, Gradient dx, Gradient dy) {
    return from(__hipspv_texture_sample_gradient(object, floating, location, point(dx), point(dy)));
  }

  static __device__ Point point(float along) { return {along, 0, 0}; }
  static __device__ Point point(float2 along) { return {along.x, along.y, 0}; }
  static __device__ Point point(float4 along) { return {along.x, along.y, along.z}; }
};

// The type that reading a texture reference gives.
template <class T, __HIPSPV_OWN(TextureReadMode) Mode, int Channels = TextureRead<T>::channels>
struct ReferenceResult {
  typedef T Type;
  typedef HIP_vector_type<typename Texel<T>::Channel, 4> Gathered;
};

template <class T, int Channels>
struct ReferenceResult<T, __HIPSPV_OWN(ReadModeNormalizedFloat), Channels> {
  typedef HIP_vector_type<float, Channels> Type;
  typedef float4 Gathered;
};

template <class T>
struct ReferenceResult<T, __HIPSPV_OWN(ReadModeNormalizedFloat), 1> {
  typedef float Type;
  typedef float4 Gathered;
};

}  // namespace __hipspv

#define __HIPSPV_LIST(...) __VA_ARGS__

// Each function comes in three forms: it returns the texel, stores it, or reads through a texture reference.
#define __HIPSPV_TEXTURE_FUNCTION(name, Result, parameters, arguments, ...)                        \
  template <class T>                                                                               \
  __device__ T name(__HIPSPV_OWN(TextureObject_t) handle, __HIPSPV_LIST parameters) {              \
    const auto *object = __hipspv::descriptor<__hip_texture>(handle);                              \
    return __hipspv::TextureRead<T>::__VA_ARGS__;                                                  \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name(T *texel, __HIPSPV_OWN(TextureObject_t) object, __HIPSPV_LIST parameters) { \
    *texel = name<T>(object, __HIPSPV_LIST arguments);                                             \
  }                                                                                                \
  template <class T, int Shape, __HIPSPV_OWN(TextureReadMode) Mode,                                \
            class Read = typename __hipspv::ReferenceResult<T, Mode>::Result>                      \
  __device__ Read name(texture<T, Shape, Mode> reference, __HIPSPV_LIST parameters) {              \
    return name<Read>(reference.textureObject, __HIPSPV_LIST arguments);                           \
  }

// Each shape of texture is sampled at its base level, at a given level, or at the level that gradients call for.
#define __HIPSPV_TEXTURE_SHAPE(name, Gradient, parameters, arguments, ...)                          \
  __HIPSPV_TEXTURE_FUNCTION(name, Type, parameters, arguments, sample(object, __VA_ARGS__))         \
  __HIPSPV_TEXTURE_FUNCTION(name##Lod, Type, (__HIPSPV_LIST parameters, float level),               \
                            (__HIPSPV_LIST arguments, level), sample(object, __VA_ARGS__, level))   \
  __HIPSPV_TEXTURE_FUNCTION(name##Grad, Type, (__HIPSPV_LIST parameters, Gradient dx, Gradient dy), \
                            (__HIPSPV_LIST arguments, dx, dy), sample(object, __VA_ARGS__, dx, dy))

__HIPSPV_TEXTURE_SHAPE(tex1D, float, (float x), (x), {1, {x, 0, 0}, 0})
__HIPSPV_TEXTURE_SHAPE(tex2D, float2, (float x, float y), (x, y), {2, {x, y, 0}, 0})
__HIPSPV_TEXTURE_SHAPE(tex3D, float4, (float x, float y, float z), (x, y, z), {3, {x, y, z}, 0})
__HIPSPV_TEXTURE_SHAPE(tex1DLayered, float, (float x, int layer), (x, layer), {1, {x, 0, 0}, layer})
__HIPSPV_TEXTURE_SHAPE(tex2DLayered, float2, (float x, float y, int layer), (x, y, layer), {2, {x, y, 0}, layer})
__HIPSPV_TEXTURE_SHAPE(texCubemap, float4, (float x, float y, float z), (x, y, z),
                       {__hipspv::Location::cubemap, {x, y, z}, 0})
__HIPSPV_TEXTURE_SHAPE(texCubemapLayered, float4, (float x, float y, float z, int layer), (x, y, z, layer),
                       {__hipspv::Location::cubemap, {x, y, z}, layer})
__HIPSPV_TEXTURE_FUNCTION(tex1Dfetch, Type, (int x), (x), from(__hipspv_texture_fetch(object, x)))
__HIPSPV_TEXTURE_FUNCTION(tex2Dgather, Gathered, (float x, float y, int channel = 0), (x, y, channel),
                          from(__hipspv_texture_gather(object, x, y, channel)))

#undef __HIPSPV_TEXTURE_SHAPE
#undef __HIPSPV_TEXTURE_FUNCTION
#undef __HIPSPV_LIST
