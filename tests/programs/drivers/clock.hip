// A kernel that only waits for the clock ends, even after the clock's lower half has wrapped. Where the device has a
// clock, the wait takes the time that clockRate says.
// SLOW-ON: separate
#include "check.h"

constexpr long long kTicks = (1LL << 32) + 1000;

__global__ void delay(long long ticks) {
  const long long start = clock64();
  while (clock64() - start < ticks) continue;
}

__global__ void read_clock(long long *reading) { *reading = clock64(); }

int main() {
  long long *reading;
  int ticks_per_ms;
  hipEvent_t start, end;
  CHECK(hipMallocManaged(&reading, sizeof *reading));
  CHECK(hipDeviceGetAttribute(&ticks_per_ms, hipDeviceAttributeClockRate, 0));
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&end));
  read_clock<<<1, 1>>>(reading);
  delay<<<1, 1>>>(1000);

  CHECK(hipEventRecord(start));
  delay<<<1, 1>>>(kTicks);
  CHECK(hipEventRecord(end));
  CHECK(hipDeviceSynchronize());

  float ms;
  CHECK(hipEventElapsedTime(&ms, start, end));
  const bool counts_readings = *reading == 32;
  const float promised = float(kTicks) / ticks_per_ms;
  CHECK_THAT(counts_readings || (ms > promised / 2 && ms < promised * 2));
  return pass();
}
