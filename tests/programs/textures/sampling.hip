// Address modes, filtering and formats, against the formulas of CUDA's programming guide.
#include <cmath>
#include <vector>

#include "check.h"

constexpr int width = 5, height = 4, steps = 48;

// Steps that eight bits of weight hold exactly, from well before the texture to well past it.
__host__ __device__ float coordinate(int step, int size, bool normalised) {
  const float texels = (step - 16) * 0.375f + 0.0625f;
  return normalised ? texels / size : texels;
}

__global__ void sweep(float2 *out, hipTextureObject_t object, bool normalised) {
  out[blockIdx.x * steps + threadIdx.x] =
      tex2D<float2>(object, coordinate(threadIdx.x, width, normalised), coordinate(blockIdx.x, height, normalised));
}

struct Fetched {
  short2 raw;
  int past_the_end;
  float4 normalised, srgb;
  float half;
};

__global__ void fetch(Fetched *out, hipTextureObject_t shorts, hipTextureObject_t bytes, hipTextureObject_t srgb,
                      hipTextureObject_t halves) {
  out->raw = tex1Dfetch<short2>(shorts, 1);
  out->past_the_end = tex1Dfetch<short2>(shorts, 2).x;
  out->normalised = tex1Dfetch<float4>(bytes, 0);
  out->srgb = tex1Dfetch<float4>(srgb, 0);
  tex1Dfetch(&out->half, halves, 1);
}

constexpr float border = -7;
float texel(int x, int y) { return x < 0 || y < 0 ? border : x * x + 10 * y; }

int addressed(int index, int size, hipTextureAddressMode mode) {
  while (index < 0 || index >= size) {
    if (mode == hipAddressModeBorder) return -1;
    if (mode == hipAddressModeClamp) index = index < 0 ? 0 : size - 1;
    if (mode == hipAddressModeWrap) index += index < 0 ? size : -size;
    if (mode == hipAddressModeMirror) index = index < 0 ? -1 - index : 2 * size - 1 - index;
  }
  return index;
}

float expected(const hipTextureDesc &sampling, float x, float y) {
  auto at = [&](float column, float row) {
    return texel(addressed(floorf(column), width, sampling.addressMode[0]),
                 addressed(floorf(row), height, sampling.addressMode[1]));
  };
  if (sampling.filterMode == hipFilterModePoint) return at(x, y);
  x -= 0.5f;
  y -= 0.5f;
  const float a = x - floorf(x), b = y - floorf(y);
  return (1 - a) * (1 - b) * at(x, y) + a * (1 - b) * at(x + 1, y) + (1 - a) * b * at(x, y + 1) +
         a * b * at(x + 1, y + 1);
}

void check_sweep(const hipResourceDesc &resource, const hipTextureDesc &sampling, float2 *out) {
  hipTextureObject_t object;
  std::vector<float2> got(steps * steps);
  CHECK(hipCreateTextureObject(&object, &resource, &sampling, nullptr));
  sweep<<<steps, steps>>>(out, object, sampling.normalizedCoords);
  CHECK(hipMemcpy(got.data(), out, got.size() * sizeof(float2), hipMemcpyDeviceToHost));
  for (int at = 0; at < steps * steps; at++) {
    const float want = expected(sampling, coordinate(at % steps, width, false), coordinate(at / steps, height, false));
    CHECK_EQ_AT(at, got[at].x, want);
    CHECK_EQ_AT(at, got[at].y, -want);
  }
  CHECK(hipDestroyTextureObject(object));
}

void address_and_filter_modes() {
  float2 texels[height][width], *out;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) texels[y][x] = {texel(x, y), -texel(x, y)};
  CHECK(hipMalloc(&out, steps * steps * sizeof(float2)));

  hipResourceDesc array = {hipResourceTypeArray}, pitched = {hipResourceTypePitch2D};
  auto &rows = pitched.res.pitch2D;
  rows = {nullptr, hipCreateChannelDesc<float2>(), width, height, 0};
  CHECK(hipMallocPitch(&rows.devPtr, &rows.pitchInBytes, sizeof texels[0], height));
  CHECK(hipMemcpy2D(rows.devPtr, rows.pitchInBytes, texels, sizeof texels[0], sizeof texels[0], height,
                    hipMemcpyDefault));
  CHECK(hipMallocArray(&array.res.array.array, &rows.desc, width, height));
  CHECK(hipMemcpy2DToArray(array.res.array.array, 0, 0, texels, sizeof texels[0], sizeof texels[0], height,
                           hipMemcpyDefault));

  for (int choice = 0; choice < 64; choice++) {
    hipTextureDesc sampling = {{hipTextureAddressMode(choice & 3), hipTextureAddressMode(choice >> 2 & 3)}};
    sampling.filterMode = hipTextureFilterMode(choice >> 4 & 1);
    sampling.normalizedCoords = choice >> 5;
    sampling.borderColor[0] = border;
    sampling.borderColor[1] = -border;
    // Wrap and mirror, the even modes, need normalised coordinates.
    if (sampling.normalizedCoords || (choice & 5) == 5) check_sweep(choice % 3 ? array : pitched, sampling, out);
  }
}

template <class T, size_t Count>
hipTextureObject_t linear(const T (&values)[Count], hipChannelFormatDesc format, hipTextureReadMode mode,
                          bool srgb = false) {
  hipResourceDesc resource = {hipResourceTypeLinear};
  resource.res.linear = {nullptr, format, sizeof values};
  CHECK(hipMalloc(&resource.res.linear.devPtr, sizeof values));
  CHECK(hipMemcpy(resource.res.linear.devPtr, values, sizeof values, hipMemcpyHostToDevice));
  hipTextureDesc sampling = {};
  sampling.readMode = mode;
  sampling.sRGB = srgb;
  hipTextureObject_t object;
  CHECK(hipCreateTextureObject(&object, &resource, &sampling, nullptr));

  hipResourceDesc read;
  CHECK(hipGetTextureObjectResourceDesc(&read, object));
  CHECK_EQ(read.res.linear.devPtr, resource.res.linear.devPtr);
  hipTextureObject_t refused;
  resource.res.linear.sizeInBytes = 1 << 20;
  CHECK_ERROR(hipCreateTextureObject(&refused, &resource, &sampling, nullptr), hipErrorInvalidValue);
  return object;
}

void formats() {
  Fetched *out, got;
  CHECK(hipMalloc(&out, sizeof got));
  fetch<<<1, 1>>>(
      out, linear<short>({1, 2, -300, 400}, hipCreateChannelDesc<short2>(), hipReadModeElementType),
      linear<signed char>({-128, -127, 33, 127}, hipCreateChannelDesc<char4>(), hipReadModeNormalizedFloat),
      linear<unsigned char>({5, 128, 255, 128}, hipCreateChannelDesc<uchar4>(), hipReadModeNormalizedFloat, true),
      linear<unsigned short>({0, 0xc100}, hipCreateChannelDescHalf(), hipReadModeElementType));
  CHECK(hipMemcpy(&got, out, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got.raw, make_short2(-300, 400));
  CHECK_EQ(got.past_the_end, 0);
  CHECK_EQ(got.normalised, make_float4(-1, -1, 33.0f / 127, 1));
  CHECK_THAT(fabsf(got.srgb.x - 0.00151763f) < 1e-7f && fabsf(got.srgb.y - 0.2158605f) < 1e-6f);
  CHECK_THAT(got.srgb.z == 1 && got.srgb.w == 128.0f / 255);
  CHECK_EQ(got.half, -2.5f);
}

int main() {
  address_and_filter_modes();
  formats();
  return pass();
}
