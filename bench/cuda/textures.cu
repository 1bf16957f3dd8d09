// Images that are read through texture objects: sharp and filtered, in floats and in bytes.
#include <cuda_runtime.h>

#include <cmath>
#include <vector>

#include "timing.h"

int texel(int x, int y) { return (7 * x + 13 * y) % 251; }

template <class T>
struct Image {
  cudaArray_t array;
  cudaTextureObject_t texture;

  Image(int side, cudaTextureDesc sampling) {
    std::vector<T> texels(size_t(side) * side);
    for (size_t i = 0; i < texels.size(); i++) texels[i] = texel(i % side, i / side);
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    check(cudaMallocArray(&array, &format, side, side));
    const size_t row = side * sizeof(T);
    check(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row, row, side, cudaMemcpyHostToDevice));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray, resource.res.array.array = array;
    check(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  }
  ~Image() { check(cudaDestroyTextureObject(texture)), check(cudaFreeArray(array)); }
};

template <class T>
__global__ void box_filter(cudaTextureObject_t image, float *out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += tex2D<T>(image, x + dx + 0.5f, y + dy + 0.5f);
  out[y * side + x] = sum;
}

// About the middle, in normalised coordinates.
__global__ void rotate(cudaTextureObject_t image, float *out, int side, float sine, float cosine) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const float u = float(x - side / 2) / side, v = float(y - side / 2) / side, middle = (side / 2 + 0.5f) / side;
  out[y * side + x] = tex2D<float>(image, u * cosine - v * sine + middle, v * cosine + u * sine + middle);
}

int main() {
  const int side = is_large_gpu() ? 8192 : 1024, middle = side / 2;
  const dim3 block(32, 8), grid(side / block.x, side / block.y);
  float *out;
  check(cudaMalloc(&out, sizeof(float) * side * side));
  auto holds = [&](float want) {
    return [=] {
      float got;
      check(cudaMemcpy(&got, out + middle * side + middle, sizeof got, cudaMemcpyDeviceToHost));
      require(std::fabs(got - want) <= 1e-4f * want, "a sample is wrong");
    };
  };
  float box = 0;
  for (int i = 0; i < 9; i++) box += texel(middle + i % 3 - 1, middle + i / 3 - 1);

  cudaTextureDesc sharp = {}, smooth = {};
  sharp.addressMode[0] = sharp.addressMode[1] = cudaAddressModeClamp;
  smooth.filterMode = cudaFilterModeLinear, smooth.normalizedCoords = 1;
  const Image<float> floats(side, sharp), filtered(side, smooth);
  smooth.readMode = cudaReadModeNormalizedFloat;
  const Image<unsigned char> bytes(side, sharp), normalised(side, smooth);

  report("texture_box_float", [&] { box_filter<float><<<grid, block>>>(floats.texture, out, side); }, holds(box));
  report("texture_box_byte", [&] { box_filter<unsigned char><<<grid, block>>>(bytes.texture, out, side); }, holds(box));
  auto turn = [&](cudaTextureObject_t image) { return [=] { rotate<<<grid, block>>>(image, out, side, 0.6f, 0.8f); }; };
  report("texture_rotate_float", turn(filtered.texture), holds(texel(middle, middle)));
  report("texture_rotate_byte", turn(normalised.texture), holds(texel(middle, middle) / 255.0f));
}
