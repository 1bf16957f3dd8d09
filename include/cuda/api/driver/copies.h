// Copying and filling memory.
#pragma once

#include "copy_types.h"

__HIPSPV_API CUresult cuMemcpy(CUdeviceptr dst, CUdeviceptr src, size_t bytes);
__HIPSPV_API CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D *copy, CUstream stream);
__HIPSPV_API CUresult cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D *copy);
__HIPSPV_API CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D *copy);
__HIPSPV_API CUresult cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D *copy, CUstream stream);
__HIPSPV_API CUresult cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies, size_t *failIdx,
                                           unsigned long long flags, CUstream stream);
__HIPSPV_API CUresult cuMemcpy3DBatchAsync_v2(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies, unsigned long long flags,
                                              CUstream stream);
__HIPSPV_API CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy);
__HIPSPV_API CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream);
__HIPSPV_API CUresult cuMemcpy3D_v2(const CUDA_MEMCPY3D *copy);
__HIPSPV_API CUresult cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, size_t bytes, CUstream stream);
__HIPSPV_API CUresult cuMemcpyBatchAsync(CUdeviceptr *dsts, CUdeviceptr *srcs, size_t *sizes, size_t count,
                                         CUmemcpyAttributes *attributes, size_t *attributeStarts, size_t attributeCount,
                                         size_t *failIdx, CUstream stream);
__HIPSPV_API CUresult cuMemcpyBatchAsync_v2(CUdeviceptr *dsts, CUdeviceptr *srcs, size_t *sizes, size_t count,
                                            CUmemcpyAttributes *attributes, size_t *attributeStarts,
                                            size_t attributeCount, CUstream stream);
__HIPSPV_API CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr dst, CUdeviceptr src, size_t bytes, CUstream stream);
__HIPSPV_API CUresult cuMemcpyDtoD_v2(CUdeviceptr dst, CUdeviceptr src, size_t bytes);
__HIPSPV_API CUresult cuMemcpyDtoHAsync_v2(void *dst, CUdeviceptr src, size_t bytes, CUstream stream);
__HIPSPV_API CUresult cuMemcpyDtoH_v2(void *dst, CUdeviceptr src, size_t bytes);
__HIPSPV_API CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr dst, const void *src, size_t bytes, CUstream stream);
__HIPSPV_API CUresult cuMemcpyHtoD_v2(CUdeviceptr dst, const void *src, size_t bytes);
__HIPSPV_API CUresult cuMemcpyPeer(CUdeviceptr dstDevice, CUcontext dstContext, CUdeviceptr srcDevice,
                                   CUcontext srcContext, size_t bytes);
__HIPSPV_API CUresult cuMemcpyPeerAsync(CUdeviceptr dstDevice, CUcontext dstContext, CUdeviceptr srcDevice,
                                        CUcontext srcContext, size_t bytes, CUstream stream);
__HIPSPV_API CUresult cuMemsetD16Async(CUdeviceptr dst, unsigned short value, size_t count, CUstream stream);
__HIPSPV_API CUresult cuMemsetD16_v2(CUdeviceptr dst, unsigned short value, size_t count);
__HIPSPV_API CUresult cuMemsetD2D16Async(CUdeviceptr dst, size_t pitch, unsigned short value, size_t width,
                                         size_t height, CUstream stream);
__HIPSPV_API CUresult cuMemsetD2D16_v2(CUdeviceptr dst, size_t pitch, unsigned short value, size_t width,
                                       size_t height);
__HIPSPV_API CUresult cuMemsetD2D32Async(CUdeviceptr dst, size_t pitch, unsigned value, size_t width, size_t height,
                                         CUstream stream);
__HIPSPV_API CUresult cuMemsetD2D32_v2(CUdeviceptr dst, size_t pitch, unsigned value, size_t width, size_t height);
__HIPSPV_API CUresult cuMemsetD2D8Async(CUdeviceptr dst, size_t pitch, unsigned char value, size_t width, size_t height,
                                        CUstream stream);
__HIPSPV_API CUresult cuMemsetD2D8_v2(CUdeviceptr dst, size_t pitch, unsigned char value, size_t width, size_t height);
__HIPSPV_API CUresult cuMemsetD32Async(CUdeviceptr dst, unsigned value, size_t count, CUstream stream);
__HIPSPV_API CUresult cuMemsetD32_v2(CUdeviceptr dst, unsigned value, size_t count);
__HIPSPV_API CUresult cuMemsetD8Async(CUdeviceptr dst, unsigned char value, size_t count, CUstream stream);
__HIPSPV_API CUresult cuMemsetD8_v2(CUdeviceptr dst, unsigned char value, size_t count);
