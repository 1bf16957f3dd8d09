// A known amount of work in two threads and streams. With an argument, it crashes at the end.
#include <hip/hip_runtime.h>

#include <thread>

template <int step>
__global__ void advance(int *values) {
  values[threadIdx.x] += step;
}

constexpr size_t bytes = 2000000;

void work(int launches) {
  hipStream_t stream;
  int *device, *pinned;
  if (hipStreamCreate(&stream) || hipMalloc(&device, bytes) || hipHostMalloc(&pinned, bytes)) exit(1);
  if (hipMemsetAsync(device, 0, bytes, stream)) exit(1);
  for (int i = 0; i < launches; i++) advance<2><<<1, 64, 0, stream>>>(device);
  if (hipMemcpyAsync(pinned, device, bytes, hipMemcpyDeviceToHost, stream) || hipStreamSynchronize(stream)) exit(1);
  printf("result %d\n", pinned[0]);
}

int main(int count, char **) {
  std::thread(work, 3).join();
  work(4);
  if (count > 1) abort();
  // Nothing waits for this one.
  int *device;
  if (hipMalloc(&device, bytes)) return 1;
  advance<2><<<1, 64>>>(device);
}
