// Arrays, the storage behind textures and surfaces: their formats, and copies to and from them.
#pragma once

#include "copy_types.h"
#include "errors.h"

#define cudaArrayDefault 0x0

#define cudaArrayLayered 0x1

#define cudaArraySurfaceLoadStore 0x2

#define cudaArrayCubemap 0x4

#define cudaArrayTextureGather 0x8

#define cudaArrayColorAttachment 0x20

#define cudaArraySparse 0x40

#define cudaArrayDeferredMapping 0x80

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned = 0,
  cudaChannelFormatKindUnsigned = 1,
  cudaChannelFormatKindFloat = 2,
  cudaChannelFormatKindNone = 3,
  cudaChannelFormatKindNV12 = 4,
  cudaChannelFormatKindUnsignedNormalized8X1 = 5,
  cudaChannelFormatKindUnsignedNormalized8X2 = 6,
  cudaChannelFormatKindUnsignedNormalized8X4 = 7,
  cudaChannelFormatKindUnsignedNormalized16X1 = 8,
  cudaChannelFormatKindUnsignedNormalized16X2 = 9,
  cudaChannelFormatKindUnsignedNormalized16X4 = 10,
  cudaChannelFormatKindSignedNormalized8X1 = 11,
  cudaChannelFormatKindSignedNormalized8X2 = 12,
  cudaChannelFormatKindSignedNormalized8X4 = 13,
  cudaChannelFormatKindSignedNormalized16X1 = 14,
  cudaChannelFormatKindSignedNormalized16X2 = 15,
  cudaChannelFormatKindSignedNormalized16X4 = 16,
  cudaChannelFormatKindUnsignedBlockCompressed1 = 17,
  cudaChannelFormatKindUnsignedBlockCompressed1SRGB = 18,
  cudaChannelFormatKindUnsignedBlockCompressed2 = 19,
  cudaChannelFormatKindUnsignedBlockCompressed2SRGB = 20,
  cudaChannelFormatKindUnsignedBlockCompressed3 = 21,
  cudaChannelFormatKindUnsignedBlockCompressed3SRGB = 22,
  cudaChannelFormatKindUnsignedBlockCompressed4 = 23,
  cudaChannelFormatKindSignedBlockCompressed4 = 24,
  cudaChannelFormatKindUnsignedBlockCompressed5 = 25,
  cudaChannelFormatKindSignedBlockCompressed5 = 26,
  cudaChannelFormatKindUnsignedBlockCompressed6H = 27,
  cudaChannelFormatKindSignedBlockCompressed6H = 28,
  cudaChannelFormatKindUnsignedBlockCompressed7 = 29,
  cudaChannelFormatKindUnsignedBlockCompressed7SRGB = 30,
  cudaChannelFormatKindUnsignedNormalized1010102 = 31,
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  enum cudaChannelFormatKind f;
};

__HIPSPV_API cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                                          unsigned *flags, cudaArray_t array);
__HIPSPV_API struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                                enum cudaChannelFormatKind kind);
__HIPSPV_API cudaError_t cudaFreeArray(cudaArray_t array);
__HIPSPV_API cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap);
__HIPSPV_API cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array);
__HIPSPV_API cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                                    unsigned level);
__HIPSPV_API cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                                           struct cudaExtent extent, unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width,
                                         size_t height __HIPSPV_DEFAULT(0), unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                  const struct cudaChannelFormatDesc *format, struct cudaExtent extent,
                                                  unsigned levels, unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dstX, size_t dstY, cudaArray_const_t src,
                                                  size_t srcX, size_t srcY, size_t widthBytes, size_t height,
                                                  enum cudaMemcpyKind kind __HIPSPV_DEFAULT(cudaMemcpyDeviceToDevice));
__HIPSPV_API cudaError_t cudaMemcpy2DFromArray(void *dst, size_t dstPitch, cudaArray_const_t src, size_t x, size_t y,
                                               size_t widthBytes, size_t height, enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpy2DFromArrayAsync(void *dst, size_t dstPitch, cudaArray_const_t src, size_t x,
                                                    size_t y, size_t widthBytes, size_t height,
                                                    enum cudaMemcpyKind kind, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t srcPitch,
                                             size_t widthBytes, size_t height, enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t srcPitch,
                                                  size_t widthBytes, size_t height, enum cudaMemcpyKind kind,
                                                  cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t offsetDst,
                                                cudaArray_const_t src, size_t wOffsetSrc, size_t offsetSrc,
                                                size_t count,
                                                enum cudaMemcpyKind kind __HIPSPV_DEFAULT(cudaMemcpyDeviceToDevice));
__HIPSPV_API cudaError_t cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t bytes,
                                             enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t count,
                                                  enum cudaMemcpyKind kind, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t bytes,
                                           enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpyToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t count,
                                                enum cudaMemcpyKind kind, cudaStream_t stream __HIPSPV_DEFAULT(0));
