// AMD's extension of the launch macro: events that are recorded just before and just after the kernel.
#pragma once

#include "hip_runtime.h"

#ifdef __cplusplus
namespace __hipspv {

template <class... Parameters>
Arguments<Parameters...> arguments_of(void (*)(Parameters...));

}  // namespace __hipspv

// The default for `Kernel` picks among a template's instances, or overloads, by the types of the values.
template <class... Values, class Kernel = void (*)(Values...)>
void hipExtLaunchKernelGGL(Kernel kernel, dim3 grid, dim3 block, uint32_t sharedBytes, hipStream_t stream,
                           hipEvent_t start, hipEvent_t stop, uint32_t flags, Values... values) {
  const auto launch = [&](void **arguments) {
    return hipExtLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream, start, stop,
                              (int)flags);
  };
  decltype(__hipspv::arguments_of(kernel))::pass(launch, values...);
}
#endif
