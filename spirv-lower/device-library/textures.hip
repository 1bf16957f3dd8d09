// Texture sampling and surface addressing, by the rules of CUDA's programming guide. Every branch on a descriptor goes
// the same way in all threads.
#include <hip/detail/texture_descriptor.h>
#include <hip/detail/texture_library.h>

#include "library.h"

using __hipspv::Location;
using __hipspv::Point;
using __hipspv::Sample;
using Texture = __hip_texture;
using Level = __hipspv_level;

// hipTextureAddressMode and hipSurfaceBoundaryMode, whose headers would bring system headers with them.
enum AddressMode { wrap, clamp, mirror, border };
enum BoundaryMode { drop_access, trap_access, clamp_access };

// Stands for a texel index in the border.
constexpr int outside = -1;

LOCAL float as_float(u32 bits) { return __builtin_bit_cast(float, bits); }
LOCAL u32 as_bits(float value) { return __builtin_bit_cast(u32, value); }
LOCAL int clamped(int index, int size) { return lesser(greater(index, 0), size - 1); }

// Channels of every width are cut from the aligned word that holds them, which needs no branch. The mask is zero for
// whole words, so a specialised kernel does nothing but load them.
LOCAL u32 stored_channel(const Texture &texture, const u8 *texels, size_t offset) {
  const u32 within = offset & (4 - texture.channel_bits / 8), word = *(const u32 *)(texels + (offset - within));
  const int spare = 32 - texture.channel_bits;
  const u32 at_top = word << (spare - 8 * within);
  return texture.is_signed ? int(at_top) >> spare : at_top >> spare;
}

LOCAL u32 converted(const Texture &texture, int channel, u32 stored) {
  if (texture.conversion == __hipspv_conversion_half)
    return as_bits(__builtin_bit_cast(_Float16, (unsigned short)stored));
  if (texture.conversion == __hipspv_conversion_srgb && channel < 3) return as_bits(texture.srgb[stored]);
  const int largest = (1 << (texture.channel_bits - texture.is_signed)) - 1;
  return as_bits(float(greater(int(stored), -largest)) / largest);
}

LOCAL Sample texel_at(const Texture &texture, const Level &level, size_t offset) {
  Sample texel;
#pragma unroll
  for (int channel = 0; channel < 4; channel++) {
    const int present = lesser(channel, texture.channels - 1);
    const u32 stored = stored_channel(texture, level.texels, offset + present * texture.channel_bits / 8);
    texel.bits[channel] = present == channel ? stored : 0;
  }
  if (texture.conversion != __hipspv_conversion_none) {
#pragma unroll
    for (int channel = 0; channel < 4; channel++)
      texel.bits[channel] = converted(texture, channel, texel.bits[channel]);
  }
  return texel;
}

LOCAL size_t offset_of(const Level &level, u32 x_bytes, u32 y, u32 z) {
  return x_bytes + y * level.row_pitch + z * level.slice_pitch;
}

LOCAL Sample texel_or_border(const Texture &texture, const Level &level, int x, int y, int z) {
  auto is_inside = [&](int index, int axis) { return texture.address_modes[axis] != border || index != outside; };
  const bool inside = is_inside(x, 0) && is_inside(y, 1) && is_inside(z, 2);
  Sample texel = texel_at(texture, level, inside ? offset_of(level, x * level.texel_bytes, y, z) : 0);
#pragma unroll
  for (int channel = 0; channel < 4; channel++)
    texel.bits[channel] = inside ? texel.bits[channel] : as_bits(texture.border[channel]);
  return texel;
}

LOCAL int addressed(int index, int size, u32 mode) {
  if (mode == clamp) return clamped(index, size);
  if (u32(index) < u32(size)) return index;
  if (mode == border) return outside;
  const int period = mode == mirror ? 2 * size : size;
  const int remainder = index % period;
  const int phase = remainder < 0 ? remainder + period : remainder;
  return phase < size ? phase : period - 1 - phase;
}

// The two texels around a coordinate along one axis, and the weight of the second.
struct Span {
  int first, second;
  float weight;
};

// Hardware keeps eight bits of a weight, and programs that check against a GPU's results expect that.
LOCAL float rounded_weight(float weight) { return __builtin_floorf(weight * 256 + 0.5f) * (1.0f / 256); }

LOCAL Span span(const Texture &texture, const Level &level, int axis, float coordinate, bool filtered) {
  const float position = coordinate * level.scale[axis] - (filtered ? 0.5f : 0);
  const float whole = __builtin_floorf(position);
  const int index = lesser(int(whole), __INT_MAX__ - 1);
  const u32 mode = texture.address_modes[axis];
  const float weight = __builtin_isfinite(position) ? rounded_weight(position - whole) : 0;
  return {addressed(index, level.size[axis], mode), addressed(index + 1, level.size[axis], mode), weight};
}

LOCAL void add_weighted(Sample &sum, Sample term, float weight) {
#pragma unroll
  for (int channel = 0; channel < 4; channel++)
    sum.bits[channel] = as_bits(as_float(sum.bits[channel]) + weight * as_float(term.bits[channel]));
}

