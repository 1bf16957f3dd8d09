// Another thread uses memory that has been freed, and that a graph keeps alive.
#include <thread>

__global__ void store(int *to) { *to = 1; }

int main() {
  int *memory;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaMalloc(&memory, sizeof(int));
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(memory, 0, sizeof(int), stream);
  cudaStreamEndCapture(stream, &graph);
  cudaFree(memory);
  std::thread([=] { store<<<1, 1>>>(memory); }).join();
  return cudaDeviceSynchronize();
}
