// What a launch of a graph is ordered after, what it keeps alive, and captured nodes read back and changed.
// FLAGS: -Wno-deprecated-declarations
#include "gate.h"

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

hipStream_t streams[2];

template <class Work>
hipGraph_t captured(hipStream_t stream, Work work) {
  hipGraph_t graph;
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  work();
  CHECK(hipStreamEndCapture(stream, &graph));
  return graph;
}

hipGraphExec_t instance_of(hipGraph_t graph) {
  hipGraphExec_t exec;
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  return exec;
}

int *zero() {
  int *number;
  CHECK(hipMalloc(&number, sizeof *number));
  CHECK(hipMemset(number, 0, sizeof *number));
  CHECK(hipDeviceSynchronize());
  return number;
}

int value_of(const int *number, hipStream_t stream) {
  int value;
  CHECK(hipMemcpyWithStream(&value, number, sizeof value, hipMemcpyDeviceToHost, stream));
  return value;
}

// A launch follows the instance's last one in any stream, and has the parameters of its own time.
void launches_in_flight() {
  static std::atomic<int> destroyed;
  int *number = zero();
  hipGraph_t graph = captured(streams[0], [&] { append<<<1, 1, 0, streams[0]>>>(number, 1); });
  hipUserObject_t object;
  CHECK(hipUserObjectCreate(&object, nullptr, [](void *) { destroyed++; }, 1, hipUserObjectNoDestructorSync));
  CHECK(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
  hipGraphExec_t exec = instance_of(graph);

  hipGraphNode_t node;
  hipKernelNodeParams params;
  size_t count = 1;
  CHECK(hipGraphGetNodes(graph, &node, &count));
  CHECK(hipGraphKernelNodeGetParams(node, &params));
  Gate gate(streams[0]);
  for (int digit : {2, 3}) {
    CHECK(hipGraphLaunch(exec, streams[digit - 2]));
    // The pointers that were read back stay good.
    *(int *)params.kernelParams[1] = digit;
    CHECK(hipGraphKernelNodeSetParams(node, &params));
    CHECK(hipGraphExecKernelNodeSetParams(exec, node, &params));
  }
  CHECK(hipGraphExecDestroy(exec));
  CHECK(hipGraphDestroy(graph));
  CHECK_ERROR(hipStreamQuery(streams[1]), hipErrorNotReady);
  CHECK_EQ(destroyed.load(), 0);
  gate.open();
  CHECK_EQ(value_of(number, streams[1]), 12);
  CHECK_EQ(destroyed.load(), 1);
}

void captured_copies_and_fills() {
  short *device, host[2][2] = {};
  CHECK(hipMalloc(&device, 32));
  hipGraph_t graph = captured(streams[0], [&] {
    CHECK(hipMemsetD16Async(device, 0x1234, 16, streams[0]));
    CHECK(hipMemcpy2DAsync(host, 4, device, 16, 4, 2, hipMemcpyDefault, streams[0]));
  });
  hipGraphNode_t nodes[2];
  size_t count = 2;
  hipMemsetParams fill;
  HIP_MEMCPY3D copy;
  hipCtx_t context;
  CHECK(hipGraphGetNodes(graph, nodes, &count));
  CHECK(hipGraphMemsetNodeGetParams(nodes[0], &fill));
  CHECK_THAT(fill.dst == device && fill.elementSize == 2 && fill.width == 16 && fill.value == 0x1234);
  CHECK(hipDrvGraphMemcpyNodeGetParams(nodes[1], &copy));
  CHECK_THAT(copy.srcDevice == device && copy.srcPitch == 16 && copy.dstHost == host && copy.Height == 2);

  hipGraphExec_t exec = instance_of(graph);
  copy.Height = 1;
  fill.value = 7;
  CHECK(hipDevicePrimaryCtxRetain(&context, 0));
  CHECK(hipDrvGraphExecMemcpyNodeSetParams(exec, nodes[1], &copy, context));
  CHECK(hipDrvGraphExecMemsetNodeSetParams(exec, nodes[0], &fill, context));
  // The launch waits for a copy to pageable memory.
  CHECK(hipGraphLaunch(exec, streams[0]));
  CHECK_THAT(host[0][1] == 7 && host[1][0] == 0);
}

// A graph that is launched into a capture, a batch node, and an event that the outside can wait for.
void graphs_in_graphs() {
  int *number = zero();
  hipEvent_t done;
  CHECK(hipEventCreate(&done));
  hipGraphExec_t inner = instance_of(captured(streams[0], [&] { append<<<1, 1, 0, streams[0]>>>(number, 4); }));
  hipStreamBatchMemOpParams write = {};
  write.writeValue = {hipStreamMemOpWriteValue32, number, {9}};
  const hipBatchMemOpNodeParams batch = {nullptr, 1, &write, 0};
  hipGraph_t graph;
  hipGraphNode_t first;
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphAddBatchMemOpNode(&first, graph, nullptr, 0, &batch));
  CHECK(hipStreamBeginCaptureToGraph(streams[0], graph, &first, nullptr, 1, hipStreamCaptureModeGlobal));
  CHECK(hipGraphLaunch(inner, streams[0]));
  CHECK(hipGraphLaunch(inner, streams[0]));
  CHECK(hipEventRecordWithFlags(done, streams[0], hipEventRecordExternal));
  CHECK(hipStreamEndCapture(streams[0], &graph));

  Gate gate(streams[0]);
  CHECK(hipGraphLaunch(instance_of(graph), streams[0]));
  CHECK_ERROR(hipEventQuery(done), hipErrorNotReady);
  CHECK(hipStreamWaitEvent(streams[1], done));
  gate.open();
  CHECK_EQ(value_of(number, streams[1]), 944);
}

