// AMD's extension of the launch macro: events that are recorded just before and just after the kernel.
#pragma once

#include "hip_runtime.h"

#ifdef __cplusplus
template <class... Parameters, class... Values>
void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block, uint32_t sharedBytes,
                           hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags, Values &&...values) {
  const auto launch = [&](void **arguments) {
    return hipExtLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream, start, stop,
                              (int)flags);
  };
  __hipspv::Arguments<Parameters...>::pass(launch, static_cast<Values &&>(values)...);
}
#endif
