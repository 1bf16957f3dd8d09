// Capture across streams, and the calls that end it in an error.
// ALSO-FLAGS: -fgpu-default-stream=per-thread
#include <functional>
#include <thread>

#include "check.h"

__global__ void add(int *sum, const int *term) { *sum += *term; }

hipStream_t origin, side;
hipEvent_t forked, joined;
int *device;

hipStreamCaptureStatus status_of(hipStream_t stream) {
  hipStreamCaptureStatus status;
  CHECK(hipStreamIsCapturing(stream, &status));
  return status;
}

void fork_side() {
  CHECK(hipEventRecord(forked, origin));
  CHECK(hipStreamWaitEvent(side, forked));
}

void fork_and_join() {
  int term = 3, sum = -1, *scratch;
  hipGraph_t graph;
  CHECK(hipMemset(device, 0, sizeof(int)));
  CHECK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  CHECK(hipMallocAsync(&scratch, sizeof(int), origin));
  fork_side();
  CHECK_EQ(status_of(side), hipStreamCaptureStatusActive);
  CHECK(hipMemcpyAsync(scratch, &term, sizeof term, hipMemcpyHostToDevice, side));
  CHECK(hipEventRecord(joined, side));
  CHECK(hipMemsetD32Async(device + 1, 100, 1, origin));
  CHECK(hipStreamWaitEvent(origin, joined));

  hipStreamCaptureStatus status;
  const hipGraphNode_t *frontier;
  size_t frontier_size, nodes;
  CHECK(hipStreamGetCaptureInfo_v2(origin, &status, nullptr, &graph, &frontier, &frontier_size));
  CHECK_EQ(frontier_size, 2u);
  add<<<1, 1, 0, origin>>>(device, scratch);
  add<<<1, 1, 0, origin>>>(device, device + 1);
  CHECK(hipFreeAsync(scratch, origin));
  CHECK(hipMemcpyAsync(&sum, device, sizeof sum, hipMemcpyDeviceToHost, origin));
  CHECK(hipLaunchHostFunc(origin, [](void *value) { *(int *)value += 1000; }, &sum));
  CHECK(hipStreamEndCapture(origin, &graph));
  CHECK_EQ(status_of(side), hipStreamCaptureStatusNone);
  CHECK(hipGraphGetNodes(graph, nullptr, &nodes));
  CHECK_EQ(nodes, 8u);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(sum, -1);

  hipGraphExec_t exec;
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  for (int want : {1103, 1207}) {
    CHECK(hipGraphLaunch(exec, side));
    CHECK(hipStreamSynchronize(side));
    CHECK_EQ(sum, want);
    term++;
  }
  CHECK(hipGraphExecDestroy(exec));
  CHECK(hipGraphDestroy(graph));
}

void spoils(hipError_t error, std::function<hipError_t()> call) {
  hipGraph_t graph = (hipGraph_t)&error;
  CHECK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  CHECK(hipEventRecord(forked, origin));
  CHECK_ERROR(call(), error);
  CHECK_EQ(status_of(origin), hipStreamCaptureStatusInvalidated);
  CHECK_ERROR(hipMemsetAsync(device, 0, 4, origin), hipErrorStreamCaptureInvalidated);
  CHECK_ERROR(hipStreamEndCapture(origin, &graph), hipErrorStreamCaptureInvalidated);
  CHECK_EQ(graph, nullptr);
  CHECK(hipStreamSynchronize(origin));
}

void forbidden_calls() {
  void *memory;
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipStreamSynchronize(origin); });
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipStreamQuery(origin); });
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipDeviceSynchronize(); });
  spoils(hipErrorStreamCaptureUnsupported, [&] { return hipMalloc(&memory, 4); });
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipStreamSynchronize(side); });
  spoils(hipErrorCapturedEvent, [] { return hipEventSynchronize(forked); });
#ifndef HIP_API_PER_THREAD_DEFAULT_STREAM
  spoils(hipErrorStreamCaptureImplicit, [] { return hipMemset(device, 0, 4); });
#endif

  hipGraph_t graph;
  CHECK_ERROR(hipStreamBeginCapture(hipStreamLegacy, hipStreamCaptureModeGlobal), hipErrorStreamCaptureUnsupported);
  CHECK_ERROR(hipStreamEndCapture(origin, &graph), hipErrorIllegalState);
  CHECK(hipStreamBeginCapture(origin, hipStreamCaptureModeThreadLocal));
  CHECK_ERROR(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal), hipErrorIllegalState);
  std::thread([&] {
    CHECK(hipMalloc(&memory, 4));
    CHECK_ERROR(hipStreamEndCapture(origin, &graph), hipErrorStreamCaptureWrongThread);
  }).join();
  fork_side();
  CHECK_ERROR(hipStreamEndCapture(side, &graph), hipErrorStreamCaptureUnmatched);
  CHECK(hipMemsetAsync(device, 0, 4, side));
  CHECK_ERROR(hipStreamEndCapture(origin, &graph), hipErrorStreamCaptureUnjoined);
  CHECK_EQ(status_of(side), hipStreamCaptureStatusNone);

  // A relaxed thread may allocate while it captures.
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  CHECK(hipThreadExchangeStreamCaptureMode(&mode));
  CHECK_EQ(mode, hipStreamCaptureModeGlobal);
  CHECK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  CHECK(hipMalloc(&memory, 4));
  CHECK(hipStreamEndCapture(origin, &graph));
  CHECK(hipThreadExchangeStreamCaptureMode(&mode));
}

void the_default_stream() {
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
  hipGraph_t graph;
  size_t nodes;
  CHECK(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal));
  CHECK_EQ(status_of(hipStreamPerThread), hipStreamCaptureStatusActive);
  add<<<1, 1>>>(device, device);
  CHECK(hipStreamEndCapture(nullptr, &graph));
  CHECK(hipGraphGetNodes(graph, nullptr, &nodes));
  CHECK_EQ(nodes, 1u);
#else
  CHECK_ERROR(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal), hipErrorStreamCaptureUnsupported);
#endif
}

int main() {
  CHECK(hipStreamCreate(&origin));
  CHECK(hipStreamCreate(&side));
  CHECK(hipEventCreate(&forked));
  CHECK(hipEventCreate(&joined));
  CHECK(hipMalloc(&device, 2 * sizeof(int)));
  fork_and_join();
  forbidden_calls();
  the_default_stream();
  return pass();
}
