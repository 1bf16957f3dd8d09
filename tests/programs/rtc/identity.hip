// hiprtc builds for the program's warps, unless it is told of another GPU.
// FLAGS: --offload-arch=gfx90a
#include <hip/hiprtc.h>

#include <string>

#include "check.h"

int lanes_under(std::string option) {
  hiprtcProgram program;
  const char *source = R"(extern "C" __global__ void count(int *out) { *out = __popcll(__ballot(1)); })";
  const char *options[] = {option.c_str()};
  size_t size;
  CHECK_EQ(hiprtcCreateProgram(&program, source, "count.hip", 0, nullptr, nullptr), HIPRTC_SUCCESS);
  CHECK_EQ(hiprtcCompileProgram(program, 1, options), HIPRTC_SUCCESS);
  CHECK_EQ(hiprtcGetCodeSize(program, &size), HIPRTC_SUCCESS);
  std::string code(size, '\0');
  CHECK_EQ(hiprtcGetCode(program, code.data()), HIPRTC_SUCCESS);

  hipModule_t module;
  hipFunction_t function;
  int *out;
  void *arguments[] = {&out};
  CHECK(hipMallocManaged(&out, sizeof *out));
  CHECK(hipModuleLoadData(&module, code.data()));
  CHECK(hipModuleGetFunction(&function, module, "count"));
  CHECK(hipModuleLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(hipDeviceSynchronize());
  return *out;
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_EQ(lanes_under(std::string("--gpu-architecture=") + device.gcnArchName), 64);
  CHECK_EQ(lanes_under("--gpu-architecture=gfx1100"), 32);
  return pass();
}
