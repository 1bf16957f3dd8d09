// Modules and libraries from files and memory; contexts; corrupt images.
// FLAGS: -Wno-deprecated-declarations
// BESIDE: scale.co --genco scale.kernels.hip
#include <sys/mman.h>

#include <fstream>
#include <iterator>
#include <vector>

#include "check.h"

int *values;

int scaled(hipFunction_t function, bool packed) {
  struct {
    char term = 1;
    int *values = ::values;
  } arguments;
  size_t size = sizeof arguments;
  void *list[] = {&arguments.term, &arguments.values};
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  int value = 10;
  CHECK(hipMemcpyHtoD(values, &value, sizeof value));
  CHECK(
      hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, packed ? nullptr : list, packed ? extra : nullptr));
  CHECK(hipMemcpyDtoH(&value, values, sizeof value));
  return value;
}

void modules(std::vector<char> image) {
  hipModule_t from_file, from_memory;
  hipFunction_t first, second, missing;
  CHECK(hipModuleLoad(&from_file, "scale.co"));
  CHECK(hipModuleLoadData(&from_memory, image.data()));
  std::fill(image.begin(), image.end(), 0);
  CHECK(hipModuleGetFunction(&first, from_file, "scale"));
  CHECK(hipModuleGetFunction(&second, from_memory, "scale"));
  CHECK_ERROR(hipModuleGetFunction(&missing, from_file, "factor"), hipErrorNotFound);
  unsigned kernels;
  CHECK(hipModuleGetFunctionCount(&kernels, from_file));
  CHECK_EQ(kernels, 2u);

  // Each load has variables of its own.
  hipDeviceptr_t factor;
  size_t size;
  CHECK(hipModuleGetGlobal(&factor, &size, from_memory, "factor"));
  CHECK_EQ(size, sizeof(int));
  CHECK(hipMemsetD32(factor, 5, 1));
  CHECK_EQ(scaled(first, false), 31);
  CHECK_EQ(scaled(second, true), 51);

  hipTexRef table;
  hipFunction_t look_up;
  const int entries[] = {7, 8};
  int found;
  void *arguments[] = {&values};
  CHECK(hipModuleGetTexRef(&table, from_file, "table"));
  CHECK(hipMemcpyHtoD(values, entries, sizeof entries));
  CHECK(hipTexRefSetAddress(&size, table, values, sizeof entries));
  CHECK(hipTexRefSetFormat(table, HIP_AD_FORMAT_SIGNED_INT32, 1));
  CHECK(hipModuleGetFunction(&look_up, from_file, "look_up"));
  CHECK(hipModuleLaunchKernel(look_up, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(hipMemcpyDtoH(&found, values, sizeof found));
  CHECK_EQ(found, 8);

  CHECK(hipModuleUnload(from_file));
  CHECK(hipModuleUnload(from_memory));
  CHECK_ERROR(hipModuleUnload(from_file), hipErrorNotFound);
  CHECK_THAT(hipModuleLaunchKernel(look_up, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) != hipSuccess);
}

void libraries(const std::vector<char> &image) {
  hipLibrary_t library;
  hipKernel_t kernel;
  CHECK(hipLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  CHECK(hipLibraryGetKernel(&kernel, library, "scale"));
  CHECK_EQ(scaled((hipFunction_t)kernel, false), 31);
  CHECK(hipLibraryUnload(library));
}

// A graph keeps the kernel of a module that has been unloaded, and its variables.
void kernels_in_graphs() {
  hipModule_t module;
  hipFunction_t function;
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t exec;
  char term = 2;
  int value = 5;
  void *arguments[] = {&term, &values};
  CHECK(hipModuleLoad(&module, "scale.co"));
  CHECK(hipModuleGetFunction(&function, module, "scale"));
  hipKernelNodeParams params = {dim3(1), nullptr, function, dim3(1), arguments, 0};
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphAddKernelNode(&node, graph, nullptr, 0, &params));
  CHECK(hipGraphKernelNodeGetParams(node, &params));
  CHECK_EQ(params.func, function);
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  CHECK(hipModuleUnload(module));
  CHECK(hipMemcpyHtoD(values, &value, sizeof value));
  CHECK(hipGraphLaunch(exec, nullptr));
  CHECK(hipMemcpyDtoH(&value, values, sizeof value));
  CHECK_EQ(value, 17);
}

void bad_images(std::vector<char> image) {
  hipModule_t module;
  CHECK_ERROR(hipModuleLoad(&module, "no such file"), hipErrorFileNotFound);
  CHECK_ERROR(hipModuleLoad(&module, "/dev/zero"), hipErrorInvalidImage);
  CHECK_ERROR(hipModuleLoadData(&module, ""), hipErrorInvalidImage);
  // The header's size is all that says where an image in memory ends: some of these flips make it huge.
  for (size_t at = 0; at < image.size(); at += at < 32 ? 1 : image.size() / 8) {
    image[at] ^= 0x40;
    CHECK_ERROR(hipModuleLoadData(&module, image.data()), hipErrorInvalidImage);
    image[at] ^= 0x40;
  }
  // A truncated image ends where memory does.
  const size_t page = 4096;
  char *pages = (char *)mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK_EQ(mprotect(pages + page, page, PROT_NONE), 0);
  for (size_t kept : {0, 10, 24, 100}) {
    std::copy_n(image.begin(), kept, pages + page - kept);
    CHECK_ERROR(hipModuleLoadData(&module, pages + page - kept), hipErrorInvalidImage);
  }
}

void contexts() {
  hipCtx_t context, current;
  hipDevice_t device;
  CHECK(hipCtxCreate(&context, 0, 0));
  CHECK(hipCtxGetCurrent(&current));
  CHECK_EQ(current, context);
  CHECK(hipCtxGetDevice(&device));
  CHECK_EQ(device, 0);
  CHECK(hipCtxPopCurrent(&current));
  CHECK_ERROR(hipCtxPopCurrent(&current), hipErrorInvalidContext);
  CHECK(hipCtxPushCurrent(context));
  CHECK(hipCtxSynchronize());
  CHECK_ERROR(hipCtxSetCurrent((hipCtx_t)&device), hipErrorInvalidContext);
  CHECK(hipCtxDestroy(context));
}

void functions_by_name() {
  void *function;
  hipDriverProcAddressQueryResult result;
  CHECK(hipGetProcAddress("hipGetDeviceProperties", &function, 700, 0, &result));
  CHECK_EQ(function, (void *)hipGetDeviceProperties);
  CHECK_ERROR(hipGetProcAddress("malloc", &function, 700, 0, &result), hipErrorInvalidValue);
  CHECK_EQ(result, HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  CHECK_ERROR(hipMemAddressFree(values, 4), hipErrorNotSupported);
  CHECK_ERROR(hipGetLastError(), hipErrorNotSupported);
}

int main() {
  std::ifstream file("scale.co", std::ios::binary);
  const std::vector<char> image(std::istreambuf_iterator<char>(file), {});
  CHECK(hipInit(0));
  CHECK(hipMalloc(&values, 2 * sizeof(int)));
  contexts();
  modules(image);
  libraries(image);
  kernels_in_graphs();
  bad_images(image);
  functions_by_name();
  return pass();
}
