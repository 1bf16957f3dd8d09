// Work so small that the calls set the pace: short kernels, with copies between them and in a graph, and managed
// memory.
#include <cuda_runtime.h>

#include "timing.h"

constexpr int kSteps = 100, kCount = 1 << 14;

// As libraries of tensors pass it.
struct View {
  int *data;
  int sizes[4];
  long strides[4];

  __device__ int &operator[](int index) const {
    long offset = 0;
    for (int axis = 0; axis < 4; index /= sizes[axis++]) offset += index % sizes[axis] * strides[axis];
    return data[offset];
  }
};

__global__ void increment(int *out, const int *in) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] + 1;
}

__global__ void increment_view(View out, View in) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] + 1;
}

int main() {
  int *arrays[2];
  for (int *&array : arrays) check(cudaMalloc(&array, kCount * sizeof(int)));
  cudaStream_t stream;
  check(cudaStreamCreate(&stream));
  // Each step adds one, from one array to the other.
  auto steps = [&](auto step) {
    return [=] {
      for (int i = 0; i < kSteps; i++) step(arrays[1 - i % 2], arrays[i % 2], i);
    };
  };
  auto measure = [&](const char *name, auto work, int want) {
    check(cudaMemset(arrays[0], 0, kCount * sizeof(int)));
    report(name, work, [&] {
      int got;
      check(cudaMemcpy(&got, arrays[0] + kCount - 1, sizeof got, cudaMemcpyDeviceToHost));
      require(got == want, name);
    });
  };
  auto plain = [=](int *out, int *in, int) { increment<<<kCount / 256, 256, 0, stream>>>(out, in); };
  auto by_views = [=](int *out, int *in, int i) {
    const int width = 16 << i % 5;
    auto view = [=](int *data) { return View{data, {width, kCount / width, 1, 1}, {1, width, kCount, kCount}}; };
    increment_view<<<kCount / 256, 256, 0, stream>>>(view(out), view(in));
  };
  auto with_copies = [=](int *out, int *in, int i) {
    if (i % 2 == 0) return plain(out, in, i);
    check(cudaMemcpyAsync(out, in, kCount * sizeof(int), cudaMemcpyDeviceToDevice, stream));
  };
  measure("100_launches", steps(plain), kSteps);
  measure("100_launches_with_views", steps(by_views), kSteps);
  measure("50_launches_and_copies", steps(with_copies), kSteps / 2);

  cudaGraph_t graph;
  cudaGraphExec_t instance;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  steps(plain)();
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&instance, graph));
  measure("graph_of_100_launches", [=] { check(cudaGraphLaunch(instance, stream)); }, kSteps);

  auto allocate = [] {
    char *managed;
    check(cudaMallocManaged(&managed, 64));
    managed[0] = 1;
    check(cudaFree(managed));
  };
  report("managed_malloc_and_free", allocate, [] {});
}
