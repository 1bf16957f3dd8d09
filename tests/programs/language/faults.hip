// A failed assert, abort, a trap and a stack overflow each name the thread and fail the next wait, without hanging the
// barriers of the threads that go on. hipLimitStackSize makes room for deeper recursion.
#include "capture.h"

enum Fault { NONE, ASSERT, ASSERT_EVERYWHERE, ABORT, TRAP, BAD_FREE };

__global__ void fail(Fault fault, int *reached) {
  const bool chosen = blockIdx.x == 1 && threadIdx.x == 3 && threadIdx.y == 2;
  assert(fault != ASSERT_EVERYWHERE && !(chosen && fault == ASSERT));
  if (chosen && fault == ABORT) abort();
  if (chosen && fault == TRAP) fault % 2 ? __assertfail() : __trap();
  if (chosen && fault == BAD_FREE) free(reached + 8);
  __syncthreads();
  if (chosen) *reached = 1;
}

__device__ __noinline__ unsigned descend(int depth) {
  volatile unsigned frame[8];
  for (int i = 0; i < 8; ++i) frame[i] = depth + i;
  return depth == 0 ? 0 : descend(depth - 1) * 3 + frame[depth % 8];
}

__global__ void recurse(int depth, int *result) { *result = descend(depth); }

struct Outcome {
  hipError_t status;
  std::string text;
  int result;
};

template <class Launch>
Outcome run(size_t stack, Launch launch) {
  Outcome outcome = {};
  int *result;
  CHECK(hipDeviceReset());
  if (stack) CHECK(hipDeviceSetLimit(hipLimitStackSize, stack));
  CHECK(hipHostMalloc(&result, 64));
  *result = 0;
  outcome.text = output_of([&] { launch(result), outcome.status = hipDeviceSynchronize(); });
  outcome.result = *result;
  return outcome;
}

void expect(Fault fault, hipError_t status, std::initializer_list<const char *> parts) {
  Outcome outcome = run(0, [&](int *reached) { fail<<<2, dim3(8, 4)>>>(fault, reached); });
  printf("%s", outcome.text.c_str());
  CHECK_EQ_AT(fault, outcome.status, status);
  CHECK_EQ_AT(fault, outcome.result, fault == NONE);
  for (const char *part : parts) CHECK_EQ_AT(fault, occurrences(outcome.text, part), 1);
}

int main() {
  const char *thread = "block: [1,0,0], thread: [3,2,0]";
  expect(NONE, hipSuccess, {});
  expect(ASSERT, hipErrorAssert, {"faults.hip:9: void fail(Fault, int *)", thread, "!(chosen && fault == ASSERT)"});
  expect(ASSERT_EVERYWHERE, hipErrorAssert, {"48 more threads"});
  expect(ABORT, hipErrorLaunchFailure, {thread, "abort"});
  expect(TRAP, hipErrorLaunchFailure, {thread, "trap"});
  expect(BAD_FREE, hipErrorLaunchFailure, {thread, "free"});

  const int depth = 100;
  unsigned want = 0;
  for (int level = 1; level <= depth; ++level) want = want * 3 + level + level % 8;
  auto launch = [&](int *result) { recurse<<<1, 1>>>(depth, result); };
  Outcome cramped = run(1024, launch), roomy = run(6144, launch);
  CHECK_EQ(cramped.status, hipErrorLaunchFailure);
  CHECK_EQ(occurrences(cramped.text, "hipLimitStackSize"), 1);
  CHECK_EQ(cramped.result, 0);
  CHECK(roomy.status);
  CHECK_EQ(roomy.result, int(want));
  return pass();
}
