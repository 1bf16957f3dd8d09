// Captured work, forked over two streams, does not run until the graph is launched; then
// each launch runs it once, each node with its own arguments, even after the graph is freed.
#include "check.h"

const int N = 32;
__global__ void affine(unsigned *v, unsigned factor, unsigned term) {
  v[threadIdx.x] = v[threadIdx.x] * factor + term + threadIdx.x;
}
__global__ void merge(unsigned *v) { v[threadIdx.x] += v[N + threadIdx.x]; }
static void tally(void *count) { ++*static_cast<int *>(count); }

int main() {
  const size_t bytes = N * sizeof(unsigned);
  hipStream_t s, side;
  hipEvent_t split, joined;
  hipGraph_t graph;
  hipGraphExec_t exec;
  unsigned got[N], want[N] = {}, *d, *pinned;
  int host_runs = 0;
  CHECK(hipStreamCreate(&s));
  CHECK(hipStreamCreate(&side));
  CHECK(hipEventCreate(&split));
  CHECK(hipEventCreate(&joined));
  CHECK(hipMalloc((void **)&d, 2 * bytes));
  CHECK(hipHostMalloc((void **)&pinned, bytes));
  CHECK(hipMemset(d, 0, 2 * bytes));
  CHECK(hipDeviceSynchronize());

  CHECK(hipStreamBeginCapture(s, hipStreamCaptureModeGlobal));
  CHECK(hipMemcpyAsync(d + N, d, bytes, hipMemcpyDeviceToDevice, s));
  CHECK(hipEventRecord(split, s));
  CHECK(hipStreamWaitEvent(side, split, 0));
  affine<<<1, N, 0, s>>>(d, 3, 10);
  CHECK(hipGetLastError());
  affine<<<1, N, 0, side>>>(d + N, 5, 200);
  CHECK(hipGetLastError());
  CHECK(hipEventRecord(joined, side));
  CHECK(hipStreamWaitEvent(s, joined, 0));
  merge<<<1, N, 0, s>>>(d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpyAsync(pinned, d, bytes, hipMemcpyDeviceToHost, s));
  CHECK(hipLaunchHostFunc(s, tally, &host_runs));
  CHECK(hipStreamEndCapture(s, &graph));
  CHECK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  CHECK(hipGraphDestroy(graph));

  CHECK(hipMemcpy(got, d, bytes, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) CHECK_EQ_AT(i, got[i], 0);
  for (int run = 1; run <= 4; run++) {
    CHECK(hipGraphLaunch(exec, s));
    CHECK(hipStreamSynchronize(s));
    CHECK_EQ_AT(run, host_runs, run);
    for (int i = 0; i < N; i++) CHECK_EQ_AT(i, pinned[i], want[i] = want[i] * 8 + 210 + 2 * i);
  }
  CHECK(hipGraphExecDestroy(exec));
  CHECK(hipEventDestroy(split));
  CHECK(hipEventDestroy(joined));
  CHECK(hipStreamDestroy(s));
  CHECK(hipStreamDestroy(side));
  CHECK(hipFree(d));
  CHECK(hipHostFree(pinned));
  return pass();
}
