// What C++ leaves undefined gives in CUDA what NVIDIA's GPUs give. The values were confirmed under nvcc.
// ALSO-FLAGS: -O0
#include <cuda_runtime.h>

#include <climits>

#include "../warps/observations.h"

__global__ void shift(Log log, unsigned long long word) {
  const int count = threadIdx.x;
  const unsigned half = word;
  OBSERVE(half << count, count < 32 ? half << count % 32 : 0);
  OBSERVE(half >> count, count < 32 ? half >> count % 32 : 0);
  OBSERVE(int(half) >> count, int(half) >> min(count, 31));
  OBSERVE(word << count, count < 64 ? word << count % 64 : 0);
  OBSERVE((long long)word >> count, (long long)word >> min(count, 63));
  OBSERVE(__popc((1u << count) - 1), min(count, 32));
  if (count < 32) OBSERVE(half << count | half >> (32 - count), __funnelshift_l(half, half, count));
}

__global__ void divide(Log log, int number, int zero) {
  OBSERVE(number / zero, -1);
  // Beside the same quotient, nvcc would derive the remainder from that.
  OBSERVE((number + 2) % zero, -1);
  OBSERVE(unsigned(number) / unsigned(zero), UINT_MAX);
  OBSERVE(unsigned(number + 1) % unsigned(zero), UINT_MAX);
  OBSERVE((zero + INT_MIN) / (zero - 1), INT_MIN);
  OBSERVE((zero + INT_MIN) % (zero - 1), 0);
}

__global__ void convert(Log log, float large, const bool *filled) {
  const float known = 1e10f;
  OBSERVE(int(large), INT_MAX);
  OBSERVE(int(known), INT_MAX);
  OBSERVE(int(-large), INT_MIN);
  OBSERVE(unsigned(-large), 0);
  OBSERVE((unsigned char)(large / 1e10f * 300), 44);
  OBSERVE(__clz(threadIdx.x), 32);
  int taken = 0;
  if (*filled) taken = 5;
  OBSERVE(taken, 5);
}

__global__ void convert_nan(Log log, float single, double twice) {
  OBSERVE(int(single), 0);
  OBSERVE(unsigned(single), 0);
  OBSERVE((long long)single, LLONG_MIN);
  OBSERVE(int(twice), INT_MIN);
  OBSERVE(unsigned(twice), 1u << 31);
  OBSERVE((unsigned long long)twice, 1ull << 63);
  OBSERVE(__double2int_rn(twice), INT_MIN);
  OBSERVE(__float2ll_rd(single), LLONG_MIN);
}

int main() {
  bool *filled;
  CHECK(hipMalloc(&filled, 1));
  CHECK(hipMemset(filled, 2, 1));
  check_observations(shift, 96, 0x89abcdef'f7654321);
  check_observations(divide, 1, 7, 0);
  check_observations(convert, 1, 1e10f, filled);
  check_observations(convert_nan, 1, NAN, double(NAN));
  return pass();
}
