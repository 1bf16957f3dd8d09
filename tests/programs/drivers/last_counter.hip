// Intel's CPU runtime can vectorise a loop within one thread. If the counter's value in the last round is used
// afterwards, the rounds that the vectors leave over may start from any number.
// ALSO-FLAGS: -O0
#include "check.h"

struct Counters {
  unsigned last, inner, end;
};

__host__ __device__ inline void count(Counters *out, unsigned own, unsigned common) {
  unsigned last = 1, outer, inner = 0;
  for (outer = 0; outer < 40; outer += (own & 3) * 9 + 7)
    for (unsigned middle = 0; middle < 40; middle += (common >> 2 & 3) * 9 + 7)
      for (inner = 0; inner < 40; inner += (last & 3) * 9 + 7) last = outer;
  if (common & 8) out->end ^= outer;
  out->last = last;
  out->inner = inner;
}

__global__ void run(Counters *out, const unsigned *inputs) {
  count(out + threadIdx.x, inputs[threadIdx.x], inputs[threadIdx.x + 1]);
}

int main() {
  Counters *got;
  unsigned *inputs;
  CHECK(hipMallocManaged(&got, sizeof *got));
  CHECK(hipMallocManaged(&inputs, 2 * sizeof *inputs));
  for (unsigned own = 0; own < 4; own++) {
    for (unsigned common = 0; common < 16; common += 4) {
      Counters expected = *got = {};
      inputs[0] = own, inputs[1] = common;
      run<<<1, 1>>>(got, inputs);
      CHECK(hipDeviceSynchronize());
      count(&expected, own, common);
      CHECK_EQ(got->last, expected.last);
      CHECK_EQ(got->inner, expected.inner);
      CHECK_EQ(got->end, expected.end);
    }
  }
  return pass();
}
