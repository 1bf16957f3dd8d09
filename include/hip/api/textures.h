// Texture and surface objects.
#pragma once

#include "../surface_types.h"
#include "../texture_types.h"
#include "errors.h"

__HIPSPV_API hipError_t hipCreateTextureObject(hipTextureObject_t *object, const hipResourceDesc *resource,
                                               const hipTextureDesc *sampling, const hipResourceViewDesc *view);
__HIPSPV_API hipError_t hipDestroyTextureObject(hipTextureObject_t object);
__HIPSPV_API hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *resource, hipTextureObject_t object);
__HIPSPV_API hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *sampling, hipTextureObject_t object);
__HIPSPV_API hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc *view, hipTextureObject_t object);

__HIPSPV_API hipError_t hipTexObjectCreate(hipTextureObject_t *object, const HIP_RESOURCE_DESC *resource,
                                           const HIP_TEXTURE_DESC *sampling, const HIP_RESOURCE_VIEW_DESC *view);
__HIPSPV_API hipError_t hipTexObjectDestroy(hipTextureObject_t object);
__HIPSPV_API hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC *resource, hipTextureObject_t object);
__HIPSPV_API hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC *sampling, hipTextureObject_t object);
__HIPSPV_API hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *view, hipTextureObject_t object);

__HIPSPV_API hipError_t hipDeviceGetTexture1DLinearMaxWidth(size_t *width, const hipChannelFormatDesc *format,
                                                            int device);

__HIPSPV_API hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *object, const hipResourceDesc *resource);
__HIPSPV_API hipError_t hipDestroySurfaceObject(hipSurfaceObject_t object);
