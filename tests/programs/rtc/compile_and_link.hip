// hiprtc: headers, options, name expressions, logs and linking.
// FLAGS: -lhiprtc
#include <hip/hiprtc.h>

#include <string>
#include <vector>

#include "check.h"

#define CHECK_RTC(call) CHECK_EQ(call, HIPRTC_SUCCESS)

std::string fetched(hiprtcProgram program, hiprtcResult (*size_of)(hiprtcProgram, size_t *),
                    hiprtcResult (*get)(hiprtcProgram, char *)) {
  size_t size;
  CHECK_RTC(size_of(program, &size));
  std::string bytes(size, '\0');
  CHECK_RTC(get(program, bytes.data()));
  return bytes;
}

int result_of(hipModule_t module, const char *name, int threads = 1) {
  hipFunction_t function;
  int *out, value;
  void *arguments[] = {&out};
  CHECK(hipMalloc(&out, sizeof value));
  CHECK(hipModuleGetFunction(&function, module, name));
  CHECK(hipModuleLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(hipMemcpyDtoH(&value, out, sizeof value));
  return value;
}

void names_and_headers() {
  const char *source =
      "\xEF\xBB\xBF#include \"lib/terms.h\"\r\n"
      "namespace maths { __device__ int start = 100; }\r\n"
      "template <class T, int N> __global__ void sum(T *out) { *out = maths::start + N * TERM + threadIdx.x; } // end";
  const char *headers[] = {"#include \"factor.h\"\n#define TERM (FACTOR * GIVEN)", "#define FACTOR 2"};
  const char *names[] = {"lib/terms.h", "lib/factor.h"}, *options[] = {"-DGIVEN=5", "--gpu-architecture=gfx90a"};
  const char *kernel, *variable;
  hiprtcProgram program;
  CHECK_RTC(hiprtcCreateProgram(&program, source, "my sums.cu", 2, headers, names));
  CHECK_RTC(hiprtcAddNameExpression(program, "sum<int, 3>"));
  CHECK_RTC(hiprtcAddNameExpression(program, "&maths::start"));
  CHECK_EQ(hiprtcGetLoweredName(program, "sum<int, 3>", &kernel), HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  const hiprtcResult compiled = hiprtcCompileProgram(program, 2, options);
  CHECK_EQ(fetched(program, hiprtcGetProgramLogSize, hiprtcGetProgramLog).c_str(), std::string());
  CHECK_RTC(compiled);
  CHECK_RTC(hiprtcGetLoweredName(program, "sum<int, 3>", &kernel));
  CHECK_RTC(hiprtcGetLoweredName(program, "&maths::start", &variable));
  CHECK_EQ(hiprtcGetLoweredName(program, "sum<int, 4>", &kernel), HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  CHECK_EQ(variable, std::string("_ZN5maths5startE"));

  hipModule_t module;
  hipDeviceptr_t start;
  CHECK(hipModuleLoadData(&module, fetched(program, hiprtcGetCodeSize, hiprtcGetCode).data()));
  CHECK(hipModuleGetGlobal(&start, nullptr, module, variable));
  CHECK(hipMemsetD32(start, 200, 1));
  CHECK_EQ(result_of(module, kernel), 230);
  CHECK_RTC(hiprtcDestroyProgram(&program));
  CHECK_EQ(hiprtcCompileProgram(program, 0, nullptr), HIPRTC_ERROR_INVALID_INPUT);
}

void logs() {
  hiprtcProgram program;
  size_t size;
  CHECK_RTC(
      hiprtcCreateProgram(&program, "\n__global__ void broken() { mistake; }", "broken.hip", 0, nullptr, nullptr));
  CHECK_EQ(hiprtcCompileProgram(program, 0, nullptr), HIPRTC_ERROR_COMPILATION);
  const std::string log = fetched(program, hiprtcGetProgramLogSize, hiprtcGetProgramLog);
  CHECK_THAT(log.rfind("broken.hip:2:", 0) == 0 && log.find("mistake") != log.npos && log.back() == '\0');
  CHECK_EQ(hiprtcGetCodeSize(program, &size), HIPRTC_ERROR_INVALID_PROGRAM);
  CHECK_EQ(hiprtcGetErrorString(HIPRTC_ERROR_COMPILATION), std::string("HIPRTC_ERROR_COMPILATION"));
}

void linking() {
  hiprtcLinkState linker;
  hipLinkState_t runtime_linker;
  CHECK(hipLinkCreate(0, nullptr, nullptr, &runtime_linker));
  const char *relocatable = "-fgpu-rdc";
  CHECK_RTC(hiprtcLinkCreate(0, nullptr, nullptr, &linker));
  for (const char *source : {"__device__ int answer(); extern \"C\" __global__ void ask(int *out) { *out = answer(); }",
                             "__device__ int answer() { return half(39) + half(int(HIP_PI_F)); }"}) {
    hiprtcProgram program;
    CHECK_RTC(hiprtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr));
    CHECK_RTC(hiprtcCompileProgram(program, 1, &relocatable));
    std::string bitcode = fetched(program, hiprtcGetBitcodeSize, hiprtcGetBitcode);
    CHECK(hipLinkAddData(runtime_linker, hipJitInputLLVMBitcode, bitcode.data(), bitcode.size(), "", 0, nullptr,
                         nullptr));
    CHECK_RTC(hiprtcLinkAddData(linker, HIPRTC_JIT_INPUT_LLVM_BITCODE, bitcode.data(), bitcode.size(), "", 0, nullptr,
                                nullptr));
  }
  void *code;
  size_t size;
  hipModule_t module;
  CHECK_RTC(hiprtcLinkComplete(linker, &code, &size));
  CHECK(hipModuleLoadData(&module, code));
  CHECK_RTC(hiprtcLinkDestroy(linker));
  CHECK_EQ(result_of(module, "ask"), 42);

  CHECK(hipLinkComplete(runtime_linker, &code, &size));
  CHECK(hipModuleLoadData(&module, code));
  CHECK(hipLinkDestroy(runtime_linker));
  CHECK_EQ(result_of(module, "ask"), 42);
}

void add_bitcode(hiprtcLinkState linker, const char *source, const char *warp_option) {
  const char *options[] = {"-fgpu-rdc", warp_option};
  hiprtcProgram program;
  CHECK_RTC(hiprtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr));
  CHECK_RTC(hiprtcCompileProgram(program, 2, options));
  std::string bitcode = fetched(program, hiprtcGetBitcodeSize, hiprtcGetBitcode);
  CHECK_RTC(hiprtcLinkAddData(linker, HIPRTC_JIT_INPUT_LLVM_BITCODE, bitcode.data(), bitcode.size(), "", 0, nullptr,
                              nullptr));
}

// A link has no options, so the bitcode itself must say how wide its warps are.
void linking_wide_warps() {
  hiprtcLinkState linker;
  hipModule_t module;
  void *code;
  size_t size;
  CHECK_RTC(hiprtcLinkCreate(0, nullptr, nullptr, &linker));
  add_bitcode(linker, "extern \"C\" __global__ void count(int *out) { *out = __popcll(__ballot(1)) * 100 + warpSize; }",
              "-mwavefrontsize64");
  CHECK_RTC(hiprtcLinkComplete(linker, &code, &size));
  CHECK(hipModuleLoadData(&module, code));
  CHECK_EQ(result_of(module, "count", 64), 6464);
  add_bitcode(linker, "__device__ int width() { return warpSize; }", "-mno-wavefrontsize64");
  CHECK_EQ(hiprtcLinkComplete(linker, &code, &size), HIPRTC_ERROR_LINKING);
}

int main() {
  names_and_headers();
  logs();
  linking();
  linking_wide_warps();
  return pass();
}