void temporaries() {
  int *number = zero(), *scratch[3];
  hipGraphExec_t exec = instance_of(captured(streams[0], [&] {
    for (int *&temporary : scratch) {
      CHECK(hipMallocAsync(&temporary, 1 << 20, streams[0]));
      CHECK(hipMemcpyAsync(temporary, number, sizeof(int), hipMemcpyDeviceToDevice, streams[0]));
      append<<<1, 1, 0, streams[0]>>>(temporary, 5);
      CHECK(hipMemcpyAsync(number, temporary, sizeof(int), hipMemcpyDeviceToDevice, streams[0]));
      CHECK(hipFreeAsync(temporary, streams[0]));
      CHECK_ERROR(hipFreeAsync(temporary, streams[0]), hipErrorInvalidValue);
    }
  }));
  CHECK_EQ(scratch[2], scratch[0]);
  for (int launch = 0; launch < 2; launch++) CHECK(hipGraphLaunch(exec, streams[0]));
  CHECK_EQ(value_of(number, streams[0]), 555555);
}

// Each kernel runs on the device on which it was captured.
void across_devices() {
  int *here = zero();
  hipStream_t remote;
  hipEvent_t forked, joined;
  CHECK(hipEventCreate(&forked));
  CHECK(hipSetDevice(1));
  int *there = zero();
  CHECK(hipStreamCreate(&remote));
  CHECK(hipEventCreate(&joined));
  hipGraphExec_t exec = instance_of(captured(streams[0], [&] {
    append<<<1, 1, 0, streams[0]>>>(here, 1);
    CHECK(hipEventRecord(forked, streams[0]));
    CHECK(hipStreamWaitEvent(remote, forked));
    CHECK(hipMemcpyPeerAsync(there, 1, here, 0, sizeof(int), remote));
    append<<<1, 1, 0, remote>>>(there, 2);
    CHECK(hipMemcpyPeerAsync(here, 0, there, 1, sizeof(int), remote));
    CHECK(hipEventRecord(joined, remote));
    CHECK(hipStreamWaitEvent(streams[0], joined));
  }));
  for (hipStream_t stream : {remote, streams[0]}) CHECK(hipGraphLaunch(exec, stream));
  CHECK_EQ(value_of(here, streams[0]), 1212);
}

int main() {
  setenv("HIPSPV_DEVICE", "0,0", false);
  for (hipStream_t &stream : streams) CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  launches_in_flight();
  captured_copies_and_fills();
  graphs_in_graphs();
  temporaries();
  across_devices();
  return pass();
}
