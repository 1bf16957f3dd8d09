// Prints a line for each device: its peak rates in single and double operations and in bytes a second, and its name.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

// Enough independent values to hide the latency of each unit, and few enough for a CPU's registers.
template <class T>
constexpr int CHAINS = 64 / sizeof(T);
constexpr int STEPS = 2048, BLOCK = 256;
constexpr double LEAST_SECONDS = 0.03;

template <class T>
__global__ void multiply_add(T *out, T factor, T term) {
  T values[CHAINS<T>];
#pragma unroll
  for (int chain = 0; chain < CHAINS<T>; ++chain) values[chain] = threadIdx.x + chain;
#pragma unroll 4
  for (int step = 0; step < STEPS; ++step) {
#pragma unroll
    for (int chain = 0; chain < CHAINS<T>; ++chain) values[chain] = values[chain] * factor + term;
  }
  T sum = 0;
#pragma unroll
  for (int chain = 0; chain < CHAINS<T>; ++chain) sum += values[chain];
  if (sum < 0) *out = sum;
}

__global__ void stream(unsigned long *a, const unsigned long *b, const unsigned long *c) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = b[i] ^ c[i];
}

// In place, a CPU does not first read a line that it is about to write.
__global__ void update(unsigned long *a) { a[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

// The least of a few tries.
template <class Launch>
double seconds(int tries, Launch launch) {
  double least = 1e9;
  for (int index = 0; index < tries; ++index) {
    auto start = std::chrono::steady_clock::now();
    launch();
    if (hipGetLastError() || hipDeviceSynchronize()) exit(1);
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

template <class T>
double operations(void *memory, int blocks) {
  auto launch = [&] { multiply_add<T><<<blocks, BLOCK>>>((T *)memory, 0.5, 1); };
  while (seconds(2, launch) < LEAST_SECONDS) blocks *= 2;
  return 2.0 * CHAINS<T> * STEPS * BLOCK * blocks / seconds(5, launch);
}

int main() {
  int count = 0;
  if (hipGetDeviceCount(&count)) return 1;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    hipDeviceProp_t device;
    if (hipSetDevice(ordinal) || hipGetDeviceProperties(&device, ordinal)) return 1;
    // Larger than any cache.
    size_t blocks = std::min(device.totalGlobalMem / 16, size_t(256) << 20) / 8 / BLOCK, bytes = blocks * BLOCK * 8;
    unsigned long *arrays[3];
    for (auto &array : arrays)
      if (hipMalloc(&array, bytes) || hipMemset(array, 0, bytes)) return 1;
    double streamed = 3 * bytes / seconds(6, [&] { stream<<<blocks, BLOCK>>>(arrays[0], arrays[1], arrays[2]); });
    double updated = 6 * bytes / seconds(4, [&] {
                       for (auto array : arrays) update<<<blocks, BLOCK>>>(array);
                     });
    int units = device.multiProcessorCount;
    printf("%g %g %g %s\n", operations<float>(arrays[0], units), operations<double>(arrays[0], units),
           std::max(streamed, updated), device.name);
    for (auto array : arrays)
      if (hipFree(array)) return 1;
  }
}
