// Textures made in the driver's style, views, references with changing settings, and reading each description back.
// FLAGS: -Wno-deprecated-declarations
#include "check.h"

texture<unsigned char, hipTextureType1D, hipReadModeNormalizedFloat> reference;

__global__ void read(float *out, hipTextureObject_t bytes, hipTextureObject_t layer) {
  out[0] = tex1D<float>(bytes, 1.375f);
  out[1] = tex1DLayered<ushort2>(layer, 1, 0).y;
  out[2] = tex1D(reference, -1.0f);
}

hipTextureObject_t over_managed_memory(unsigned char *texels) {
  HIP_RESOURCE_DESC resource = {HIP_RESOURCE_TYPE_LINEAR};
  resource.res.linear = {texels, HIP_AD_FORMAT_UNSIGNED_INT8, 1, 4};
  HIP_TEXTURE_DESC sampling = {};
  sampling.flags = HIP_TRSF_NORMALIZED_COORDINATES;
  hipTextureObject_t object;
  CHECK(hipTexObjectCreate(&object, &resource, &sampling, nullptr));

  hipResourceDesc other_style;
  hipTextureDesc settings;
  CHECK(hipGetTextureObjectResourceDesc(&other_style, object));
  CHECK_THAT(other_style.res.linear.devPtr == texels && other_style.res.linear.desc.x == 8);
  CHECK(hipGetTextureObjectTextureDesc(&settings, object));
  CHECK_THAT(settings.readMode == hipReadModeNormalizedFloat && settings.normalizedCoords);
  resource.res.linear.sizeInBytes = 1 << 20;
  CHECK_ERROR(hipTexObjectCreate(&object, &resource, &sampling, nullptr), hipErrorInvalidValue);
  return object;
}

// The last of three layers of ints, read as pairs of shorts.
hipTextureObject_t viewed_layer() {
  const hipChannelFormatDesc format = hipCreateChannelDesc<int>();
  int texels[] = {0, 0, 0, 0, 0, 0x00070003};
  hipResourceDesc resource = {hipResourceTypeArray};
  CHECK(hipMalloc3DArray(&resource.res.array.array, &format, {2, 0, 3}, hipArrayLayered));
  hipMemcpy3DParms copy = {};
  copy.srcPtr = make_hipPitchedPtr(texels, 8, 2, 1);
  copy.dstArray = resource.res.array.array;
  copy.extent = {2, 1, 3};
  CHECK(hipMemcpy3D(&copy));

  const hipTextureDesc sampling = {};
  hipResourceViewDesc view = {hipResViewFormatFloat2, 2, 0, 1, 0, 0, 2, 2};
  hipTextureObject_t object;
  CHECK_ERROR(hipCreateTextureObject(&object, &resource, &sampling, &view), hipErrorInvalidValue);
  view.format = hipResViewFormatUnsignedBlockCompressed1;
  CHECK_ERROR(hipCreateTextureObject(&object, &resource, &sampling, &view), hipErrorNotSupported);
  view.format = hipResViewFormatUnsignedShort2;
  CHECK(hipCreateTextureObject(&object, &resource, &sampling, &view));
  HIP_RESOURCE_VIEW_DESC other_style;
  CHECK(hipTexObjectGetResourceViewDesc(&other_style, object));
  CHECK_THAT(other_style.format == HIP_RES_VIEW_FORMAT_UINT_2X16 && other_style.firstLayer == 2);
  return object;
}

int main() {
  unsigned char *texels;
  float *out;
  CHECK(hipMallocManaged(&texels, 4));
  CHECK(hipMallocManaged(&out, 3 * sizeof(float)));
  const hipTextureObject_t bytes = over_managed_memory(texels), layer = viewed_layer();
  texels[0] = texels[1] = 255;
  CHECK(hipBindTexture(nullptr, reference, texels, 4));
  read<<<1, 1>>>(out, bytes, layer);
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(out[0] == 1 && out[1] == 7 && out[2] == 1);

  float color[4] = {0.25f};
  hipDeviceptr_t bound;
  textureReference unknown = {};
  texels[1] = 0;
  CHECK(hipTexRefSetBorderColor(&reference, color));
  CHECK(hipTexRefSetAddressMode(&reference, 0, hipAddressModeBorder));
  CHECK_ERROR(hipTexRefSetAddressMode(&reference, 3, hipAddressModeBorder), hipErrorInvalidValue);
  CHECK_ERROR(hipTexRefSetAddress(nullptr, &unknown, texels, 4), hipErrorInvalidValue);
  CHECK(hipTexRefGetAddress(&bound, &reference));
  CHECK_EQ(bound, texels);
  read<<<1, 1>>>(out, bytes, layer);
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(out[0] == 0 && out[2] == 0.25f);

  CHECK(hipDeviceReset());
  CHECK_ERROR(hipDestroyTextureObject(layer), hipErrorInvalidValue);
  return pass();
}
