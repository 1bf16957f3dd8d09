// What the flow kernels share. `own` differs between threads, and `common` does not.
constexpr int FLOW_THREADS = 80, MARKS = 8;

using Flow = void(unsigned own, unsigned common, unsigned *marks);

#define MARK(place) marks[(place) * FLOW_THREADS]

template <Flow *flow>
__global__ void flow_kernel(unsigned *marks, unsigned common) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  flow(thread * 2654435761u + common, common, marks + thread);
}

template <Flow *flow>
bool flows_agree(u64 seed) {
  unsigned *marks, expected[MARKS * FLOW_THREADS] = {}, got[MARKS * FLOW_THREADS];
  hipMalloc(&marks, sizeof got);
  hipMemset(marks, 0, sizeof got);
  bool same = true;
  for (unsigned launch = 1; launch <= 8; launch++) {
    const unsigned common = (seed * 8 + launch) * 0x9e3779b97f4a7c15 >> 32;
    flow_kernel<flow><<<2, FLOW_THREADS / 2>>>(marks, common);
    for (int thread = 0; thread < FLOW_THREADS; thread++)
      flow(thread * 2654435761u + common, common, expected + thread);
    hipMemcpy(got, marks, sizeof got, hipMemcpyDeviceToHost);
    same &= hipGetLastError() == hipSuccess && !memcmp(got, expected, sizeof got);
  }
  hipFree(marks);
  if (!same) printf("seed %llu differs\n", seed);
  return same;
}
