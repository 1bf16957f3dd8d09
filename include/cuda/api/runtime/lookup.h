// Finding the driver API's functions by name.
#pragma once

#include "errors.h"

enum cudaGetDriverEntryPointFlags {
  cudaEnableDefault = 0,
  cudaEnableLegacyStream = 1,
  cudaEnablePerThreadDefaultStream = 2,
};

enum cudaDriverEntryPointQueryResult {
  cudaDriverEntryPointSuccess = 0,
  cudaDriverEntryPointSymbolNotFound = 1,
  cudaDriverEntryPointVersionNotSufficent = 2,
};

__HIPSPV_API cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                                 enum cudaDriverEntryPointQueryResult *result __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t
cudaGetDriverEntryPointByVersion(const char *symbol, void **function, unsigned version, unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *result __HIPSPV_DEFAULT(0));
