// NVRTC's sources are CUDA, and are built for the program's architecture unless they name one.
// FLAGS: -arch=sm_80
#include <cuda.h>
#include <nvrtc.h>

#include <string>

#include "check.h"

void check_built_for(int architecture, const char *option) {
  const char *source = R"(
    static_assert(alignof(double4) == 16 && __CUDACC_RTC__);
    extern "C" __global__ void tell(int *out) { *out = __popc(*out) - 1 < 0 ? __CUDA_ARCH__ : 0; })";
  nvrtcProgram program;
  size_t size;
  CHECK_EQ(nvrtcCreateProgram(&program, source, "tell.cu", 0, nullptr, nullptr), NVRTC_SUCCESS);
  CHECK_EQ(nvrtcCompileProgram(program, option != nullptr, &option), NVRTC_SUCCESS);
  CHECK_EQ(nvrtcGetPTXSize(program, &size), NVRTC_SUCCESS);
  std::string code(size, '\0');
  CHECK_EQ(nvrtcGetPTX(program, code.data()), NVRTC_SUCCESS);

  CUmodule module;
  CUfunction function;
  int *out, version;
  void *arguments[] = {&out};
  CHECK(cudaMallocManaged(&out, sizeof *out));
  *out = 0;
  CHECK(cuModuleLoadData(&module, code.data()));
  CHECK(cuModuleGetFunction(&function, module, "tell"));
  CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(cudaDeviceSynchronize());
  CHECK(cuFuncGetAttribute(&version, CU_FUNC_ATTRIBUTE_PTX_VERSION, function));
  CHECK_THAT(*out == architecture && version * 10 == architecture);
}

int main() {
  check_built_for(800, nullptr);
  check_built_for(610, "--gpu-architecture=compute_61");
  return pass();
}
