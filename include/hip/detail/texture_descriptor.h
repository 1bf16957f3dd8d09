// What a texture or surface object points to, in device memory. The runtime writes it and the device library reads it:
// kernels sample ordinary memory, so textures behave alike on every driver, whatever its images can do.
#pragma once

// Enough for the widest array.
#define __HIPSPV_MAX_TEXTURE_LEVELS 18

// One mipmap level. Layers and cubemap faces lie along z.
typedef struct __hip_surface {
  // Aligned to four bytes.
  unsigned char *texels;
  __SIZE_TYPE__ row_pitch, slice_pitch;
  int size[3];
  int texel_bytes;
  // Turns a kernel's coordinates into texels.
  float scale[3];
} __hipspv_level;

// What becomes of a channel's stored bits.
enum __hipspv_conversion {
  __hipspv_conversion_none,
  __hipspv_conversion_half,
  __hipspv_conversion_normalised,
  __hipspv_conversion_srgb,
};

struct __hip_texture {
  int channels, channel_bits, is_signed;
  enum __hipspv_conversion conversion;
  // Each a hipTextureAddressMode.
  unsigned address_modes[3];
  int filters_texels, filters_levels;
  float level_bias, lowest_level, highest_level;
  float border[4];
  __hipspv_level levels[__HIPSPV_MAX_TEXTURE_LEVELS];
  // The linear value of each sRGB code.
  float srgb[256];
};
