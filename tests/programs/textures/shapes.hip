// Volumes, layers, cubemaps, mipmaps, gather, surfaces and texture references.
// FLAGS: -Wno-deprecated-declarations
#include <vector>

#include "check.h"

texture<float, hipTextureType2D> reference;

struct Objects {
  hipTextureObject_t volume, layers, cubemaps, mipmap, plane;
  hipSurfaceObject_t surface;
};

struct Results {
  float volume, layer, faces[6], level, gradient, through_reference, surface[3];
  float4 gathered;
};

__global__ void sample(Results *out, Objects objects) {
  const int face = threadIdx.x;
  const float sign = face % 2 ? -1 : 1;
  auto along = [&](int axis) { return face / 2 == axis ? sign : 0.5f; };
  out->faces[face] = texCubemapLayered<float>(objects.cubemaps, along(0), along(1), along(2), 1);
  if (face != 0) return;
  out->volume = tex3D<float>(objects.volume, 1.25f, 1.5f, 1.0f);
  out->layer = tex1DLayered<float>(objects.layers, 2.5f, 9);
  out->level = tex2DLod<float>(objects.mipmap, 0.5f, 0.5f, 0.25f);
  out->gradient = tex2DGrad<float>(objects.mipmap, 0.5f, 0.5f, {0.1f, 0}, {0, 0.5f});
  out->gathered = tex2Dgather<float4>(objects.plane, 2, 1);
  out->through_reference = tex2D(reference, 3.5f, 1.5f);
  surf2Dread(&out->surface[0], objects.surface, 8, 1);
  surf2Dread(&out->surface[1], objects.surface, 16, 1);
  surf2Dread(&out->surface[2], objects.surface, 16, 1, hipBoundaryModeClamp);
  surf2Dwrite(-1.0f, objects.surface, 0, 2);
  surf2Dwrite(-2.0f, objects.surface, 16, 1);
}

const hipChannelFormatDesc floats = hipCreateChannelDesc<float>();

// Texel (x, y, z) holds first + x + 10 y + 100 z.
hipArray_t filled(hipArray_t array, float first = 0) {
  hipMemcpy3DParms copy = {};
  CHECK(hipArrayGetInfo(nullptr, &copy.extent, nullptr, array));
  const auto [width, height, depth] = copy.extent = {copy.extent.width, std::max<size_t>(copy.extent.height, 1),
                                                     std::max<size_t>(copy.extent.depth, 1)};
  std::vector<float> texels;
  for (size_t at = 0; at < width * height * depth; at++)
    texels.push_back(first + at % width + 10 * (at / width % height) + 100 * (at / width / height));
  copy.srcPtr = make_hipPitchedPtr(texels.data(), width * sizeof(float), width, height);
  copy.dstArray = array;
  copy.kind = hipMemcpyHostToDevice;
  CHECK(hipMemcpy3D(&copy));
  return array;
}

hipResourceDesc array_of(hipExtent extent, unsigned flags) {
  hipResourceDesc resource = {hipResourceTypeArray};
  CHECK(hipMalloc3DArray(&resource.res.array.array, &floats, extent, flags));
  filled(resource.res.array.array);
  return resource;
}

hipTextureObject_t texture_of(hipResourceDesc resource, hipTextureFilterMode filter) {
  hipTextureDesc sampling = {};
  sampling.filterMode = sampling.mipmapFilterMode = filter;
  sampling.normalizedCoords = resource.resType == hipResourceTypeMipmappedArray;
  sampling.maxMipmapLevelClamp = 9;
  hipTextureObject_t object;
  CHECK(hipCreateTextureObject(&object, &resource, &sampling, nullptr));
  return object;
}

hipResourceDesc mipmap() {
  hipResourceDesc resource = {hipResourceTypeMipmappedArray};
  CHECK(hipMallocMipmappedArray(&resource.res.mipmap.mipmap, &floats, {4, 4, 0}, 3));
  for (int index = 0; index < 3; index++) {
    hipArray_t level;
    CHECK(hipGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, index));
    filled(level, 1000 * index);
  }
  return resource;
}

int main() {
  const hipResourceDesc plane = array_of({4, 3, 0}, hipArraySurfaceLoadStore | hipArrayTextureGather);
  Objects objects = {
      texture_of(array_of({3, 3, 3}, 0), hipFilterModeLinear),
      texture_of(array_of({4, 0, 3}, hipArrayLayered), hipFilterModePoint),
      texture_of(array_of({2, 2, 12}, hipArrayCubemap | hipArrayLayered), hipFilterModePoint),
      texture_of(mipmap(), hipFilterModeLinear),
      texture_of(plane, hipFilterModePoint),
  };
  CHECK(hipCreateSurfaceObject(&objects.surface, &plane));
  CHECK(hipBindTextureToArray(reference, plane.res.array.array));

  Results *out, got;
  CHECK(hipMalloc(&out, sizeof got));
  sample<<<1, 6>>>(out, objects);
  CHECK(hipMemcpy(&got, out, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got.volume, 0.75f + 10 + 50);
  CHECK_EQ(got.layer, 202);
  const float corners[6] = {0, 1, 11, 1, 1, 0};
  for (int face = 0; face < 6; face++) CHECK_EQ_AT(face, got.faces[face], 100 * (6 + face) + corners[face]);
  CHECK_EQ(got.level, 0.75f * 16.5f + 0.25f * 1005.5f);
  CHECK_EQ(got.gradient, 1005.5f);
  CHECK_EQ(got.gathered, make_float4(11, 12, 2, 1));
  CHECK_EQ(got.through_reference, 13);
  CHECK_THAT(got.surface[0] == 12 && got.surface[1] == 0 && got.surface[2] == 13);

  float written;
  CHECK(hipMemcpy2DFromArray(&written, 4, plane.res.array.array, 0, 2, 4, 1, hipMemcpyDeviceToHost));
  CHECK_EQ(written, -1);
  CHECK(hipUnbindTexture(reference));
  CHECK(hipDestroySurfaceObject(objects.surface));
  CHECK_ERROR(hipDestroySurfaceObject(objects.surface), hipErrorInvalidValue);
  CHECK(hipDestroyTextureObject(objects.plane));
  CHECK_ERROR(hipDestroyTextureObject(objects.plane), hipErrorInvalidValue);
  return pass();
}
