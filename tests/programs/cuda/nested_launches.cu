// Launches from kernels: their order, their arguments, and every way of naming a kernel.
// FLAGS: -rdc=true
// WITH: nested_launches.other.cu
// ALSO-FLAGS: -O0 --default-stream per-thread
// EXPECT: child 7 of the parent
#include <cuda_runtime.h>

#include "check.h"

__device__ int history[32], length;

__global__ void note(int value) { history[length++] = value; }

__global__ void noteWithChildren(int value) {
  history[length++] = value;
  note<<<1, 1, 0, cudaStreamTailLaunch>>>(value + 2);
  note<<<1, 1>>>(value + 1);
}

// A child is complete when its own children are, and the tail waits for all else.
__global__ void order() {
  noteWithChildren<<<1, 1, 0, cudaStreamTailLaunch>>>(7);
  note<<<1, 1, 0, cudaStreamTailLaunch>>>(10);
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  noteWithChildren<<<1, 1, 0, first>>>(0);
  note<<<1, 1, 0, first>>>(3);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event, 0);
  noteWithChildren<<<1, 1, 0, second>>>(4);
  cudaEventDestroy(event);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

// Each thread of each level launches the next.
__global__ void tree(int *leaves, int depth) {
  if (depth == 0)
    atomicAdd(leaves, 1);
  else
    tree<<<2, 2, 0, cudaStreamFireAndForget>>>(leaves, depth - 1);
}

struct Empty {};
struct __attribute__((packed)) Packed {
  double value;
};
struct Large {
  short values[700];
  __device__ Large(int first) {
    for (int i = 0; i < 700; i++) values[i] = first + i;
  }
};

__global__ void mixed(char c, Packed packed, Empty, bool flag, double2 pair, Large large, float *out, int last = 9) {
  extern __shared__ float shared[];
  const int thread = threadIdx.x + threadIdx.y * blockDim.x;
  shared[thread] = thread;
  __syncthreads();
  if (thread + blockIdx.z == 0)
    *out = c + packed.value + flag + pair.y + large.values[699] + last + shared[5] + gridDim.z;
}

template <class T>
__global__ void store(T *place, T value) {
  *place = value;
}

template <class Function>
__global__ void apply(Function function) {
  function();
}

using Store = void (*)(float *, float);
__device__ Store table[] = {nullptr, store<float>};

struct Launcher {
  template <class T>
  __host__ __device__ static void storeBy(void (*kernel)(T *, T), T *place, T value) {
    kernel<<<1, 1>>>(place, value);
  }
  __device__ void operator()(float *place) const { store<<<1, 1>>>(place, 4.0f); }
};

// The attribute must still work after a launch from a kernel has been read.
__managed__ float results[9];

__global__ void inOtherFile(float *place);

__global__ void forms(float *pinned, int which) {
  mixed<<<dim3(1, 1, 2), dim3(3, 2), 6 * sizeof(float)>>>(1, {20}, {}, true, {0, 300}, 4000, results);
  table[which]<<<1, 1>>>(results + 1, 2);
  Launcher::storeBy(store<float>, results + 2, 3.0f);
  Launcher()(results + 3);
  for (int i = 4; i < 6; i++) [=](auto place) { store<<<1, 1>>>(place, i + 1.0f); }(results + i);
  apply<<<1, 1>>>([=] { results[6] = 6 + which; });
  inOtherFile<<<1, 1>>>(results + 7);
  store<<<1, 1>>>(pinned, 10.0f);
}

__global__ void speak(int number) { printf("child %d of the parent\n", number); }

__global__ void many(int *count) {
  tree<<<1, 1>>>(count, 0);
  if (blockIdx.x + threadIdx.x == 7) speak<<<1, 1>>>(7);
}

int main() {
  int got[11], *count;
  order<<<1, 1>>>();
  note<<<1, 1>>>(11);
  CHECK(cudaMemcpyFromSymbol(got, history, sizeof got));
  for (int i = 0; i < 11; i++) CHECK_EQ_AT(i, got[i], i);

  CHECK(cudaMallocManaged(&count, sizeof *count));
  *count = 0;
  tree<<<1, 1>>>(count, 4);
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(*count, 256);

  float *pinned;
  CHECK(cudaMallocHost(&pinned, sizeof *pinned));
  forms<<<1, 1>>>(pinned, 1);
  float *managed = results;
  Launcher::storeBy(store<float>, managed + 8, 9.0f);
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(results[0], 1 + 20 + 1 + 300 + 4699 + 9 + 5 + 2);
  for (int i = 1; i < 9; i++) CHECK_EQ_AT(i, results[i], i + 1);
  CHECK_EQ(*pinned, 10);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  many<<<3, 100, 0, stream>>>(count);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  for (int i = 0; i < 2; i++) CHECK(cudaGraphLaunch(exec, stream));
  CHECK(cudaStreamSynchronize(stream));
  CHECK_EQ(*count, 256 + 600);
  return pass();
}
