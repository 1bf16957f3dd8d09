// One thread drives two devices by NCCL's names: the order in streams, graphs, and each kind of memory.
// FLAGS: -lnccl
// ALSO-ENV: HIPSPV_SEPARATE_STORAGE=1
#include <nccl.h>

#include <vector>

#include "gate.h"

constexpr int count = 777;
ncclComm_t comms[2];
cudaStream_t streams[2], others[2];
int *data[2];

__global__ void step(int *values, int factor, int term) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = (factor ? values[i] * factor : i) + term;
}

// With a factor of 0, an element starts from its index.
void launch(int *values, int factor, int term, cudaStream_t stream) {
  step<<<4, 256, 0, stream>>>(values, factor, term);
}

template <class Work>
void each_rank(Work work) {
  for (int rank = 0; rank < 2; rank++) {
    CHECK(cudaSetDevice(rank));
    work(rank);
  }
}

template <class Work>
void group(Work work) {
  CHECK(ncclGroupStart());
  for (int rank = 0; rank < 2; rank++) work(rank);
  CHECK(ncclGroupEnd());
}

void sum(int rank, int *values, cudaStream_t stream) {
  CHECK(ncclAllReduce(values, values, count, ncclInt, ncclSum, comms[rank], stream));
}

void expect(const int *values, int slope, int offset, cudaStream_t stream) {
  std::vector<int> got(count);
  CHECK(cudaMemcpyAsync(got.data(), values, sizeof(int) * count, cudaMemcpyDefault, stream));
  CHECK(cudaStreamSynchronize(stream));
  for (int i = 0; i < count; i++) CHECK_EQ_AT(i, got[i], slope * i + offset);
}

void calls_follow_their_streams() {
  Gate gate((hipStream_t)streams[0]);
  each_rank([](int rank) { launch(data[rank], 0, rank, streams[rank]); });
  group([](int rank) { sum(rank, data[rank], streams[rank]); });
  each_rank([](int rank) { launch(data[rank], 3, 0, streams[rank]); });
  CHECK_ERROR(cudaStreamQuery(streams[1]), cudaErrorNotReady);
  gate.open();
  each_rank([](int rank) { expect(data[rank], 6, 3, streams[rank]); });

  each_rank([](int rank) { launch(data[rank], 0, rank, nullptr); });
  group([](int rank) { sum(rank, data[rank], nullptr); });
  each_rank([](int rank) { expect(data[rank], 2, 1, nullptr); });
}

// Rank 0's streams come to the two calls in the other order.
void calls_pair_up_in_their_order() {
  each_rank([](int rank) {
    launch(data[rank], 0, 1, streams[rank]);
    launch(data[rank] + count, 0, 100, others[rank]);
  });
  Gate gate((hipStream_t)streams[0]);
  group([](int rank) { sum(rank, data[rank], streams[rank]); });
  group([](int rank) { sum(rank, data[rank] + count, others[rank]); });
  each_rank([](int rank) { expect(data[rank] + count, 2, 200, others[rank]); });
  gate.open();
  each_rank([](int rank) { expect(data[rank], 2, 2, streams[rank]); });
}

// The null stream waits for the other one, so a send and a receive by themselves would deadlock.
void a_group_joins_its_streams() {
  each_rank([](int rank) { launch(data[rank], 0, rank, streams[rank]); });
  group([](int rank) {
    CHECK(ncclSend(data[rank], count, ncclInt, 1 - rank, comms[rank], streams[rank]));
    CHECK(ncclRecv(data[rank] + count, count, ncclInt, 1 - rank, comms[rank], nullptr));
  });
  each_rank([](int rank) { expect(data[rank] + count, 1, 1 - rank, nullptr); });
}

void buffers_are_of_any_kind_and_may_be_freed_early() {
  int *mapped[2], *early[2];
  each_rank([&](int rank) {
    CHECK(rank ? cudaMallocHost(&mapped[rank], sizeof(int) * count)
               : cudaMallocManaged(&mapped[rank], sizeof(int) * count));
    CHECK(cudaMallocAsync(&early[rank], sizeof(int) * count, streams[rank]));
    launch(early[rank], 0, rank, streams[rank]);
  });
  Gate gate((hipStream_t)streams[0]);
  group([&](int rank) {
    CHECK(ncclAllReduce(early[rank], mapped[rank], count, ncclInt, ncclSum, comms[rank], streams[rank]));
  });
  group([&](int rank) { sum(rank, mapped[rank], streams[rank]); });
  each_rank([&](int rank) { CHECK(cudaFreeAsync(early[rank], streams[rank])); });
  gate.open();
  each_rank([&](int rank) {
    CHECK(cudaStreamSynchronize(streams[rank]));
    for (int i = 0; i < count; i++) CHECK_EQ_AT(i, mapped[rank][i], 4 * i + 2);
  });
}

// Each rank has a graph with memory of its own, which outlives its communicator.
void graphs_replay() {
  cudaGraphExec_t instances[2];
  int *own[2];
  each_rank([&](int rank) {
    launch(data[rank], 0, rank, streams[rank]);
    CHECK(cudaStreamBeginCapture(streams[rank], cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&own[rank], sizeof(int) * count, streams[rank]));
    launch(data[rank], 1, 1, streams[rank]);
  });
  group([&](int rank) {
    CHECK(ncclAllReduce(data[rank], own[rank], count, ncclInt, ncclSum, comms[rank], streams[rank]));
  });
  group([&](int rank) { CHECK(ncclBroadcast(own[rank], data[rank], count, ncclInt, 1, comms[rank], streams[rank])); });
  each_rank([&](int rank) {
    cudaGraph_t graph;
    CHECK(cudaFreeAsync(own[rank], streams[rank]));
    CHECK(cudaStreamEndCapture(streams[rank], &graph));
    CHECK(cudaGraphInstantiateWithFlags(&instances[rank], graph, 0));
    CHECK(cudaGraphDestroy(graph));
  });
  group([](int rank) { CHECK(ncclCommFinalize(comms[rank])); });
  each_rank([&](int rank) {
    for (int launch = 0; launch < 3; launch++) CHECK(cudaGraphLaunch(instances[rank], streams[rank]));
    CHECK(ncclCommDestroy(comms[rank]));
    CHECK(cudaGraphExecDestroy(instances[rank]));
  });
  // The ranks' offsets are 0 and 1, and then both 3, 8 and 18.
  each_rank([](int rank) { expect(data[rank], 8, 18, streams[rank]); });
}

int main() {
  setenv("HIPSPV_DEVICE", "0,0", false);
  CHECK(ncclCommInitAll(comms, 2, nullptr));
  each_rank([](int rank) {
    CHECK(cudaStreamCreate(&streams[rank]));
    CHECK(cudaStreamCreate(&others[rank]));
    CHECK(ncclMemAlloc((void **)&data[rank], 2 * sizeof(int) * count));
  });
  calls_follow_their_streams();
  calls_pair_up_in_their_order();
  a_group_joins_its_streams();
  buffers_are_of_any_kind_and_may_be_freed_early();
  graphs_replay();
  for (int *values : data) CHECK(ncclMemFree(values));
  CHECK(cudaGetLastError());
  return pass();
}
