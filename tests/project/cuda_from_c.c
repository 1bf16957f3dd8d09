// CUDA from plain C: both forms of the calls that CUDA 13 changed, and the texts of errors.
// Its argument is NVIDIA's libcudart, which knows the names and descriptions of errors with no GPU.
#include <cuda.h>
#include <cuda_runtime.h>
#include <dlfcn.h>

#define REQUIRE(...) \
  if (!(__VA_ARGS__)) return printf("line %d failed\n", __LINE__), 1

typedef const char *(*Describe)(cudaError_t);

static int describes_like(void *library, const char *name, Describe ours) {
  const Describe theirs = (Describe)dlsym(library, name);
  int differences = 0;
  for (cudaError_t code = 0; code <= cudaErrorApiFailureBase; code++)
    if (strcmp(ours(code), theirs(code))) differences += printf("%d: %s, not %s\n", code, ours(code), theirs(code));
  return !differences;
}

int main(int count, char **arguments) {
  void *nvidias = dlopen(arguments[count - 1], RTLD_NOW | RTLD_DEEPBIND);
  REQUIRE(nvidias && dlsym(nvidias, "cudaGetErrorName") != (void *)cudaGetErrorName);
  REQUIRE(describes_like(nvidias, "cudaGetErrorName", cudaGetErrorName));
  REQUIRE(describes_like(nvidias, "cudaGetErrorString", cudaGetErrorString));

  CUcontext older, newer;
  REQUIRE(!cuInit(0) && !cuCtxCreate(&older, 0, 0) && !cuCtxCreate(&newer, NULL, 0, 0));

  // Wranglers look up the symbols that the header has renamed.
  CUresult (*pop)(CUcontext *) = dlsym(RTLD_DEFAULT, "cuCtxPopCurrent");
  CUresult (*allocate)(unsigned *, unsigned) = dlsym(RTLD_DEFAULT, "cuMemAlloc");
  CUresult (*find)(const char *, void **, int, cuuint64_t) = dlsym(RTLD_DEFAULT, "cuGetProcAddress");
  CUcontext popped;
  unsigned narrow;
  void *found;
  REQUIRE(!pop(&popped) && popped == newer && allocate(&narrow, 4) == CUDA_ERROR_NOT_SUPPORTED);
  REQUIRE(!find("cuInit", &found, 11030, 0) && found && find("cuAbsent", &found, 11030, 0) == CUDA_ERROR_NOT_FOUND);

  void *managed;
  int place;
  const enum cudaMemRangeAttribute where = cudaMemRangeAttributePreferredLocation;
  REQUIRE(!cudaMallocManaged(&managed, 4096, cudaMemAttachGlobal));
  REQUIRE(!cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
  REQUIRE(!cudaMemRangeGetAttribute(&place, sizeof place, where, managed, 4096) && place == cudaCpuDeviceId);
  REQUIRE(!cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, (struct cudaMemLocation){1, 0}));
  REQUIRE(!cudaMemRangeGetAttribute(&place, sizeof place, where, managed, 4096) && place == 0);

  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphExec_t exec;
  size_t edges[2];
  REQUIRE(!cudaGraphCreate(&graph, 0) && !cudaGraphAddEmptyNode(&first, graph, NULL, 0));
  REQUIRE(!cudaGraphAddEmptyNode(&second, graph, NULL, 0) && !cudaGraphAddDependencies(graph, &first, &second, 1));
  REQUIRE(!cudaGraphGetEdges(graph, NULL, NULL, NULL, &edges[0]) && !cuGraphGetEdges(graph, NULL, NULL, &edges[1]));
  REQUIRE(edges[0] == 1 && edges[1] == 1);
  REQUIRE(!cudaGraphInstantiate(&exec, graph, 0) && !cudaGraphInstantiate(&exec, graph, NULL, NULL, 0));
  puts("PASS");
}
