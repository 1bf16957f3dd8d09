// What the engines share. hipRAND, cuRAND and the library's own kernels all stand on this folder.
//
// Wherever words become a seed or a real number, the rule is cuRAND's, so that programs see the values that they know.
// No function that returns an integer or a float computes in doubles, unless it takes one.
#pragma once

#include <hip/hip_runtime.h>

#define __HIPSPV_RANDOM __host__ __device__ inline

// Box and Muller's transform makes two values, and the second waits here. The names are those that programs use.
#define __HIPSPV_SPARE_NORMALS                                    \
  int boxmuller_flag, boxmuller_flag_double;                      \
  float boxmuller_extra;                                          \
  double boxmuller_extra_double;                                  \
  __HIPSPV_RANDOM void drop_spares() {                            \
    boxmuller_flag = boxmuller_flag_double = 0;                   \
    boxmuller_extra = 0;                                          \
    __builtin_memset(&boxmuller_extra_double, 0, sizeof(double)); \
  }

namespace __hipspv {
namespace __random {

typedef unsigned long long Wide;

// Holds no function, so that argument-dependent lookup on a state finds none of ours in place of a program's.
namespace engines {}

constexpr float two_to_minus_32 = 1.f / 4294967296.f, two_pi = 6.2831855f;

// All of these are in (0, 1].
__HIPSPV_RANDOM float unit_float(unsigned word) { return float(word) * two_to_minus_32 + two_to_minus_32 / 2; }
__HIPSPV_RANDOM double unit_double(unsigned word) { return (double(word) + 1) / 4294967296.; }
__HIPSPV_RANDOM double unit_double_of_53(Wide bits) { return (double(bits) + .5) / 9007199254740992.; }
__HIPSPV_RANDOM double unit_double(Wide word) { return unit_double_of_53(word >> 11); }
__HIPSPV_RANDOM double unit_double(unsigned low, unsigned high) { return unit_double_of_53(low ^ Wide(high) << 21); }

// Box and Muller, "A note on the generation of random normal deviates", 1958.
__HIPSPV_RANDOM float2 box_muller(float unit, float angle) {
  float radius = sqrtf(-2 * logf(unit)), sine, cosine;
#if __HIPSPV_ON_DEVICE
  __sincosf(angle, &sine, &cosine);
#else
  sine = sinf(angle), cosine = cosf(angle);
#endif
  return make_float2(radius * sine, radius * cosine);
}

__HIPSPV_RANDOM double2 box_muller(double unit, double turns) {
  double radius = sqrt(-2 * log(unit)), sine, cosine;
#if __HIPSPV_ON_DEVICE
  sincospi(2 * turns, &sine, &cosine);
#else
  sine = sin(turns * 6.283185307179586), cosine = cos(turns * 6.283185307179586);
#endif
  return make_double2(radius * sine, radius * cosine);
}

__HIPSPV_RANDOM float2 box_muller(unsigned first, unsigned second) {
  constexpr float step = two_pi * two_to_minus_32;
  return box_muller(unit_float(first), float(second) * step + step / 2);
}

__HIPSPV_RANDOM double2 box_muller(uint4 words) {
  return box_muller(unit_double(words.x, words.y), unit_double(words.z, words.w));
}

}  // namespace __random
}  // namespace __hipspv
