// Inlined, these calls would make 200 copies of `stir`. So drivers are asked to keep them, or Mesa gets each
// function's calls merged into one. They lie in sequence, in branches and in nested loops, and threads differ in all.
#include "check.h"

#define BOTH __host__ __device__
#define CALLED BOTH __attribute__((noinline))
#define TIMES_8(code) code code code code code code code code

const int THREADS = 96;

CALLED unsigned stir(unsigned x, unsigned key) {
  TIMES_8(TIMES_8(x = (x ^ x >> 7) * (key | 1) + 1;))
  return x;
}

// Its caller's values wait in memory.
CALLED unsigned very_long(unsigned x) {
  TIMES_8(TIMES_8(TIMES_8(x = (x ^ x >> 5) * 3 + 1; x = (x ^ x >> 9) * 5 + 1; x = (x ^ x >> 3) * 7 + 1;)))
  return x;
}

BOTH void in_sequence(unsigned x, unsigned *result) {
  const unsigned first = stir(x, 3), second = stir(first, x), third = stir(x + 1, second);
  *result += stir(third, first) - stir(second, 9) + first;
}

CALLED unsigned in_branches(unsigned x) {
  unsigned odd = 1, even = 2;
  if (x & 1) in_sequence(x, &odd);
  if (x % 7 == 3) return odd;
  if (x & 2) {
    in_sequence(odd, &even);
    if (even & 4) in_sequence(even, &odd);
  } else {
    in_sequence(x * 5, x & 8 ? &odd : &even);
  }
  in_sequence(odd ^ even, &even);
  return odd * 3 + even;
}

BOTH unsigned in_loops(unsigned x) {
  unsigned older = x, newer = 1;
  for (unsigned outer = 0; outer < x % 4; outer++) {
    const unsigned kept = in_branches(older + outer);
    for (unsigned inner = 0; inner < kept % 3; inner++) {
      const unsigned next = older + in_branches(newer);
      older = newer, newer = next;
      if (next % 5 == 0) return in_branches(next) + kept;
    }
    newer ^= kept;
  }
  return in_branches(newer) - older;
}

// The second call follows the loop around the first.
BOTH unsigned after_loop(unsigned x) {
  unsigned steps = 0;
  do x = in_loops(x) >> 3;
  while (++steps < x % 4);
  return in_loops(x + steps) + x;
}

BOTH unsigned two_callees(unsigned x) { return very_long(after_loop(x % 2 ? very_long(x) : x)); }

__global__ void alone(unsigned *out) { out[threadIdx.x] = after_loop(threadIdx.x); }

__global__ void with_frame(unsigned *out) { out[threadIdx.x] = two_callees(threadIdx.x); }

__global__ void around_barrier(unsigned *out) {
  __shared__ unsigned passed[THREADS];
  passed[threadIdx.x] = threadIdx.x % 3 ? in_loops(threadIdx.x) : 0;
  __syncthreads();
  out[threadIdx.x] = in_loops(passed[THREADS - 1 - threadIdx.x]);
}

int main() {
  unsigned got[3][THREADS], *out;
  CHECK(hipMalloc(&out, sizeof got));
  alone<<<1, THREADS>>>(out);
  around_barrier<<<1, THREADS>>>(out + THREADS);
  with_frame<<<1, THREADS>>>(out + 2 * THREADS);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (unsigned t = 0; t < THREADS; t++) {
    const unsigned other = THREADS - 1 - t;
    CHECK_EQ_AT(t, got[0][t], after_loop(t));
    CHECK_EQ_AT(t, got[1][t], in_loops(other % 3 ? in_loops(other) : 0));
    CHECK_EQ_AT(t, got[2][t], two_callees(t));
  }
  CHECK(hipFree(out));
  return pass();
}
