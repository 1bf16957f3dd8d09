// How a texture is sampled.
#pragma once

#include "channel_descriptor.h"
#include "driver_types.h"

#define hipTextureType1D 0x01
#define hipTextureType2D 0x02
#define hipTextureType3D 0x03
#define hipTextureTypeCubemap 0x0C
#define hipTextureType1DLayered 0xF1
#define hipTextureType2DLayered 0xF2
#define hipTextureTypeCubemapLayered 0xFC

// The layout of a texture object on AMD's GPUs. Ours has another.
#define HIP_IMAGE_OBJECT_SIZE_DWORD 12
#define HIP_SAMPLER_OBJECT_SIZE_DWORD 8
#define HIP_SAMPLER_OBJECT_OFFSET_DWORD 12
#define HIP_TEXTURE_OBJECT_SIZE_DWORD 20

typedef struct __hip_texture *hipTextureObject_t;

enum hipTextureAddressMode {
  hipAddressModeWrap = 0,
  hipAddressModeClamp = 1,
  hipAddressModeMirror = 2,
  hipAddressModeBorder = 3,
};

enum hipTextureFilterMode {
  hipFilterModePoint = 0,
  hipFilterModeLinear = 1,
};

enum hipTextureReadMode {
  hipReadModeElementType = 0,
  hipReadModeNormalizedFloat = 1,
};

typedef struct hipTextureDesc {
  enum hipTextureAddressMode addressMode[3];
  enum hipTextureFilterMode filterMode;
  enum hipTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  enum hipTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
} hipTextureDesc;

// The same, for the driver-style functions.
#define HIP_TRSA_OVERRIDE_FORMAT 0x01
#define HIP_TRSF_READ_AS_INTEGER 0x01
#define HIP_TRSF_NORMALIZED_COORDINATES 0x02
#define HIP_TRSF_SRGB 0x10

typedef enum HIPaddress_mode_enum {
  HIP_TR_ADDRESS_MODE_WRAP = 0,
  HIP_TR_ADDRESS_MODE_CLAMP = 1,
  HIP_TR_ADDRESS_MODE_MIRROR = 2,
  HIP_TR_ADDRESS_MODE_BORDER = 3,
} HIPaddress_mode;

typedef enum HIPfilter_mode_enum {
  HIP_TR_FILTER_MODE_POINT = 0,
  HIP_TR_FILTER_MODE_LINEAR = 1,
} HIPfilter_mode;

typedef struct HIP_TEXTURE_DESC_st {
  HIPaddress_mode addressMode[3];
  HIPfilter_mode filterMode;
  unsigned flags, maxAnisotropy;
  HIPfilter_mode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  float borderColor[4];
  int reserved[12];
} HIP_TEXTURE_DESC;

// A texture reference is a global variable that holds sampling settings and, once bound, a texture object.
typedef struct textureReference {
  int normalized;
  enum __HIPSPV_OWN(TextureReadMode) readMode;
  enum __HIPSPV_OWN(TextureFilterMode) filterMode;
  enum __HIPSPV_OWN(TextureAddressMode) addressMode[3];
  struct __HIPSPV_OWN(ChannelFormatDesc) channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum __HIPSPV_OWN(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  __HIPSPV_OWN(TextureObject_t) textureObject;
  int numChannels;
  hipArray_Format format;
} textureReference;

typedef textureReference *hipTexRef;

#ifdef __cplusplus
template <class T, int Type = hipTextureType1D, __HIPSPV_OWN(TextureReadMode) Mode = __HIPSPV_OWN(ReadModeElementType)>
struct
#ifdef __HIP__
    __attribute__((device_builtin_texture_type))
#endif
    texture : textureReference {
  texture(int normalizedCoords = 0, __HIPSPV_OWN(TextureFilterMode) filter = __HIPSPV_OWN(FilterModePoint),
          __HIPSPV_OWN(TextureAddressMode) address = __HIPSPV_OWN(AddressModeClamp),
          __HIPSPV_OWN(ChannelFormatDesc)
              channels = __hipspv::formatAs<__HIPSPV_OWN(ChannelFormatDesc)>(hipCreateChannelDesc<T>()))
      : textureReference() {
    normalized = normalizedCoords;
    readMode = Mode;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = channels;
  }
};
#endif
