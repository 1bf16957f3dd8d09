// A graph of small kernels that is replayed often enough to be fused, then updated, and replayed again.
// ALSO-ENV: HIPSPV_FUSE=1
#include <vector>

#include "check.h"

constexpr int kCount = 1536, kRounds = 20, kReplays = 30;

__constant__ unsigned factor;

// Each reads what other blocks of the kernel before it wrote.
__global__ void mirror(unsigned *out, const unsigned *in, unsigned char term, double scale) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < kCount) out[i] = in[kCount - 1 - i] * factor + unsigned(term * scale / 2);
}

__global__ void rotate(unsigned *out, const unsigned *in) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int i = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[i] = in[(i + 100) % kCount] ^ i;
}

// The last warp leaves before the barrier.
__global__ void exchange(unsigned *out, const unsigned *in) {
  __shared__ unsigned tile[128];
  if (threadIdx.x >= 128) return;
  int i = blockIdx.x * 128 + threadIdx.x;
  tile[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = __shfl_xor(tile[127 - threadIdx.x], 1) + 1;
}

// Its loop parts the row.
__global__ void copy(unsigned *out, const unsigned *in, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) out[i] = in[i];
}

using Values = std::vector<unsigned>;

template <class Element>
void step(Values &values, Element element) {
  Values next(kCount);
  for (int i = 0; i < kCount; i++) next[i] = element(i);
  values = next;
}

hipStream_t streams[2];
unsigned *first, *second;

hipGraph_t capture(unsigned char term) {
  hipGraph_t graph;
  CHECK(hipStreamBeginCapture(streams[0], hipStreamCaptureModeGlobal));
  for (int round = 0; round < kRounds; round++) {
    const int block = round % 2 ? 256 : 100;
    mirror<<<(kCount + block - 1) / block, block, 0, streams[0]>>>(second, first, term + round, 2);
    rotate<<<dim3(2, 3, 4), dim3(8, 4, 2), 0, streams[0]>>>(first, second);
    exchange<<<kCount / 128, 192, 0, streams[0]>>>(second, first);
    if (round == 7) copy<<<1, 64, 0, streams[0]>>>(first, second, kCount);
    if (round != 7) rotate<<<kCount / 64, 64, 0, streams[0]>>>(first, second);
  }
  CHECK(hipStreamEndCapture(streams[0], &graph));
  return graph;
}

void replay(hipGraphExec_t instance, Values &want, unsigned char term, unsigned times) {
  CHECK(hipMemcpyToSymbol(factor, &times, sizeof times));
  for (int launch = 0; launch < kReplays; launch++) {
    CHECK(hipGraphLaunch(instance, streams[launch % 2]));
    for (int round = 0; round < kRounds; round++) {
      auto rotated = [&](int i) { return want[(i + 100) % kCount] ^ i; };
      step(want, [&](int i) { return unsigned(want[kCount - 1 - i] * times + (term + round)); });
      step(want, rotated);
      step(want, [&](int i) { return want[i ^ 127 ^ 1] + 1; });
      if (round != 7) step(want, rotated);
    }
  }
}

void compare(const Values &want) {
  Values got(kCount);
  CHECK(hipMemcpy(got.data(), first, kCount * sizeof *first, hipMemcpyDeviceToHost));
  for (int i = 0; i < kCount; i++) CHECK_EQ_AT(i, got[i], want[i]);
}

int main() {
  for (hipStream_t &stream : streams) CHECK(hipStreamCreate(&stream));
  for (unsigned **array : {&first, &second}) CHECK(hipMalloc(array, kCount * sizeof **array));
  CHECK(hipMemset(first, 0, kCount * sizeof *first));
  Values want(kCount);
  hipGraphExec_t instance;
  CHECK(hipGraphInstantiateWithFlags(&instance, capture(1), 0));
  replay(instance, want, 1, 3);
  compare(want);
  replay(instance, want, 1, 5);

  // Launches in flight keep their arguments, and outlive the instance.
  hipGraphNode_t node;
  hipGraphExecUpdateResult result;
  CHECK(hipGraphExecUpdate(instance, capture(50), &node, &result));
  replay(instance, want, 50, 7);
  CHECK(hipGraphExecDestroy(instance));
  compare(want);
  return pass();
}
