// Texture references, the older way to give a kernel a texture.
#pragma once

#include "../texture_types.h"
#include "errors.h"

__HIPSPV_API hipError_t hipModuleGetTexRef(textureReference **reference, hipModule_t module, const char *name);
__HIPSPV_DEPRECATED_API hipError_t hipGetTextureReference(const textureReference **reference, const void *symbol);

__HIPSPV_DEPRECATED_API hipError_t hipBindTexture(size_t *offset, const textureReference *reference,
                                                  const void *pointer, const hipChannelFormatDesc *format,
                                                  size_t bytes __HIPSPV_DEFAULT(UINT_MAX));
__HIPSPV_DEPRECATED_API hipError_t hipBindTexture2D(size_t *offset, const textureReference *reference,
                                                    const void *pointer, const hipChannelFormatDesc *format,
                                                    size_t width, size_t height, size_t pitch);
__HIPSPV_DEPRECATED_API hipError_t hipBindTextureToArray(const textureReference *reference, hipArray_const_t array,
                                                         const hipChannelFormatDesc *format);
__HIPSPV_DEPRECATED_API hipError_t hipBindTextureToMipmappedArray(const textureReference *reference,
                                                                  hipMipmappedArray_const_t mipmap,
                                                                  const hipChannelFormatDesc *format);
__HIPSPV_DEPRECATED_API hipError_t hipUnbindTexture(const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipGetTextureAlignmentOffset(size_t *offset, const textureReference *reference);

__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetAddress(size_t *offset, textureReference *reference,
                                                       hipDeviceptr_t pointer, size_t bytes);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetAddress2D(textureReference *reference,
                                                         const HIP_ARRAY_DESCRIPTOR *descriptor, hipDeviceptr_t pointer,
                                                         size_t pitch);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetArray(textureReference *reference, hipArray_const_t array,
                                                     unsigned flags);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetMipmappedArray(textureReference *reference, hipMipmappedArray_t mipmap,
                                                              unsigned flags);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetAddress(hipDeviceptr_t *pointer, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetArray(hipArray_t *array, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t *mipmap,
                                                              const textureReference *reference);

__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetFormat(textureReference *reference, hipArray_Format format,
                                                      int channels);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetFlags(textureReference *reference, unsigned flags);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetAddressMode(textureReference *reference, int dimension,
                                                           enum hipTextureAddressMode mode);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetFilterMode(textureReference *reference, enum hipTextureFilterMode mode);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetBorderColor(textureReference *reference, float *color);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetMaxAnisotropy(textureReference *reference, unsigned anisotropy);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetMipmapFilterMode(textureReference *reference,
                                                                enum hipTextureFilterMode mode);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetMipmapLevelBias(textureReference *reference, float bias);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefSetMipmapLevelClamp(textureReference *reference, float lowest,
                                                                float highest);

__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetFormat(hipArray_Format *format, int *channels,
                                                      const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetFlags(unsigned *flags, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetAddressMode(enum hipTextureAddressMode *mode,
                                                           const textureReference *reference, int dimension);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetFilterMode(enum hipTextureFilterMode *mode,
                                                          const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetBorderColor(float *color, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetMaxAnisotropy(int *anisotropy, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetMipmapFilterMode(enum hipTextureFilterMode *mode,
                                                                const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetMipmapLevelBias(float *bias, const textureReference *reference);
__HIPSPV_DEPRECATED_API hipError_t hipTexRefGetMipmapLevelClamp(float *lowest, float *highest,
                                                                const textureReference *reference);
