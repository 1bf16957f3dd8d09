// Kernels and the host take turns on pinned, registered and managed memory, also through pointers stored in memory.
// Every way of learning that a kernel has finished shows its writes.
// ALSO-ENV: HIPSPV_MEMORY=usm
// ALSO-ENV: HIPSPV_MEMORY=buffer
// NOT-ON: dry, as it copies a pointer to the device and back
#include <functional>
#include <vector>

#include "check.h"

constexpr int kCount = 64;

// One kernel for both cases, since each is a build: with `table`, it finds the values through that.
__global__ void step(unsigned *values, unsigned **table) {
  unsigned *found = table ? *table : values;
  found[threadIdx.x] = found[threadIdx.x] * 3 + threadIdx.x;
}

struct Look {
  unsigned *values, seen;
};

void take_turns(unsigned *host) {
  unsigned *device, **table, want[kCount];
  hipStream_t stream;
  hipEvent_t event;
  CHECK(hipHostGetDevicePointer((void **)&device, host, 0));
  CHECK(hipMalloc(&table, sizeof device));
  CHECK(hipMemcpy(table, &device, sizeof device, hipMemcpyHostToDevice));
  CHECK(hipStreamCreate(&stream));
  CHECK(hipEventCreate(&event));
  const std::function<void()> waits[] = {
      [&] { CHECK(hipDeviceSynchronize()); },
      [&] { CHECK(hipStreamSynchronize(stream)); },
      [&] {
        while (hipStreamQuery(stream) == hipErrorNotReady) continue;
      },
      [&] {
        CHECK(hipEventRecord(event, stream));
        CHECK(hipEventSynchronize(event));
      },
      [&] { CHECK(hipMemcpy(&device, table, sizeof device, hipMemcpyDeviceToHost)); },
      [&] {
        Look look = {host, 0};
        CHECK(hipLaunchHostFunc(stream, [](void *it) { ((Look *)it)->seen = ((Look *)it)->values[5]; }, &look));
        CHECK(hipStreamSynchronize(stream));
        CHECK_EQ(look.seen, want[5]);
      },
  };
  for (int i = 0; i < kCount; i++) want[i] = host[i] = i;
  for (auto &wait : waits) {
    for (int i = 0; i < kCount; i++) want[i] = (++host[i] * 3 + i) * 3 + i;
    step<<<1, kCount, 0, stream>>>(device, nullptr);
    step<<<1, kCount, 0, stream>>>(nullptr, table);
    wait();
    for (int i = 0; i < kCount; i++) CHECK_EQ_AT(i, host[i], want[i]);
  }

  // Copies and fills keep their place between launches.
  step<<<1, kCount, 0, stream>>>(device, nullptr);
  CHECK(hipMemsetAsync(device, 0, sizeof want, stream));
  step<<<1, kCount, 0, stream>>>(host, nullptr);
  CHECK(hipMemcpyAsync(want, device, sizeof want, hipMemcpyDefault, stream));
  CHECK(hipStreamSynchronize(stream));
  for (unsigned i = 0; i < kCount; i++) CHECK_EQ_AT(i, want[i], i);
  CHECK(hipGetLastError());
  CHECK(hipFree(table));
  CHECK(hipStreamDestroy(stream));
  CHECK(hipEventDestroy(event));
}

int main() {
  unsigned *pinned, *managed;
  CHECK(hipHostMalloc(&pinned, 2 * kCount * sizeof(unsigned), hipHostMallocMapped));
  take_turns(pinned + 3);
  CHECK(hipHostFree(pinned));

  CHECK(hipMallocManaged(&managed, 2 * kCount * sizeof(unsigned)));
  take_turns(managed + 7);
  CHECK(hipFree(managed));
  // It starts as zeros, also where it lies in what was just freed.
  CHECK(hipMallocManaged(&managed, 2 * kCount * sizeof(unsigned)));
  for (int i = 0; i < 2 * kCount; i++) CHECK_EQ_AT(i, managed[i], 0u);
  take_turns(managed);
  CHECK(hipFree(managed));

  std::vector<unsigned> own(2 * kCount);
  CHECK(hipHostRegister(&own[1], kCount * sizeof(unsigned), hipHostRegisterMapped));
  take_turns(&own[1]);
  CHECK(hipHostUnregister(&own[1]));
  CHECK_EQ(own[0] + own[kCount + 1], 0u);
  return pass();
}