LOCAL Sample sample_level(const Texture &texture, const Level &level, bool floating, Location at) {
  const bool filtered = floating && texture.filters_texels;
  const Span x = span(texture, level, 0, at.point.x, filtered);
  const Span y = at.dimensions > 1 ? span(texture, level, 1, at.point.y, filtered) : Span{};
  const Span z =
      at.dimensions > 2 ? span(texture, level, 2, at.point.z, filtered) : Span{clamped(at.layer, level.size[2]), 0, 0};
  if (!filtered) return texel_or_border(texture, level, x.first, y.first, z.first);

  Sample sum = {};
  for (int corner = 0; corner < 1 << at.dimensions; corner++) {
    auto index = [=](Span along, int bit) { return corner & bit ? along.second : along.first; };
    auto weight = [=](Span along, int bit) { return corner & bit ? along.weight : 1 - along.weight; };
    add_weighted(sum, texel_or_border(texture, level, index(x, 1), index(y, 2), index(z, 4)),
                 weight(x, 1) * weight(y, 2) * weight(z, 4));
  }
  return sum;
}

LOCAL float major_axis(Point direction) {
  return greater(greater(__builtin_fabsf(direction.x), __builtin_fabsf(direction.y)), __builtin_fabsf(direction.z));
}

// A direction becomes a point on one of a layer's six faces: +x, -x, +y, -y, +z, -z.
LOCAL Location flattened(Location at) {
  if (at.dimensions != Location::cubemap) return at;
  const auto [x, y, z] = at.point;
  const float major = major_axis(at.point);
  auto on_face = [&](int face, float s, float t) {
    return Location{2, {(s / major + 1) / 2, (t / major + 1) / 2, 0}, 6 * at.layer + face};
  };
  if (__builtin_fabsf(z) == major) return z >= 0 ? on_face(4, x, -y) : on_face(5, -x, -y);
  if (__builtin_fabsf(y) == major) return y >= 0 ? on_face(2, x, z) : on_face(3, x, -z);
  return x >= 0 ? on_face(0, -z, -y) : on_face(1, z, -y);
}

EXPORT Sample __hipspv_texture_sample(const Texture *texture, bool floating, Location at) {
  return sample_level(*texture, texture->levels[0], floating, flattened(at));
}

EXPORT Sample __hipspv_texture_sample_level(const Texture *texture, bool floating, Location at, float level) {
  level = __builtin_fminf(__builtin_fmaxf(level + texture->level_bias, texture->lowest_level), texture->highest_level);
  const bool blended = floating && texture->filters_levels;
  const int first = blended ? level : level + 0.5f;
  const float weight = blended ? rounded_weight(level - first) : 0;
  at = flattened(at);
  Sample sum = {};
#pragma nounroll
  for (int step = 0; step < 2; step++) {
    const Sample term = sample_level(*texture, texture->levels[first + step], floating, at);
    if (weight == 0) return term;
    add_weighted(sum, term, step ? weight : 1 - weight);
  }
  return sum;
}

// The level at which the longer gradient spans one texel.
EXPORT Sample __hipspv_texture_sample_gradient(const Texture *texture, bool floating, Location at, Point dx, Point dy) {
  const float *scale = texture->levels[0].scale;
  const float on_face = scale[0] / (2 * major_axis(at.point));
  const Point texels =
      at.dimensions == Location::cubemap ? Point{on_face, on_face, on_face} : Point{scale[0], scale[1], scale[2]};
  auto squared_length = [&](Point along) {
    const Point step = {along.x * texels.x, along.y * texels.y, along.z * texels.z};
    return step.x * step.x + step.y * step.y + step.z * step.z;
  };
  const float level = __builtin_log2f(greater(squared_length(dx), squared_length(dy))) / 2;
  return __hipspv_texture_sample_level(texture, floating, at, level);
}

EXPORT Sample __hipspv_texture_fetch(const Texture *texture, int index) {
  const Level &level = texture->levels[0];
  if (u32(index) >= u32(level.size[0])) return {};
  return texel_at(*texture, level, size_t(u32(index)) * level.texel_bytes);
}

// One channel of the four texels that filtering would blend, from the lower left one anticlockwise.
EXPORT Sample __hipspv_texture_gather(const Texture *texture, float x, float y, int channel) {
  const Level &level = texture->levels[0];
  const Span across = span(*texture, level, 0, x, true), down = span(*texture, level, 1, y, true);
  auto pick = [&](int column, int row) {
    const auto [bits] = texel_or_border(*texture, level, column, row, 0);
    return channel == 1 ? bits[1] : channel == 2 ? bits[2] : channel == 3 ? bits[3] : bits[0];
  };
  return {{pick(across.first, down.second), pick(across.second, down.second), pick(across.second, down.first),
           pick(across.first, down.first)}};
}

EXPORT void *__hipspv_surface_address(const Level *level, int bytes, int x, int y, int z, int mode) {
  const int starts = level->size[0] * level->texel_bytes - bytes + 1;
  if (mode == clamp_access) {
    x = clamped(x, starts);
    y = clamped(y, level->size[1]);
    z = clamped(z, level->size[2]);
  }
  if (x >= 0 && x < starts && u32(y) < u32(level->size[1]) && u32(z) < u32(level->size[2]))
    return level->texels + offset_of(*level, x, y, z);
  if (mode == trap_access) __builtin_trap();
  return nullptr;
}
