// The channel format that matches a C++ type.
#pragma once

#include "api/arrays.h"
#include "hip_vector_types.h"

#ifdef __cplusplus
extern "C++" {
namespace __hipspv {

// A texel is a scalar, or a vector with members x, y and so on.
template <class T, class = void>
struct Texel {
  typedef T Channel;
};

template <class T>
struct Texel<T, decltype(void(T().x))> {
  typedef decltype(T().x) Channel;
};

template <class Channel>
struct ChannelKind {
  static constexpr hipChannelFormatKind value = hipChannelFormatKindNone;
};

#define __HIPSPV_CHANNEL_KIND(Type, Kind)                                     \
  template <>                                                                 \
  struct ChannelKind<Type> {                                                  \
    static constexpr hipChannelFormatKind value = hipChannelFormatKind##Kind; \
  }
__HIPSPV_CHANNEL_KIND(char, Signed);
__HIPSPV_CHANNEL_KIND(signed char, Signed);
__HIPSPV_CHANNEL_KIND(short, Signed);
__HIPSPV_CHANNEL_KIND(int, Signed);
__HIPSPV_CHANNEL_KIND(unsigned char, Unsigned);
__HIPSPV_CHANNEL_KIND(unsigned short, Unsigned);
__HIPSPV_CHANNEL_KIND(unsigned, Unsigned);
__HIPSPV_CHANNEL_KIND(float, Float);
#undef __HIPSPV_CHANNEL_KIND

inline hipChannelFormatDesc channelFormat(int channels, int bits, hipChannelFormatKind kind) {
  return hipChannelFormatDesc{bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}

// CUDA's struct has the same members.
template <class Format>
Format formatAs(hipChannelFormatDesc it) {
  return Format{it.x, it.y, it.z, it.w, static_cast<decltype(Format::f)>(it.f)};
}

}  // namespace __hipspv

template <class T>
inline hipChannelFormatDesc hipCreateChannelDesc() {
  typedef typename __hipspv::Texel<T>::Channel Channel;
  const hipChannelFormatKind kind = __hipspv::ChannelKind<Channel>::value;
  const int bits = kind == hipChannelFormatKindNone ? 0 : 8 * sizeof(Channel);
  return __hipspv::channelFormat(sizeof(T) / (sizeof(Channel)), bits, kind);
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return __hipspv::channelFormat(1, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return __hipspv::channelFormat(2, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return __hipspv::channelFormat(4, 16, hipChannelFormatKindFloat);
}
}
#endif
