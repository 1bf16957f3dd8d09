// A node may wait for what a later node of a parallel branch does: for a value, in a host function, or in a kernel.
// That holds in child graphs too, and in a graph that is launched into a capture.
// NOT-ON: zink, which runs one kernel at a time
// NOT-ON: dry, as it waits for what kernels write
#include <atomic>
#include <functional>
#include <thread>

#include "check.h"

__global__ void poll(volatile int *flag) {
  while (!*flag) continue;
}

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

using Branch = std::function<void(hipStream_t)>;

hipStream_t streams[2];
int *flag, *number, result;

hipGraphExec_t instance_of(hipGraph_t graph) {
  hipGraphExec_t instance;
  CHECK(hipGraphInstantiateWithFlags(&instance, graph, 0));
  return instance;
}

hipGraph_t captured(const std::function<void()> &work) {
  hipGraph_t graph;
  CHECK(hipStreamBeginCapture(streams[0], hipStreamCaptureModeGlobal));
  work();
  CHECK(hipStreamEndCapture(streams[0], &graph));
  return graph;
}

void follow(hipStream_t follower, hipStream_t leader) {
  hipEvent_t event;
  CHECK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  CHECK(hipEventRecord(event, leader));
  CHECK(hipStreamWaitEvent(follower, event));
}

void check(const Branch &wait, const Branch &signal) {
  hipGraph_t graph = captured([&] {
    CHECK(hipMemsetAsync(flag, 0, 2 * sizeof(int), streams[0]));
    append<<<1, 1, 0, streams[0]>>>(number, 1);
    follow(streams[1], streams[0]);
    wait(streams[0]);
    append<<<1, 1, 0, streams[0]>>>(number, 3);
    CHECK(hipMemcpyAsync(&result, number, sizeof result, hipMemcpyDeviceToHost, streams[0]));
    append<<<1, 1, 0, streams[1]>>>(number, 2);
    signal(streams[1]);
    follow(streams[0], streams[1]);
  });
  hipGraph_t parent;
  hipGraphNode_t child;
  CHECK(hipGraphCreate(&parent, 0));
  CHECK(hipGraphAddChildGraphNode(&child, parent, nullptr, 0, graph));
  hipGraphExec_t plain = instance_of(graph);
  hipGraphExec_t recaptured = instance_of(captured([&] { CHECK(hipGraphLaunch(plain, streams[0])); }));
  for (hipGraphExec_t instance : {plain, plain, instance_of(parent), recaptured}) {
    result = 0;
    CHECK(hipGraphLaunch(instance, streams[0]));
    CHECK(hipStreamSynchronize(streams[0]));
    CHECK_EQ(result, 123);
  }
}

std::atomic<bool> host_flag;

void take_host_flag(void *) {
  while (!host_flag.exchange(false)) std::this_thread::yield();
}

int main() {
  for (hipStream_t &stream : streams) CHECK(hipStreamCreate(&stream));
  CHECK(hipMalloc(&flag, 2 * sizeof(int)));
  number = flag + 1;
  const Branch write_flag = [](hipStream_t stream) { CHECK(hipStreamWriteValue32(stream, flag, 1, 0)); };
  check([](hipStream_t stream) { CHECK(hipStreamWaitValue32(stream, flag, 1, hipStreamWaitValueEq)); }, write_flag);
  check([](hipStream_t stream) { CHECK(hipLaunchHostFunc(stream, take_host_flag, nullptr)); },
        [](hipStream_t stream) { CHECK(hipLaunchHostFunc(stream, [](void *) { host_flag = true; }, nullptr)); });
  check([](hipStream_t stream) { poll<<<1, 1, 0, stream>>>(flag); },
        [](hipStream_t stream) { append<<<1, 1, 0, stream>>>(flag, 1); });
  return pass();
}
