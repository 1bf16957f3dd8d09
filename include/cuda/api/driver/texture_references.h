// Texture references, the older way to give a kernel a texture.
#pragma once

#include "textures.h"

#define CU_TRSA_OVERRIDE_FORMAT 0x1

__HIPSPV_API CUresult cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name);
__HIPSPV_API CUresult cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int dimension);
__HIPSPV_API CUresult cuTexRefGetAddress_v2(CUdeviceptr *pointer, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetArray(CUarray *array, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetBorderColor(float *color, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetFlags(unsigned *flags, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetMaxAnisotropy(int *anisotropy, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetMipmapFilterMode(CUfilter_mode *mode, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetMipmapLevelBias(float *bias, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetMipmapLevelClamp(float *lowest, float *highest, CUtexref reference);
__HIPSPV_API CUresult cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference);
__HIPSPV_API CUresult cuTexRefSetAddress2D_v3(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *descriptor,
                                              CUdeviceptr pointer, size_t pitch);
__HIPSPV_API CUresult cuTexRefSetAddressMode(CUtexref reference, int dimension, CUaddress_mode mode);
__HIPSPV_API CUresult cuTexRefSetAddress_v2(size_t *offset, CUtexref reference, CUdeviceptr pointer, size_t bytes);
__HIPSPV_API CUresult cuTexRefSetArray(CUtexref reference, CUarray array, unsigned flags);
__HIPSPV_API CUresult cuTexRefSetBorderColor(CUtexref reference, float *color);
__HIPSPV_API CUresult cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode);
__HIPSPV_API CUresult cuTexRefSetFlags(CUtexref reference, unsigned flags);
__HIPSPV_API CUresult cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels);
__HIPSPV_API CUresult cuTexRefSetMaxAnisotropy(CUtexref reference, unsigned anisotropy);
__HIPSPV_API CUresult cuTexRefSetMipmapFilterMode(CUtexref reference, CUfilter_mode mode);
__HIPSPV_API CUresult cuTexRefSetMipmapLevelBias(CUtexref reference, float bias);
__HIPSPV_API CUresult cuTexRefSetMipmapLevelClamp(CUtexref reference, float lowest, float highest);
__HIPSPV_API CUresult cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap, unsigned flags);
