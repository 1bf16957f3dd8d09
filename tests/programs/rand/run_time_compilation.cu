// The device headers work under NVRTC and hiprtc.
// FLAGS: -lnvrtc -lhiprtc
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include <cuda.h>
#include <hip/hiprtc.h>
#include <nvrtc.h>

#include <string>

#include "check.h"

const std::string kernel = R"(
  extern "C" __global__ void draw(unsigned *out) {
    NAMED(State) state;
    NAMED(_init)(7, 0, 0, &state);
    *out = NAMED()(&state);
  })";

void check_runs(const std::string &code) {
  CUmodule module;
  CUfunction function;
  unsigned *out;
  void *arguments[] = {&out};
  CHECK(cudaMallocManaged(&out, sizeof *out));
  CHECK(cuModuleLoadData(&module, code.data()));
  CHECK(cuModuleGetFunction(&function, module, "draw"));
  CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(cudaDeviceSynchronize());
  // As NVIDIA's curand_kernel.h has it.
  CHECK_EQ(*out, 1294048771u);
}

template <class Status, class Program, class... Rest, class Compile, class GetSize, class Get>
std::string compiled(std::string start, Status (*create)(Program *, Rest...), Compile compile, GetSize get_size,
                     Get get) {
  Program program;
  size_t size;
  CHECK(create(&program, (start + kernel).c_str(), "draw", 0, nullptr, nullptr));
  CHECK(compile(program, 0, nullptr));
  CHECK(get_size(program, &size));
  std::string code(size, '\0');
  CHECK(get(program, code.data()));
  return code;
}

int main() {
  check_runs(compiled("#include <curand_kernel.h>\n#define NAMED(name) curand##name", nvrtcCreateProgram,
                      nvrtcCompileProgram, nvrtcGetCUBINSize, nvrtcGetCUBIN));
  check_runs(compiled("#include <hiprand/hiprand_kernel.h>\n#define NAMED(name) hiprand##name", hiprtcCreateProgram,
                      hiprtcCompileProgram, hiprtcGetCodeSize, hiprtcGetCode));
  return pass();
}
