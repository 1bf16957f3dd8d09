// Times large copies. The same source builds with hipspv-cc and with nvcc. Prints, with tabs: what, milliseconds.
#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr size_t kBytes = 256 << 20;

bool time_copy(const char *what, void *to, const void *from) {
  double best = 1e9;
  for (int round = 0; round < 7; round++) {
    const auto start = std::chrono::steady_clock::now();
    if (cudaMemcpy(to, from, kBytes, cudaMemcpyDefault) || cudaDeviceSynchronize()) return false;
    best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  printf("copy 256 MB %s, ms\t%.3f\n", what, best);
  return true;
}

// The data makes one round through all of the buffers.
int main() {
  std::vector<char> in(kBytes), out(kBytes);
  for (size_t i = 0; i < kBytes; i++) in[i] = char(i % 251);
  void *pinned, *device[3];
  bool fine = !cudaMallocHost(&pinned, kBytes);
  for (void *&it : device) fine = fine && !cudaMalloc(&it, kBytes);
  fine = fine && time_copy("pageable to device", device[0], in.data()) &&
         time_copy("device to pinned", pinned, device[0]) && time_copy("pinned to device", device[1], pinned) &&
         time_copy("device to device", device[2], device[1]) && time_copy("device to pageable", out.data(), device[2]);
  return !(fine && in == out);
}
