// The way in which the host functions of HIP and of CUDA are declared.
#pragma once

#ifdef __cplusplus
#define __HIPSPV_API extern "C" __attribute__((visibility("default")))
#define __HIPSPV_DEFAULT(value) = value
#else
#define __HIPSPV_API __attribute__((visibility("default")))
#define __HIPSPV_DEFAULT(value)
#endif
