// Every kind of node runs in dependency order, and can be changed in its graph and in an instance.
#include "check.h"

constexpr int count = 8;
__device__ int symbol[count];

__global__ void affine(int *values, int factor, int term) { values[threadIdx.x] = values[threadIdx.x] * factor + term; }

int *device;
hipStream_t stream;

struct Affine {
  int factor, term;
  int *values = device;
  void *arguments[3] = {&values, &factor, &term};
  hipKernelNodeParams params = {dim3(count), nullptr, (void *)affine, dim3(1), arguments, 0};
};

hipMemsetParams fill(unsigned value) { return {device, sizeof(int), 1, 0, value, count}; }

int result_of(hipGraphExec_t exec) {
  int values[count];
  CHECK(hipGraphLaunch(exec, stream));
  CHECK(hipMemcpyAsync(values, device, sizeof values, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));
  for (int at = 0; at < count; at++) CHECK_EQ_AT(at, values[at], values[0]);
  return values[0];
}

// fill, then affine. The nodes are made in the other order, so only the edge can order them.
struct Pair {
  hipGraph_t graph;
  hipGraphNode_t kernel, memset;

  Pair(unsigned start, Affine step) {
    const hipMemsetParams params = fill(start);
    CHECK(hipGraphCreate(&graph, 0));
    CHECK(hipGraphAddKernelNode(&kernel, graph, nullptr, 0, &step.params));
    CHECK(hipGraphAddMemsetNode(&memset, graph, nullptr, 0, &params));
    CHECK(hipGraphAddDependencies(graph, &memset, &kernel, 1));
  }
  ~Pair() { CHECK(hipGraphDestroy(graph)); }
};

void updates() {
  Pair pair(5, {2, 1});
  hipGraphExec_t exec;
  CHECK(hipGraphInstantiate(&exec, pair.graph, nullptr, nullptr, 0));
  CHECK_EQ(result_of(exec), 11);

  hipKernelNodeParams read;
  CHECK(hipGraphKernelNodeGetParams(pair.kernel, &read));
  CHECK_EQ(read.func, (void *)affine);
  CHECK_EQ(*(int *)read.kernelParams[1], 2);
  CHECK_ERROR(hipGraphKernelNodeGetParams(pair.memset, &read), hipErrorInvalidValue);

  Affine triple{3, 0}, shift{1, 100};
  CHECK(hipGraphKernelNodeSetParams(pair.kernel, &triple.params));
  CHECK_EQ(result_of(exec), 11);
  CHECK(hipGraphExecKernelNodeSetParams(exec, pair.kernel, &shift.params));
  CHECK_EQ(result_of(exec), 105);
  const hipMemsetParams seven = fill(7);
  CHECK(hipGraphExecMemsetNodeSetParams(exec, pair.memset, &seven));
  CHECK_ERROR(hipGraphExecMemsetNodeSetParams(exec, pair.kernel, &seven), hipErrorInvalidValue);
  CHECK(hipGraphNodeSetEnabled(exec, pair.kernel, 0));
  CHECK_EQ(result_of(exec), 7);
  CHECK(hipGraphNodeSetEnabled(exec, pair.kernel, 1));

  hipGraphNode_t culprit, extra;
  hipGraphExecUpdateResult result;
  CHECK(hipGraphExecUpdate(exec, pair.graph, &culprit, &result));
  CHECK_EQ(result_of(exec), 15);
  Pair twin(4, {4, 4});
  CHECK(hipGraphExecUpdate(exec, twin.graph, &culprit, &result));
  CHECK_EQ(result, hipGraphExecUpdateSuccess);
  CHECK(hipGraphAddEmptyNode(&extra, pair.graph, nullptr, 0));
  CHECK_ERROR(hipGraphExecUpdate(exec, pair.graph, &culprit, &result), hipErrorGraphExecUpdateFailure);
  CHECK_EQ(result, hipGraphExecUpdateErrorTopologyChanged);
  CHECK(hipGraphDestroyNode(pair.kernel));
  CHECK(hipGraphAddDependencies(pair.graph, &pair.memset, &extra, 1));
  CHECK_ERROR(hipGraphExecUpdate(exec, pair.graph, &culprit, &result), hipErrorGraphExecUpdateFailure);
  CHECK_EQ(result, hipGraphExecUpdateErrorNodeTypeChanged);
  CHECK_EQ(culprit, extra);
  CHECK_EQ(result_of(exec), 20);

  CHECK(hipGraphExecDestroy(exec));
  CHECK_ERROR(hipGraphLaunch(exec, stream), hipErrorInvalidValue);
}

