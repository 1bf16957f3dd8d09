// Intel's CPU runtime can miss that threads come to a place by different paths, and give all of them one thread's
// values. Here every variable differs between threads only by the path that each took.
// ALSO-FLAGS: -O0
#include "check.h"

constexpr int THREADS = 80, ROWS = 8;

#define FLOW(name) __host__ __device__ inline unsigned name(unsigned own, unsigned common, unsigned *marks)
#define MARK(bits) marks[((bits) & (ROWS - 1)) * THREADS]

FLOW(loop_on_both_sides) {
  if (own & 256) {
    for (unsigned i = 0; i < 40; i += (common & 3) + 7) MARK(own >> 3) ^= own * (i + 1);
    return 6;
  }
  for (unsigned i = 0; i < 30; i += (common >> 2 & 3) + 5) MARK(own >> 9) += own + i;
  return 24;
}

FLOW(branch_on_both_sides) {
  if (own & 256) {
    if (common & 1) MARK(own >> 3) ^= own;
    MARK(own >> 12) += 3;
    if (common & 2) MARK(own >> 15) ^= own;
    return common;
  }
  if (common & 4) MARK(own >> 6) += own;
  MARK(own >> 18) ^= 5;
  if (common & 8) MARK(own >> 21) += own;
  return common / 3;
}

// The driver would copy the outer loop for each side of the test, which no round changes.
FLOW(same_test_in_each_round) {
  unsigned rounds = 0;
  for (unsigned i = 0; i < 40; i += (common & 3) + 7) {
    MARK(own >> 3) ^= own * (i + 1);
    if (own & 256) continue;
    for (unsigned j = 0; j < 30; j += (common >> 2 & 3) + 5) MARK(own >> 9) += j, rounds++;
  }
  return rounds;
}

// Once it has unrolled the first loop, the driver knows the outcome of the second test on both paths.
FLOW(outcome_known_after_unrolling) {
  unsigned fuel = 24, result = 7;
  if (own & 256) {
    for (unsigned round = 0; round < 3; round++, fuel -= 6)
      for (unsigned i = 0; i < 40; i += (common & 3) + 7) MARK(own >> 3) ^= own * (i + 1);
  }
  if (fuel > 6) {
    for (unsigned j = 0; j < 30; j += (common >> 2 & 3) + 5) MARK(own >> 9) += j;
  }
  for (unsigned j = 0; j < 30; j += (common >> 2 & 3) + 5) result += fuel;
  return result;
}

using Flow = unsigned(unsigned own, unsigned common, unsigned *marks);

template <Flow *flow>
__global__ void run(unsigned *results, unsigned *marks, unsigned common) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  results[thread] = flow(thread * 2654435761u, common, marks + thread);
}

template <Flow *flow>
void check_flow(unsigned *results, unsigned *marks) {
  unsigned ignored[ROWS * THREADS] = {};
  for (unsigned common = 0; common < 16; common++) {
    run<flow><<<2, THREADS / 2>>>(results, marks, common);
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) CHECK_EQ_AT(i, results[i], flow(i * 2654435761u, common, ignored));
  }
}

int main() {
  unsigned *results, *marks;
  CHECK(hipMallocManaged(&results, THREADS * sizeof(unsigned)));
  CHECK(hipMalloc(&marks, ROWS * THREADS * sizeof(unsigned)));
  CHECK(hipMemset(marks, 0, ROWS * THREADS * sizeof(unsigned)));
  check_flow<loop_on_both_sides>(results, marks);
  check_flow<branch_on_both_sides>(results, marks);
  check_flow<same_test_in_each_round>(results, marks);
  check_flow<outcome_known_after_unrolling>(results, marks);
  return pass();
}
