// Tens of thousands of streams and events can exist at once, and idle ones cost other calls nothing.
// SLOW-ON: mesa
#include <vector>

#include "check.h"

constexpr int kStreams = 40000, kUsed = 400;

int main() {
  std::vector<hipStream_t> streams(kStreams);
  std::vector<hipEvent_t> events(kStreams);
  for (hipStream_t &stream : streams) CHECK(hipStreamCreate(&stream));
  for (hipEvent_t &event : events) CHECK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  int *values, got[kUsed];
  CHECK(hipMalloc(&values, sizeof got));
  for (int i = 0; i < kUsed; i++) {
    const int index = i * (kStreams / kUsed);
    CHECK(hipMemsetD32Async(values + i, i, 1, streams[index]));
    CHECK(hipEventRecord(events[index], streams[index]));
  }
  CHECK(hipMemcpy(got, values, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < kUsed; i++) CHECK_EQ_AT(i, got[i], i);
  for (hipStream_t stream : streams) {
    CHECK(hipDeviceSynchronize());
    CHECK(hipStreamQuery(nullptr));
    CHECK(hipStreamDestroy(stream));
  }
  for (hipEvent_t event : events) CHECK(hipEventDestroy(event));
  return pass();
}