// Pageable memory is read and written when the node runs: here between two host nodes.
void copies_children_and_events() {
  static int host[count], seen;
  const hipHostNodeParams produce = {[](void *) { std::fill_n(host, count, seen + 1); }, nullptr};
  const hipHostNodeParams consume = {[](void *) { seen = host[count - 1]; }, nullptr};
  hipGraph_t graph, child;
  hipGraphNode_t last, step, child_node, inner;
  hipEvent_t done;
  Affine twice{2, 0};
  CHECK(hipEventCreate(&done));
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphCreate(&child, 0));
  CHECK(hipGraphAddKernelNode(&inner, child, nullptr, 0, &twice.params));

  hipMemcpy3DParms back = {};
  back.srcPtr = make_hipPitchedPtr(device, 8, 2, 2);
  back.dstPtr = make_hipPitchedPtr(host, 8, 2, 2);
  back.extent = make_hipExtent(8, 2, 2);
  back.kind = hipMemcpyDeviceToHost;
  CHECK(hipGraphAddHostNode(&last, graph, nullptr, 0, &produce));
  CHECK(hipGraphAddMemcpyNodeToSymbol(&step, graph, &last, 1, symbol, host, sizeof host, 0, hipMemcpyHostToDevice));
  CHECK(hipGraphAddMemcpyNodeFromSymbol(&last, graph, &step, 1, device, symbol, sizeof host, 0, hipMemcpyDefault));
  CHECK(hipGraphAddChildGraphNode(&child_node, graph, &last, 1, child));
  CHECK(hipGraphAddMemcpyNode(&step, graph, &child_node, 1, &back));
  CHECK(hipGraphAddHostNode(&last, graph, &step, 1, &consume));
  hipGraphNodeParams record = {};
  record.type = hipGraphNodeTypeEventRecord;
  record.eventRecord.event = done;
  CHECK(hipGraphAddNode(&step, graph, &last, 1, &record));
  CHECK_ERROR(hipGraphAddMemcpyNode1D(&step, graph, nullptr, 0, device, host, 1 << 20, hipMemcpyHostToDevice),
              hipErrorInvalidValue);
  CHECK_ERROR(hipGraphAddMemcpyNodeToSymbol(&step, graph, nullptr, 0, symbol, host, sizeof host, 4, hipMemcpyDefault),
              hipErrorInvalidValue);

  hipGraphExec_t exec;
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  for (int launch = 0; launch < 3; launch++) CHECK(hipGraphLaunch(exec, stream));
  CHECK(hipEventSynchronize(done));
  CHECK_EQ(seen, 14);

  Affine tenfold{10, 0};
  CHECK(hipGraphKernelNodeSetParams(inner, &tenfold.params));
  CHECK(hipGraphExecChildGraphNodeSetParams(exec, child_node, child));
  CHECK(hipGraphLaunch(exec, stream));
  // A launch outlives its graph and its instance.
  CHECK(hipGraphExecDestroy(exec));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipGraphDestroy(child));
  CHECK(hipStreamSynchronize(stream));
  CHECK_EQ(seen, 150);
}

size_t graph_memory(hipGraphMemAttributeType attribute) {
  size_t bytes;
  CHECK(hipDeviceGetGraphMemAttribute(0, attribute, &bytes));
  return bytes;
}

void memory_nodes() {
  hipMemAllocNodeParams scratch = {};
  scratch.poolProps.allocType = hipMemAllocationTypePinned;
  scratch.poolProps.location = {hipMemLocationTypeDevice, 0};
  scratch.bytesize = 1 << 20;
  hipGraph_t graph, clone;
  hipGraphNode_t last, step;
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphAddMemAllocNode(&last, graph, nullptr, 0, &scratch));
  hipMemsetParams nine = fill(9);
  nine.dst = scratch.dptr;
  CHECK(hipGraphAddMemsetNode(&step, graph, &last, 1, &nine));
  CHECK(hipGraphAddMemcpyNode1D(&last, graph, &step, 1, device, scratch.dptr, count * sizeof(int), hipMemcpyDefault));
  CHECK_ERROR(hipGraphAddMemFreeNode(&step, graph, &last, 1, device), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphClone(&clone, graph), hipErrorNotSupported);

  // With no free node the memory outlives the launch, and must be freed before the next.
  hipGraphExec_t exec, second;
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  CHECK_ERROR(hipGraphInstantiateWithFlags(&second, graph, 0), hipErrorNotSupported);
  CHECK_EQ(result_of(exec), 9);
  CHECK_EQ(graph_memory(hipGraphMemAttrUsedMemCurrent), scratch.bytesize);
  CHECK_ERROR(hipGraphLaunch(exec, stream), hipErrorInvalidValue);
  CHECK(hipFree(scratch.dptr));
  CHECK_ERROR(hipFree(scratch.dptr), hipErrorInvalidValue);
  CHECK_EQ(result_of(exec), 9);
  CHECK(hipFreeAsync(scratch.dptr, stream));
  CHECK(hipGraphExecDestroy(exec));

  CHECK(hipGraphAddMemFreeNode(&step, graph, &last, 1, scratch.dptr));
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  for (int launch = 0; launch < 2; launch++) CHECK_EQ(result_of(exec), 9);
  CHECK(hipGraphExecDestroy(exec));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipDeviceGraphMemTrim(0));
  CHECK_EQ(graph_memory(hipGraphMemAttrUsedMemCurrent), 0u);
  CHECK_EQ(graph_memory(hipGraphMemAttrReservedMemCurrent), 0u);
  CHECK_EQ(graph_memory(hipGraphMemAttrUsedMemHigh), scratch.bytesize);
}

int main() {
  CHECK(hipMalloc(&device, count * sizeof(int)));
  CHECK(hipStreamCreate(&stream));
  updates();
  copies_children_and_events();
  memory_nodes();
  return pass();
}
