// Two devices in one process: each thread's current one, a variable on each, peer copies, and events across them.
// Unless HIPSPV_DEVICE says otherwise, one device stands in for both, with two contexts.
#include "gate.h"

constexpr int kCount = 64;
__device__ int term;

__global__ void add(int *values) { values[threadIdx.x] = values[threadIdx.x] * 2 + term; }

int main() {
  setenv("HIPSPV_DEVICE", "0,0", false);
  int count, *values[2], *pinned, *managed;
  hipStream_t streams[2];
  hipEvent_t copied;
  const size_t bytes = kCount * sizeof(int);
  CHECK(hipGetDeviceCount(&count));
  CHECK_EQ(count, 2);
  CHECK(hipEventCreate(&copied));
  CHECK(hipHostMalloc(&pinned, bytes, hipHostMallocPortable));
  CHECK(hipMallocManaged(&managed, bytes));
  for (int device : {0, 1}) {
    const int own = 10 + device;
    CHECK(hipSetDevice(device));
    CHECK(hipMalloc(&values[device], bytes));
    CHECK(hipStreamCreate(&streams[device]));
    CHECK(hipMemcpyToSymbol(HIP_SYMBOL(term), &own, sizeof own));
  }
  std::thread([] {
    int device;
    CHECK(hipGetDevice(&device));
    CHECK_EQ(device, 0);
  }).join();
  hipPointerAttribute_t attributes;
  CHECK(hipPointerGetAttributes(&attributes, values[1]));
  CHECK_EQ(attributes.device, 1);
  CHECK_ERROR(hipEventRecord(copied, streams[1]), hipErrorInvalidHandle);

  for (int i = 0; i < kCount; i++) pinned[i] = managed[i] = i;
  {
    Gate gate(streams[0]);
    CHECK(hipMemcpyAsync(values[0], pinned, bytes, hipMemcpyHostToDevice, streams[0]));
    add<<<1, kCount, 0, streams[0]>>>(values[0]);
    CHECK(hipMemcpyPeerAsync(values[1], 1, values[0], 0, bytes, streams[0]));
    CHECK(hipEventRecord(copied, streams[0]));
    CHECK(hipStreamWaitEvent(streams[1], copied));
    add<<<1, kCount, 0, streams[1]>>>(values[1]);
  }
  CHECK(hipMemcpy(values[0], values[1], bytes, hipMemcpyDeviceToDevice));
  CHECK(hipMemcpy(pinned, values[0], bytes, hipMemcpyDeviceToHost));
  for (int i = 0; i < kCount; i++) CHECK_EQ_AT(i, pinned[i], (i * 2 + 10) * 2 + 11);

  for (hipStream_t stream : streams) {
    add<<<1, kCount, 0, stream>>>(managed);
    CHECK(hipStreamSynchronize(stream));
  }
  for (int i = 0; i < kCount; i++) CHECK_EQ_AT(i, managed[i], pinned[i]);

  int reaches;
  CHECK(hipDeviceCanAccessPeer(&reaches, 1, 0));
  CHECK_ERROR(hipDeviceEnablePeerAccess(0, 0), reaches ? hipSuccess : hipErrorInvalidDevice);
  if (reaches) {
    add<<<1, kCount>>>(values[0]);
    CHECK(hipMemcpy(managed, values[0], bytes, hipMemcpyDefault));
    CHECK_EQ(managed[1], pinned[1] * 2 + 11);
  }
  return pass();
}
