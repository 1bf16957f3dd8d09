// Each shape of texture at its base level, a given level and the level of its gradients; each shape of surface.
// SLOW-ON: intel pocl system source separate
// NOT-ON: checked, as its kernels then take minutes to build
#include <vector>

#include "check.h"

enum Shape { LINE, VOLUME, LINES, PLANES, CUBE, CUBES, SHAPES };

struct Objects {
  hipTextureObject_t textures[SHAPES];
  hipSurfaceObject_t surfaces[SHAPES];
};

struct Read {
  float base, level, gradient, before, after;
};

// The gradients span two of the four texels. The cubemaps' direction is toward the third face.
#define SAMPLE(name, step, ...)                                                         \
  read = {name<float>(texture, __VA_ARGS__), name##Lod<float>(texture, __VA_ARGS__, 2), \
          name##Grad<float>(texture, __VA_ARGS__, step, {})}
#define EXCHANGE(name, ...)                                                                 \
  name##read(&read.before, surface, __VA_ARGS__), name##write(-1.0f, surface, __VA_ARGS__), \
      name##read(&read.after, surface, __VA_ARGS__)

__global__ void use(const Objects *objects, Read *reads) {
  const int shape = threadIdx.x;
  const hipTextureObject_t texture = objects->textures[shape];
  const hipSurfaceObject_t surface = objects->surfaces[shape];
  Read &read = reads[shape];
  const float2 across = {0.5f, 0};
  const float4 through = {0.5f, 0, 0, 0}, around = {1, 0, 0, 0};
  if (shape == LINE) SAMPLE(tex1D, 0.5f, 0.9f), EXCHANGE(surf1D, 4);
  if (shape == VOLUME) SAMPLE(tex3D, through, 0.9f, 0.1f, 0.6f), EXCHANGE(surf3D, 4, 2, 3);
  if (shape == LINES) SAMPLE(tex1DLayered, 0.5f, 0.9f, 1), EXCHANGE(surf1DLayered, 4, 1);
  if (shape == PLANES) SAMPLE(tex2DLayered, across, 0.9f, 0.6f, 1), EXCHANGE(surf2DLayered, 4, 2, 1);
  if (shape == CUBE) SAMPLE(texCubemap, around, 0.1f, 1, 0.1f), EXCHANGE(surfCubemap, 4, 2, 5);
  if (shape == CUBES) SAMPLE(texCubemapLayered, around, 0.1f, 1, 0.1f, 1), EXCHANGE(surfCubemapLayered, 4, 2, 5, 1);
}

// Texel (x, y, z) of level l holds x + 10 y + 100 z + 10000 l.
void fill(hipArray_t array, int level) {
  hipMemcpy3DParms copy = {};
  CHECK(hipArrayGetInfo(nullptr, &copy.extent, nullptr, array));
  const auto [width, height, depth] = copy.extent = {copy.extent.width, std::max<size_t>(copy.extent.height, 1),
                                                     std::max<size_t>(copy.extent.depth, 1)};
  std::vector<float> texels;
  for (size_t at = 0; at < width * height * depth; at++)
    texels.push_back(10000 * level + at % width + 10 * (at / width % height) + 100 * (at / width / height));
  copy.srcPtr = make_hipPitchedPtr(texels.data(), width * sizeof(float), width, height);
  copy.dstArray = array;
  copy.kind = hipMemcpyHostToDevice;
  CHECK(hipMemcpy3D(&copy));
}

void create(Objects &objects, Shape shape, hipExtent extent, unsigned flags) {
  const hipChannelFormatDesc floats = hipCreateChannelDesc<float>();
  hipResourceDesc mipmap = {hipResourceTypeMipmappedArray}, level = {hipResourceTypeArray};
  CHECK(hipMallocMipmappedArray(&mipmap.res.mipmap.mipmap, &floats, extent, 3, flags | hipArraySurfaceLoadStore));
  for (int index : {2, 1, 0}) {
    CHECK(hipGetMipmappedArrayLevel(&level.res.array.array, mipmap.res.mipmap.mipmap, index));
    fill(level.res.array.array, index);
  }
  hipTextureDesc sampling = {};
  sampling.normalizedCoords = true;
  sampling.maxMipmapLevelClamp = 2;
  CHECK(hipCreateTextureObject(&objects.textures[shape], &mipmap, &sampling, nullptr));
  CHECK(hipCreateSurfaceObject(&objects.surfaces[shape], &level));
}

int main() {
  Objects *objects;
  Read *got;
  CHECK(hipMallocManaged(&objects, sizeof *objects));
  CHECK(hipMallocManaged(&got, SHAPES * sizeof *got));
  create(*objects, LINE, {4, 0, 0}, 0);
  create(*objects, VOLUME, {4, 4, 4}, 0);
  create(*objects, LINES, {4, 0, 2}, hipArrayLayered);
  create(*objects, PLANES, {4, 4, 2}, hipArrayLayered);
  create(*objects, CUBE, {4, 4, 6}, hipArrayCubemap);
  create(*objects, CUBES, {4, 4, 12}, hipArrayCubemap | hipArrayLayered);
  use<<<1, SHAPES>>>(objects, got);
  CHECK(hipDeviceSynchronize());
  const Read want[SHAPES] = {{3, 20000, 10001, 1},     {203, 20000, 10101, 321}, {103, 20100, 10101, 101},
                             {123, 20100, 10111, 121}, {222, 20200, 10211, 521}, {822, 20800, 10811, 1121}};
  for (int shape = 0; shape < SHAPES; ++shape) {
    CHECK_EQ_AT(shape, got[shape].base, want[shape].base);
    CHECK_EQ_AT(shape, got[shape].level, want[shape].level);
    CHECK_EQ_AT(shape, got[shape].gradient, want[shape].gradient);
    CHECK_EQ_AT(shape, got[shape].before, want[shape].before);
    CHECK_EQ_AT(shape, got[shape].after, -1);
  }
  return pass();
}
