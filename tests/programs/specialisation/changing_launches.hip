// A kernel is built for what its first launch proves. Each later launch here breaks one of those facts.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include <vector>

#include "check.h"

constexpr int kThreads = 1 << 19;
constexpr int kInts = 4 * kThreads + 64;

// Right only if the second pair of loads sees the store, when the arrays are one. Pairs invite a wide access.
__host__ __device__ void step(int *out, const int *in, int i, int divisor, int rounds) {
  out[2 * i] = in[2 * i] + in[2 * i + 1];
  int sum = in[2 * i] - in[2 * i + 1];
  for (int round = 0; round < rounds; round++) sum = (sum * 3 - i) / divisor % 1000;
  out[2 * i + 1] = sum;
}

__global__ void steps(int *out, const int *in, int divisor, int rounds, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) step(out, in, i, divisor, rounds);
}

struct Case {
  bool is_in_place;
  int misalignment, divisor, rounds, n, block;
};

void check(int *first, int *second, Case c) {
  std::vector<int> in(kInts), want(kInts), got(kInts);
  for (int i = 0; i < kInts; i++) in[i] = want[i] = i % 1009;
  for (int *array : {first, second}) CHECK(hipMemcpy(array, in.data(), kInts * sizeof(int), hipMemcpyHostToDevice));
  int *source = c.is_in_place ? first : second, blocks = c.n > 0 ? (c.n + c.block - 1) / c.block : 1;
  steps<<<blocks, c.block>>>(first + c.misalignment, source + c.misalignment, c.divisor, c.rounds, c.n);
  CHECK(hipMemcpy(got.data(), first, kInts * sizeof(int), hipMemcpyDeviceToHost));
  const int *host_source = c.is_in_place ? want.data() : in.data();
  for (int i = 0; i < c.n; i++) step(&want[c.misalignment], host_source + c.misalignment, i, c.divisor, c.rounds);
  for (int i = 0; i < kInts; i++) CHECK_EQ_AT(i, got[i], want[i]);
}

__constant__ short weights[4] = {3, -5};

__global__ void weigh(int *out) { *out = weights[0] + 10 * weights[1] + 100 * weights[3]; }

void check_weights(int *out, int want) {
  int got;
  weigh<<<1, 1>>>(out);
  CHECK(hipMemcpy(&got, out, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got, want);
}

int main() {
  int *first, *second;
  CHECK(hipMalloc(&first, kInts * sizeof(int)));
  CHECK(hipMalloc(&second, kInts * sizeof(int)));
  const Case cases[] = {
      {false, 0, 7, 3, kThreads, 256}, {false, 0, 5, 3, kThreads, 256}, {false, 0, 7, 4, 1009 * 256 - 3, 256},
      {true, 0, 7, 3, kThreads, 256},  {false, 1, 7, 3, 5000, 256},     {false, 0, -7, 3, 5000, 256},
      {false, 0, 7, -1, 5000, 256},    {false, 0, 7, 3, -5, 256},       {false, 0, 7, 3, 5000, 96},
      {false, 0, 7, 3, 37 * 256, 256},
  };
  for (Case c : cases) check(first, second, c);

  const short changed[4] = {1, 2, 0, 3};
  check_weights(first, -47);
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(weights), changed, sizeof changed));
  check_weights(first, 321);
  return pass();
}
