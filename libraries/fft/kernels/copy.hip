// Packs, unpacks and scales arrays of any strides. A real element gains a zero, and a complex one may lose its
// imaginary part.
#include <hip/hip_runtime.h>

#include "arguments.h"

template <class Index, class Real>
__device__ void copy_element(const CopyArguments &a, Index rest, Real scale) {
  auto from = reinterpret_cast<const Real *>(a.from.address);
  auto to = reinterpret_cast<Real *>(a.to.address);
#pragma unroll
  for (int axis = 0; axis < 4; axis++) {
    const Index length = a.lengths[axis], position = axis < 3 ? rest % length : rest;
    rest /= length;
    from += position * a.from.strides[axis];
    to += position * a.to.strides[axis];
  }
  const Real real = from[0], imaginary = a.from.width == 2 ? from[1] : 0;
  to[0] = real * scale;
  if (a.to.width == 2) to[1] = imaginary * scale;
}

template <class Real>
__device__ void copy(const CopyArguments &a, Real scale) {
  const size_t step = size_t(gridDim.x) * blockDim.x;
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < a.count; i += step) {
    // GPUs divide wide integers slowly.
    if (a.count >> 32) {
      copy_element<size_t>(a, i, scale);
    } else {
      copy_element<unsigned>(a, i, scale);
    }
  }
}

extern "C" __global__ void fft_copy_float(CopyArguments a) { copy(a, a.float_scale); }
extern "C" __global__ void fft_copy_double(CopyArguments a) { copy(a, a.double_scale); }
