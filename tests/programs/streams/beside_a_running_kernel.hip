// While one stream's kernel has managed memory, queries and waits of other streams return, and the host may use what is
// attached to itself or to another stream. The kernel ends only when the test lets it, so a call that waits for it
// hangs.
// NOT-ON: zink, which runs one command at a time
#include "check.h"

// It finds its flag through a pointer in memory, and so could reach any allocation.
__global__ void hold(int *value, volatile int **flag) {
  while (!**flag) continue;
  ++*value;
}

__global__ void increment(int *value, int **other) { ++*(other ? *other : value); }

int *managed(unsigned flags) {
  int *value;
  CHECK(hipMallocManaged(&value, sizeof *value, flags));
  *value = 0;
  return value;
}

int main() {
  hipStream_t busy, other, idle;
  for (hipStream_t *stream : {&busy, &other, &idle}) CHECK(hipStreamCreateWithFlags(stream, hipStreamNonBlocking));
  hipEvent_t old, early;
  for (hipEvent_t *event : {&old, &early}) CHECK(hipEventCreateWithFlags(event, hipEventDisableTiming));
  int *shared = managed(hipMemAttachGlobal), *single = managed(hipMemAttachGlobal), *hosts = managed(hipMemAttachHost);
  int *flag, **table;
  CHECK(hipMalloc(&flag, sizeof *flag));
  CHECK(hipMalloc(&table, 2 * sizeof flag));
  const int *const pointers[] = {flag, single};
  CHECK(hipMemcpy(table, pointers, sizeof pointers, hipMemcpyHostToDevice));
  auto set_flag = [&](int value) {
    CHECK(hipMemcpyWithStream(flag, &value, sizeof value, hipMemcpyHostToDevice, idle));
  };
  set_flag(0);

  // A stream's kernels reach what is attached to it through pointers too.
  CHECK(hipStreamAttachMemAsync(other, single, 0, hipMemAttachSingle));
  increment<<<1, 1, 0, other>>>(nullptr, table + 1);
  CHECK(hipEventRecord(old, other));
  CHECK(hipStreamSynchronize(other));
  CHECK_EQ(*single, 1);

  increment<<<1, 1, 0, busy>>>(shared, nullptr);
  CHECK(hipEventRecord(early, busy));
  hold<<<1, 1, 0, busy>>>(shared, (volatile int **)table);
  for (int round = 0; round < 200; round++) {
    CHECK(hipStreamQuery(idle));
    CHECK(hipStreamQuery(other));
    CHECK(hipEventQuery(old));
    CHECK(hipStreamSynchronize(other));
    CHECK_ERROR(hipStreamQuery(busy), hipErrorNotReady);
    if (hipEventQuery(early) == hipSuccess) CHECK_EQ(*shared, 1);
  }
  *single = 10;
  *hosts = 20;
  set_flag(1);
  CHECK(hipStreamSynchronize(busy));
  CHECK_EQ(*shared, 2);
  CHECK_EQ(*single, 10);
  CHECK_EQ(*hosts, 20);

  // A wait that leads to a launch through an event shows its writes, whatever follows that launch.
  increment<<<1, 1, 0, busy>>>(shared, nullptr);
  CHECK(hipEventRecord(early, busy));
  CHECK(hipStreamWaitEvent(idle, early));
  hold<<<1, 1, 0, busy>>>(hosts, (volatile int **)table);
  CHECK(hipStreamSynchronize(idle));
  CHECK_EQ(*shared, 3);

  // Without its stream, it is attached globally again.
  CHECK(hipStreamDestroy(other));
  increment<<<1, 1, 0, busy>>>(nullptr, table + 1);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(*single, 11);
  CHECK_EQ(*hosts, 21);
  return pass();
}
