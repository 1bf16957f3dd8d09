// A kernel or the host uses a bad address. The argument says how.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>
#include <thread>

__global__ void innocent(int *out) { *out = 1; }

__global__ void guilty(int *nowhere) { nowhere[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

__global__ void clears(int *nowhere, int count) {
  for (int i = 0; i < count; ++i) nowhere[i] = 0;
}

void say(cudaError_t error) { puts(cudaGetErrorName(error)); }

int main(int, char **argv) {
  std::string way = argv[1];
  signal(SIGSEGV, [](int) { _exit(write(1, "own handler\n", 12) == 12 ? 7 : 1); });
  if (way == "unhandled") signal(SIGSEGV, SIG_DFL);
  int *out, *nowhere = (int *)0x1000, copied;
  cudaStream_t stream;
  cudaEvent_t event;
  if (cudaMalloc(&out, 4) || cudaStreamCreate(&stream) || cudaEventCreate(&event)) return 1;
  innocent<<<1, 1>>>(out);
  if (cudaDeviceSynchronize()) return 1;

  if (way == "host" || way == "unhandled") *(volatile int *)nowhere = 1;
  if (way == "host-function") cudaLaunchHostFunc(stream, [](void *it) { *(volatile int *)it = 1; }, nowhere);
  if (way == "small") guilty<<<1, 1>>>(nowhere);
  if (way == "loop") clears<<<4, 1>>>(nowhere, 1 << 20);
  if (way == "copy" || way == "threads" || way == "query" || way == "exit") guilty<<<4096, 256, 0, stream>>>(nowhere);
  if (cudaGetLastError()) return 1;
  if (way == "build") {
    guilty<<<4096, 256>>>(nowhere);
    clears<<<1, 1>>>(out, 1);
  }

  if (way == "exit") return usleep(100'000);
  if (way == "copy") say(cudaMemcpy(&copied, out, 4, cudaMemcpyDeviceToHost));
  if (way == "query") {
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {
    }
  }
  if (way == "threads") {
    cudaEventRecord(event, stream);
    std::thread other([&] { say(cudaEventSynchronize(event)); });
    say(cudaStreamSynchronize(stream));
    other.join();
  }
  say(cudaDeviceSynchronize());
  say(cudaFree(out));
}
