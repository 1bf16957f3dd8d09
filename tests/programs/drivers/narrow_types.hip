// Sums and differences that saturate, and counts and reversals of bits, at each width: NVIDIA's Vulkan compiler takes
// them for 32 bits wide. It also skips a rounding to half, and the test that guards a division.
// FLAGS: -ffp-contract=off
// ALSO-FLAGS: -O0
#include <cstdint>
#include <type_traits>

#include "check.h"

constexpr int THREADS = 64, FORMS = 16;

// Each form has operands of its own, so that they share no instruction.
template <class T>
__host__ __device__ void forms(T *out, const T *x, const T *y) {
  out[0] = __builtin_elementwise_add_sat(x[0], y[0]);
  out[1] = __builtin_elementwise_sub_sat(x[1], y[1]);
  out[2] = x[2] > y[2] ? T(x[2] - y[2]) : T(0);
  out[3] = T(x[3] + y[3]) < x[3] ? T(-1) : T(x[3] + y[3]);
  out[4] = (x[4] > y[4] ? x[4] : y[4]) - y[4];
  out[5] = x[5] ? T(x[5] - 1) : T(0);
  out[6] = __builtin_popcountg(T(std::make_signed_t<T>(x[6]) >> (8 * sizeof(T) - 1)));
  out[7] = __builtin_elementwise_sub_sat(x[7], T(y[7] >> 4 * sizeof(T)));
  out[8] = T(x[8] | 64) >= 100 ? __builtin_elementwise_sub_sat(x[8], T(24)) : T(255);
  out[9] = y[9] * __builtin_elementwise_add_sat(x[9], T(-2)) & 64;
  out[10] = x[10] < __builtin_elementwise_add_sat(y[10], x[10]) ? y[10] : T(7);
  out[11] = __builtin_rotateleft16(__builtin_bitreverse16(x[11] * 0x9e3779b9u), y[11]);
  const _Float16 half = (x[12] & 63) * 0.1f + 1, other = (y[12] & 63) * 0.3f;
  out[12] = unsigned((float(_Float16(half * other)) + float(half)) * 0x1p20f);
  out[13] = y[13] == 0 || y[13] == T(-1) ? x[13] : T(x[13] / y[13]);
  out[14] = y[14] == 0 || y[14] == T(-1) ? T(255) : T(255 % y[14]);
  const _BitInt(65) wide = __uint128_t(y[15]) << 64 | x[15], small = int8_t(y[15] >> 1);
  const __uint128_t least = wide < small ? wide : small;
  out[15] = x[15] * 0x100000001b3 + uint64_t(least) + 3 * uint64_t(least >> 64);
}

template <class T>
struct Operands {
  T out[FORMS], x[FORMS], y[FORMS];
};

struct Widths {
  Operands<uint8_t> bytes;
  Operands<uint16_t> shorts;
  Operands<uint32_t> words;
  Operands<uint64_t> longs;

  template <class Visit>
  __host__ __device__ void each(Visit visit) {
    visit(bytes), visit(shorts), visit(words), visit(longs);
  }
};

// One kernel has all, since small ones come out right.
__global__ void run(Widths *threads) {
  threads[threadIdx.x].each([](auto &it) { forms(it.out, it.x, it.y); });
}

int main() {
  Widths *threads;
  CHECK(hipMallocManaged(&threads, THREADS * sizeof *threads));
  for (int t = 0; t < THREADS; t++) {
    threads[t].each([&](auto &it) {
      const uint64_t top = 1ull << (8 * sizeof *it.x - 1), edges[] = {0, 1, 3, top - 1, top, top + 5, -2ull, -1ull};
      for (int form = 0; form < FORMS; form++) it.x[form] = edges[t % 8], it.y[form] = edges[t / 8];
    });
  }
  run<<<1, THREADS>>>(threads);
  CHECK(hipDeviceSynchronize());
  for (int t = 0; t < THREADS; t++) {
    threads[t].each([&](auto &it) {
      auto expected = it;
      forms(expected.out, it.x, it.y);
      for (int form = 0; form < FORMS; form++) CHECK_EQ_AT(t * 100 + form, it.out[form], expected.out[form]);
    });
  }
  return pass();
}
