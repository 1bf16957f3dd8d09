// Allocating arrays, copying in and out of them, and what is refused.
#include <numeric>
#include <vector>

#include "check.h"

const hipChannelFormatDesc ints = hipCreateChannelDesc<int>();

std::vector<int> counting(size_t size) {
  std::vector<int> values(size);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

void shapes_and_formats() {
  hipArray_t array;
  const hipChannelFormatDesc three = hipCreateChannelDesc<float3>(), mixed = {8, 16, 0, 0, hipChannelFormatKindSigned};
  CHECK_ERROR(hipMallocArray(&array, &three, 4), hipErrorInvalidValue);
  CHECK_ERROR(hipMallocArray(&array, &mixed, 4), hipErrorInvalidValue);
  CHECK_ERROR(hipMallocArray(&array, &ints, 0), hipErrorInvalidValue);
  CHECK_ERROR(hipMallocArray(&array, &ints, SIZE_MAX, SIZE_MAX), hipErrorInvalidValue);
  CHECK_ERROR(hipMalloc3DArray(&array, &ints, {4, 0, 4}, 0), hipErrorInvalidValue);
  CHECK_ERROR(hipMalloc3DArray(&array, &ints, {4, 4, 5}, hipArrayCubemap), hipErrorInvalidValue);

  const hipChannelFormatDesc halves = hipCreateChannelDescHalf2();
  HIP_ARRAY3D_DESCRIPTOR described;
  CHECK(hipMalloc3DArray(&array, &halves, {7, 0, 3}, hipArrayLayered));
  CHECK(hipArray3DGetDescriptor(&described, array));
  CHECK_THAT(described.Width == 7 && described.Height == 0 && described.Depth == 3);
  CHECK_THAT(described.Format == HIP_AD_FORMAT_HALF && described.NumChannels == 2 &&
             described.Flags == hipArrayLayered);
  CHECK(hipFreeArray(array));
  CHECK_ERROR(hipArray3DGetDescriptor(&described, array), hipErrorInvalidHandle);
  CHECK_ERROR(hipFreeArray(array), hipErrorContextIsDestroyed);

  hipMipmappedArray_t mipmap;
  hipExtent extent;
  CHECK(hipMallocMipmappedArray(&mipmap, &ints, {9, 4, 5}, 4, hipArrayLayered));
  CHECK(hipGetMipmappedArrayLevel(&array, mipmap, 3));
  CHECK(hipArrayGetInfo(nullptr, &extent, nullptr, array));
  CHECK_THAT(extent.width == 1 && extent.height == 1 && extent.depth == 5);
  CHECK_ERROR(hipGetMipmappedArrayLevel(&array, mipmap, 4), hipErrorInvalidValue);
  CHECK(hipFreeMipmappedArray(mipmap));
  CHECK_ERROR(hipArrayGetInfo(nullptr, &extent, nullptr, array), hipErrorInvalidHandle);
}

void flat_copies() {
  const std::vector<int> source = counting(5 * 3);
  hipArray_t first, second;
  int got[4];
  CHECK(hipMallocArray(&first, &ints, 5, 3));
  CHECK(hipMallocArray(&second, &ints, 2, 2));
  CHECK(hipMemcpy2DToArray(first, 0, 0, source.data(), 20, 20, 3, hipMemcpyHostToDevice));
  CHECK(hipMemcpy2DArrayToArray(second, 0, 0, first, 12, 1, 8, 2, hipMemcpyDeviceToDevice));
  CHECK(hipMemcpy2DFromArray(got, 8, second, 0, 0, 8, 2, hipMemcpyDeviceToHost));
  CHECK_THAT(got[0] == 8 && got[1] == 9 && got[2] == 13 && got[3] == 14);
  // A row of an array does not run on into the next.
  CHECK_ERROR(hipMemcpy2DFromArray(got, 8, first, 16, 0, 8, 1, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  CHECK_ERROR(hipMemcpy2DFromArray(got, 8, first, 0, 2, 8, 2, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  CHECK_ERROR(hipMemcpyAtoH(got, first, 16, 8), hipErrorInvalidValue);

  hip_Memcpy2D driver_style = {};
  driver_style.srcMemoryType = hipMemoryTypeArray;
  driver_style.srcArray = first;
  driver_style.srcXInBytes = 4;
  driver_style.dstMemoryType = hipMemoryTypeHost;
  driver_style.dstHost = got;
  driver_style.dstPitch = driver_style.WidthInBytes = 4;
  driver_style.Height = 3;
  CHECK(hipMemcpyParam2D(&driver_style));
  CHECK_THAT(got[0] == 1 && got[1] == 6 && got[2] == 11);

  hipArray_t line;
  CHECK(hipMallocArray(&line, &ints, 15));
  CHECK(hipMemcpyHtoA(line, 0, source.data(), 60));
  CHECK(hipMemcpyAtoA(line, 0, line, 40, 8));
  CHECK(hipMemcpyAtoH(got, line, 4, 8));
  CHECK_THAT(got[0] == 11 && got[1] == 2);
  CHECK_ERROR(hipMemcpyAtoH(got, line, 56, 8), hipErrorInvalidValue);
}

void solid_copies() {
  std::vector<int> source = counting(4 * 3 * 2), got(2 * 2 * 2, -1);
  hipArray_t array;
  CHECK(hipMalloc3DArray(&array, &ints, {4, 3, 2}, 0));
  hipMemcpy3DParms in = {}, out = {};
  in.srcPtr = make_hipPitchedPtr(source.data(), 16, 4, 3);
  in.dstArray = out.srcArray = array;
  in.extent = {4, 3, 2};
  in.kind = out.kind = hipMemcpyDefault;
  out.srcPos = {2, 1, 0};
  out.dstPtr = make_hipPitchedPtr(got.data(), 8, 2, 2);
  out.extent = {2, 2, 2};
  CHECK(hipMemcpy3DAsync(&in));
  CHECK(hipMemcpy3D(&out));
  CHECK_EQ(got, std::vector<int>{6, 7, 10, 11, 18, 19, 22, 23});
  out.srcPos.z = 1;
  CHECK_ERROR(hipMemcpy3D(&out), hipErrorInvalidValue);
}

int main() {
  shapes_and_formats();
  flat_copies();
  solid_copies();
  return pass();
}
