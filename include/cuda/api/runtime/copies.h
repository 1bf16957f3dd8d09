// Copying and filling memory.
#pragma once

#include "copy_types.h"
#include "errors.h"

__HIPSPV_API cudaError_t cudaMemcpy(void *dst, const void *src, size_t bytes, enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpy2D(void *dst, size_t dstPitch, const void *src, size_t srcPitch, size_t widthBytes,
                                      size_t height, enum cudaMemcpyKind kind);
__HIPSPV_API cudaError_t cudaMemcpy2DAsync(void *dst, size_t dstPitch, const void *src, size_t srcPitch,
                                           size_t widthBytes, size_t height, enum cudaMemcpyKind kind,
                                           cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
__HIPSPV_API cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                                           cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                                unsigned long long flags, cudaStream_t stream);
__HIPSPV_API cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy);
__HIPSPV_API cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy,
                                               cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t bytes, enum cudaMemcpyKind kind,
                                         cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyBatchAsync(void *const *dsts, const void *const *srcs, const size_t *sizes,
                                              size_t count, struct cudaMemcpyAttributes *attributes,
                                              size_t *attributeStarts, size_t attributeCount, cudaStream_t stream);
__HIPSPV_API cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes,
                                              size_t offset __HIPSPV_DEFAULT(0),
                                              enum cudaMemcpyKind kind __HIPSPV_DEFAULT(cudaMemcpyDeviceToHost));
__HIPSPV_API cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes, size_t offset,
                                                   enum cudaMemcpyKind kind, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes);
__HIPSPV_API cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes,
                                             cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t bytes,
                                            size_t offset __HIPSPV_DEFAULT(0),
                                            enum cudaMemcpyKind kind __HIPSPV_DEFAULT(cudaMemcpyHostToDevice));
__HIPSPV_API cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t bytes, size_t offset,
                                                 enum cudaMemcpyKind kind, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemset(void *dst, int value, size_t bytes);
__HIPSPV_API cudaError_t cudaMemset2D(void *dst, size_t pitch, int value, size_t widthBytes, size_t height);
__HIPSPV_API cudaError_t cudaMemset2DAsync(void *dst, size_t pitch, int value, size_t widthBytes, size_t height,
                                           cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemset3D(struct cudaPitchedPtr dst, int value, struct cudaExtent extent);
__HIPSPV_API cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr dst, int value, struct cudaExtent extent,
                                           cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemsetAsync(void *dst, int value, size_t bytes, cudaStream_t stream __HIPSPV_DEFAULT(0));
