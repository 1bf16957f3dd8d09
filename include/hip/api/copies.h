// Copying and filling memory.
#pragma once

#include "copy_types.h"
#include "errors.h"

__HIPSPV_API hipError_t hipMemcpy(void *dst, const void *src, size_t bytes, hipMemcpyKind kind);
__HIPSPV_API hipError_t hipMemcpyAsync(void *dst, const void *src, size_t bytes, hipMemcpyKind kind,
                                       hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t bytes, hipMemcpyKind kind,
                                            hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyHtoD(hipDeviceptr_t dst, const void *src, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyDtoH(void *dst, hipDeviceptr_t src, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyDtoD(hipDeviceptr_t dst, hipDeviceptr_t src, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t dst, const void *src, size_t bytes, hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyDtoHAsync(void *dst, hipDeviceptr_t src, size_t bytes, hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t dst, hipDeviceptr_t src, size_t bytes, hipStream_t stream);
__HIPSPV_API hipError_t hipMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes);
__HIPSPV_API hipError_t hipMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes,
                                           hipStream_t stream __HIPSPV_DEFAULT(0));

__HIPSPV_API hipError_t hipMemcpyToSymbol(const void *symbol, const void *src, size_t bytes,
                                          size_t offset __HIPSPV_DEFAULT(0),
                                          hipMemcpyKind kind __HIPSPV_DEFAULT(hipMemcpyHostToDevice));
__HIPSPV_API hipError_t hipMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes,
                                            size_t offset __HIPSPV_DEFAULT(0),
                                            hipMemcpyKind kind __HIPSPV_DEFAULT(hipMemcpyDeviceToHost));
__HIPSPV_API hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *src, size_t bytes, size_t offset,
                                               hipMemcpyKind kind, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes, size_t offset,
                                                 hipMemcpyKind kind, hipStream_t stream __HIPSPV_DEFAULT(0));

__HIPSPV_API hipError_t hipMemcpy2D(void *dst, size_t dstPitch, const void *src, size_t srcPitch, size_t widthBytes,
                                    size_t height, hipMemcpyKind kind);
__HIPSPV_API hipError_t hipMemcpy2DAsync(void *dst, size_t dstPitch, const void *src, size_t srcPitch,
                                         size_t widthBytes, size_t height, hipMemcpyKind kind,
                                         hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpyParam2D(const hip_Memcpy2D *copy);
__HIPSPV_API hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D *copy, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D *copy);
__HIPSPV_API hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy);
__HIPSPV_API hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpy3DPeer(hipMemcpy3DPeerParms *copy);
__HIPSPV_API hipError_t hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms *copy, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D *copy);
__HIPSPV_API hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D *copy, hipStream_t stream);

__HIPSPV_API hipError_t hipMemcpyBatchAsync(void **dsts, void **srcs, size_t *sizes, size_t count,
                                            hipMemcpyAttributes *attributes, size_t *attributeStarts,
                                            size_t attributeCount, size_t *failedIndex,
                                            hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemcpy3DBatchAsync(size_t count, hipMemcpy3DBatchOp *copies, size_t *failedIndex,
                                              unsigned long long flags, hipStream_t stream __HIPSPV_DEFAULT(0));

__HIPSPV_API hipError_t hipMemset(void *dst, int value, size_t bytes);
__HIPSPV_API hipError_t hipMemsetAsync(void *dst, int value, size_t bytes, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemset2D(void *dst, size_t pitch, int value, size_t widthBytes, size_t height);
__HIPSPV_API hipError_t hipMemset2DAsync(void *dst, size_t pitch, int value, size_t widthBytes, size_t height,
                                         hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemset3D(hipPitchedPtr dst, int value, hipExtent extent);
__HIPSPV_API hipError_t hipMemset3DAsync(hipPitchedPtr dst, int value, hipExtent extent,
                                         hipStream_t stream __HIPSPV_DEFAULT(0));

// These fill with elements of 8, 16 or 32 bits.
__HIPSPV_API hipError_t hipMemsetD8(hipDeviceptr_t dst, unsigned char value, size_t count);
__HIPSPV_API hipError_t hipMemsetD8Async(hipDeviceptr_t dst, unsigned char value, size_t count,
                                         hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemsetD16(hipDeviceptr_t dst, unsigned short value, size_t count);
__HIPSPV_API hipError_t hipMemsetD16Async(hipDeviceptr_t dst, unsigned short value, size_t count,
                                          hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemsetD32(hipDeviceptr_t dst, int value, size_t count);
__HIPSPV_API hipError_t hipMemsetD32Async(hipDeviceptr_t dst, int value, size_t count,
                                          hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemsetD2D8(hipDeviceptr_t dst, size_t pitch, unsigned char value, size_t width,
                                      size_t height);
__HIPSPV_API hipError_t hipMemsetD2D8Async(hipDeviceptr_t dst, size_t pitch, unsigned char value, size_t width,
                                           size_t height, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemsetD2D16(hipDeviceptr_t dst, size_t pitch, unsigned short value, size_t width,
                                       size_t height);
__HIPSPV_API hipError_t hipMemsetD2D16Async(hipDeviceptr_t dst, size_t pitch, unsigned short value, size_t width,
                                            size_t height, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemsetD2D32(hipDeviceptr_t dst, size_t pitch, unsigned value, size_t width, size_t height);
__HIPSPV_API hipError_t hipMemsetD2D32Async(hipDeviceptr_t dst, size_t pitch, unsigned value, size_t width,
                                            size_t height, hipStream_t stream __HIPSPV_DEFAULT(0));
