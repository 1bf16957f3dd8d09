// In HIP a shift takes its count modulo the width, as on AMD's GPUs. A division by zero does not disturb other code.
#include "../warps/observations.h"

__global__ void shift(Log log, unsigned long long word) {
  const int count = threadIdx.x;
  const unsigned half = word;
  OBSERVE(half << count, half << count % 32);
  OBSERVE(half >> count, half >> count % 32);
  OBSERVE(int(half) >> count, int(half) >> count % 32);
  OBSERVE(word << count, word << count % 64);
  OBSERVE(word >> count, word >> count % 64);
  if (count == 32) OBSERVE(half << count, half);
  if (count == 0) OBSERVE(half << count | half >> (32 - count), half);
  unsigned all = 0;
#pragma unroll
  for (int known = 30; known < 34; known++) all |= 1u << known;
  OBSERVE(all, 0xc0000003);

  const int divisor = count % 32 % 3, quotient = __shfl(int(half) / divisor, 1);
  OBSERVE(quotient, int(half));
  OBSERVE(divisor == 0, count % 32 % 3 == 0);
}

int main() {
  check_observations(shift, 96, 0x89abcdef'f7654321);
  return pass();
}
