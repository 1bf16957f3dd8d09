// The least integer is its own negation. Intel's CPU runtime forgets that when a shift spreads the negation's sign,
// and NVIDIA's assembler when it negates 16 bits.
// ALSO-FLAGS: -O0
#include <cstdint>
#include <type_traits>

#include "check.h"

constexpr int THREADS = 64, FORMS = 10;

// Each form has an operand of its own, so that they share no instruction.
template <class T>
__host__ __device__ void signs(int64_t *out, const T *x) {
  using Signed = std::make_signed_t<T>;
  constexpr int TOP = 8 * sizeof(T) - 1;
  out[0] = Signed(-x[0]) >> TOP;
  out[1] = int64_t(Signed(-x[1])) >> 63;
  out[2] = Signed(~x[2] + 1) >> TOP;
  out[3] = Signed(x[3] * ~0ull) >> TOP;
  out[4] = Signed(-(T(-x[4]) >> TOP));
  out[5] = Signed(-x[5]) >> 4 >> (TOP - 4);
  out[6] = int(-unsigned(x[6] >> (TOP - 7)) << 24) >> 31;
  out[7] = T(-x[7]) & T(1) << TOP ? -1 : 0;
  out[8] = Signed(-x[8]);
  out[9] = Signed(-x[9]) > 0;
}

template <class T>
__global__ void run(int64_t *out, const T *in) {
  signs(out + threadIdx.x * FORMS, in + threadIdx.x * FORMS);
}

template <class T>
void check_type() {
  int64_t *out, expected[FORMS];
  T *in;
  CHECK(hipMallocManaged(&out, THREADS * FORMS * sizeof *out));
  CHECK(hipMallocManaged(&in, THREADS * FORMS * sizeof *in));
  for (int i = 0; i < THREADS * FORMS; i++) in[i] = T(T(i / FORMS % 2) << (8 * sizeof(T) - 1)) + T(i / FORMS / 2 - 16);
  run<<<1, THREADS>>>(out, in);
  CHECK(hipDeviceSynchronize());
  for (int t = 0; t < THREADS; t++) {
    signs(expected, in + t * FORMS);
    for (int form = 0; form < FORMS; form++) CHECK_EQ_AT(t * FORMS + form, out[t * FORMS + form], expected[form]);
  }
}

int main() {
  check_type<uint8_t>();
  check_type<uint16_t>();
  check_type<uint32_t>();
  check_type<uint64_t>();
  return pass();
}
