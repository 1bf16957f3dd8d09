// Allocating arrays, and copying to and from them.
#pragma once

#include "array_types.h"
#include "copy_types.h"
#include "errors.h"

__HIPSPV_API hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind);

__HIPSPV_API hipError_t hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *format, size_t width,
                                       size_t height __HIPSPV_DEFAULT(0),
                                       unsigned flags __HIPSPV_DEFAULT(hipArrayDefault));
__HIPSPV_API hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format, hipExtent extent,
                                         unsigned flags);
__HIPSPV_API hipError_t hipArrayCreate(hipArray_t *array, const HIP_ARRAY_DESCRIPTOR *descriptor);
__HIPSPV_API hipError_t hipArray3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *descriptor);
__HIPSPV_API hipError_t hipFreeArray(hipArray_t array);
__HIPSPV_API hipError_t hipArrayDestroy(hipArray_t array);

__HIPSPV_API hipError_t hipGetChannelDesc(hipChannelFormatDesc *format, hipArray_const_t array);
__HIPSPV_API hipError_t hipArrayGetInfo(hipChannelFormatDesc *format, hipExtent *extent, unsigned *flags,
                                        hipArray_t array);
__HIPSPV_API hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *descriptor, hipArray_t array);
__HIPSPV_API hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *descriptor, hipArray_t array);

__HIPSPV_API hipError_t hipMallocMipmappedArray(hipMipmappedArray_t *mipmap, const hipChannelFormatDesc *format,
                                                hipExtent extent, unsigned levels, unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t *mipmap, HIP_ARRAY3D_DESCRIPTOR *descriptor,
                                                unsigned levels);
__HIPSPV_API hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmap);
__HIPSPV_API hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap);
__HIPSPV_API hipError_t hipGetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t mipmap, unsigned level);
__HIPSPV_API hipError_t hipMipmappedArrayGetLevel(hipArray_t *array, hipMipmappedArray_t mipmap, unsigned level);

// Offsets along x are in bytes.
__HIPSPV_API hipError_t hipMemcpy2DToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t srcPitch,
                                           size_t widthBytes, size_t height, hipMemcpyKind kind);
__HIPSPV_API hipError_t hipMemcpy2DToArrayAsync(hipArray_t dst, size_t x, size_t y, const void *src, size_t srcPitch,
                                                size_t widthBytes, size_t height, hipMemcpyKind kind,
                                                hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpy2DFromArray(void *dst, size_t dstPitch, hipArray_const_t src, size_t x, size_t y,
                                             size_t widthBytes, size_t height, hipMemcpyKind kind);
__HIPSPV_API hipError_t hipMemcpy2DFromArrayAsync(void *dst, size_t dstPitch, hipArray_const_t src, size_t x, size_t y,
                                                  size_t widthBytes, size_t height, hipMemcpyKind kind,
                                                  hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpy2DArrayToArray(hipArray_t dst, size_t dstX, size_t dstY, hipArray_const_t src,
                                                size_t srcX, size_t srcY, size_t widthBytes, size_t height,
                                                hipMemcpyKind kind);
__HIPSPV_DEPRECATED_API hipError_t hipMemcpyToArray(hipArray_t dst, size_t x, size_t y, const void *src, size_t bytes,
                                                    hipMemcpyKind kind);
__HIPSPV_DEPRECATED_API hipError_t hipMemcpyFromArray(void *dst, hipArray_const_t src, size_t x, size_t y, size_t bytes,
                                                      hipMemcpyKind kind);
__HIPSPV_API hipError_t hipMemcpyHtoA(hipArray_t dst, size_t offset, const void *src, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyHtoAAsync(hipArray_t dst, size_t offset, const void *src, size_t bytes,
                                           hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyAtoH(void *dst, hipArray_t src, size_t offset, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyAtoHAsync(void *dst, hipArray_t src, size_t offset, size_t bytes, hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyDtoA(hipArray_t dst, size_t offset, hipDeviceptr_t src, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyAtoD(hipDeviceptr_t dst, hipArray_t src, size_t offset, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyAtoA(hipArray_t dst, size_t dstOffset, hipArray_t src, size_t srcOffset, size_t bytes);
