// For `hipspv prebuild`. With an argument it also makes a launch that looks long, and then ends as the argument says.
#include <hip/hip_runtime.h>
#include <poll.h>

#include <cstdio>
#include <string>
#include <thread>

__global__ void fill(int *values, int rounds) {
  int value = threadIdx.x;
  for (int i = 0; i < rounds; i++) {
    for (int j = 0; j < rounds; j++) {
      for (int k = 0; k < rounds; k++) {
        for (int l = 0; l < rounds; l++) value += values[(value ^ i ^ j ^ k ^ l) % 64];
      }
    }
  }
  if (blockIdx.x == 0) values[threadIdx.x] = value;
}

__global__ void rotate(int *values) { values[threadIdx.x] = __shfl(values[threadIdx.x], threadIdx.x + 1); }

int *values;

void run(int blocks) {
  int first = 0;
  fill<<<blocks, 64>>>(values, 0);
  rotate<<<1, 64>>>(values);
  if (hipMemcpy(&first, values, sizeof first, hipMemcpyDefault) != hipSuccess || first != 1) exit(1);
}

int main(int argc, char **argv) {
  const int kMany = 1 << 16;
  std::string ending = argc > 1 ? argv[1] : "";
  const size_t bytes = 64 * sizeof *values;
  if ((getenv("MANAGED") ? hipMallocManaged(&values, bytes) : hipMalloc(&values, bytes)) != hipSuccess) return 1;
  if (ending == "thread") std::thread([] { run(kMany), exit(0); }).join();
  run(ending.empty() ? 1 : kMany);
  for (pollfd input{0, POLLIN}; ending == "input" && poll(&input, 1, 1) == 0;) run(1);
  if (ending == "input") run(1);
}
