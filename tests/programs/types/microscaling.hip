// fp4, fp6 and e8m0 convert correctly by every function and class, on the host and on the device.
// NOT-ON: lavapipe, which flushes denormals
#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

#include "reference.h"

// Each way to narrow x, as a pair's code: the scalars with 0 above them, the pairs with -x.
#define CONVERSIONS(Name, size, name, FORMAT)                                                     \
  struct Name {                                                                                   \
    unsigned scalars[5], pairs[5], quad;                                                          \
    float widened[7];                                                                             \
    Name() = default;                                                                             \
    __host__ __device__ explicit Name(float x) {                                                  \
      const hipRoundMode mode = hipRoundNearest;                                                  \
      scalars[0] = __hip_cvt_float_to_##size(x, FORMAT, mode);                                    \
      scalars[1] = __hip_cvt_double_to_##size(x, FORMAT, mode);                                   \
      scalars[2] = __hip_cvt_halfraw_to_##size(__half(x), FORMAT, mode);                          \
      scalars[3] = __hip_cvt_bfloat16raw_to_##size(__hip_bfloat16(x), FORMAT, mode);              \
      const __hip_##size##_##name one(x);                                                         \
      scalars[4] = one.__x;                                                                       \
      const float2 both = make_float2(x, -x);                                                     \
      pairs[0] = __hip_cvt_float2_to_##size##x2(both, FORMAT, mode);                              \
      pairs[1] = __hip_cvt_double2_to_##size##x2(make_double2(x, -x), FORMAT, mode);              \
      pairs[2] = __hip_cvt_halfraw2_to_##size##x2(__float22half2_rn(both), FORMAT, mode);         \
      pairs[3] = __hip_cvt_bfloat16raw2_to_##size##x2(__float22bfloat162_rn(both), FORMAT, mode); \
      const __hip_##size##x2_##name two(both);                                                    \
      pairs[4] = two.__x;                                                                         \
      const __hip_##size##x4_##name four(make_float4(0, 0, x, -x));                               \
      quad = four.__x;                                                                            \
      const __half_raw raw = one;                                                                 \
      const double2 doubles = two;                                                                \
      const float4 floats = four;                                                                 \
      widened[0] = one;                                                                           \
      __half assigned;                                                                            \
      assigned = one;                                                                             \
      widened[1] = __half(raw) * 2 - assigned;                                                    \
      widened[2] = __half(__hip_cvt_##size##_to_halfraw(one.__x, FORMAT));                        \
      widened[3] = __low2float(__hip_cvt_##size##x2_to_halfraw2(two.__x, FORMAT));                \
      widened[4] = -__high2float(__hip_cvt_##size##x2_to_halfraw2(two.__x, FORMAT));              \
      widened[5] = -doubles.y;                                                                    \
      widened[6] = -floats.w;                                                                     \
    }                                                                                             \
  };
CONVERSIONS(E2m1, fp4, e2m1, __HIP_E2M1)
CONVERSIONS(E2m3, fp6, e2m3, __HIP_E2M3)
CONVERSIONS(E3m2, fp6, e3m2, __HIP_E3M2)

// The inputs are all of bfloat16 from 2^-7 to 2^7, which half holds too. Every value and middle is among them.
template <class Conversions>
void check_format(const Format &format, int step, double largest) {
  CHECK_EQ(format.magnitude(format.overflow - 1), largest);
  std::vector<float> inputs = {0.f, -0.f, INFINITY, -INFINITY};
  for (unsigned code = 120 << 7; code < 134 << 7; code++) inputs.push_back(BFLOAT16.value(code | (code & 1) << 15));
  on_both_sides<Conversions>(inputs, [&](size_t i, float x, const Conversions &got) {
    const unsigned code = std::min(format.round(x, NEAREST), format.overflow - 1) | (std::signbit(x) ? format.sign : 0);
    const unsigned pair = code | (code ^ format.sign) << step;
    for (unsigned scalar : got.scalars) CHECK_EQ_AT(i, scalar, code);
    for (unsigned two : got.pairs) CHECK_EQ_AT(i, two, pair);
    CHECK_EQ_AT(i, got.quad, pair << 2 * step);
    for (float value : got.widened) CHECK_EQ_AT(i, value, float(format.value(code)));
  });
  CHECK_EQ(Conversions(-NAN).scalars[0], format.overflow - 1);
}

struct Scales {
  unsigned down[3], up[3], constructed;
  unsigned short widened;

  Scales() = default;
  __host__ __device__ explicit Scales(unsigned short bits) {
    const __hip_bfloat16 narrow = __ushort_as_bfloat16(bits);
    const float x = narrow;
    for (int i = 0; i < 2; i++) {
      const __hip_saturation_t saturation = i ? __HIP_NOSAT : __HIP_SATFINITE;
      const hipRoundMode mode = i ? hipRoundPosInf : hipRoundZero;
      (i ? up : down)[0] = __hip_cvt_float_to_e8m0(x, saturation, mode);
      (i ? up : down)[1] = __hip_cvt_double_to_e8m0(x, saturation, mode);
      (i ? up : down)[2] = __hip_cvt_bfloat16raw_to_e8m0(narrow, saturation, mode);
    }
    constructed = __hip_fp8_e8m0(x).__x;
    widened = __hip_cvt_e8m0_to_bf16raw(down[0]).x;
  }
};

void check_scales() {
  std::vector<unsigned short> inputs(1 << 16);
  for (unsigned i = 0; i < inputs.size(); i++) inputs[i] = i;
  on_both_sides<Scales>(inputs, [](size_t i, unsigned short bits, const Scales &got) {
    const double x = std::fabs(BFLOAT16.value(bits));
    const auto code = [&](double exponent, double most) {
      return unsigned(std::isnan(x) ? 255 : std::clamp(exponent + 127, 0.0, most));
    };
    const unsigned down = code(std::floor(std::log2(x)), 254);
    for (unsigned one : got.down) CHECK_EQ_AT(i, one, down);
    for (unsigned one : got.up) CHECK_EQ_AT(i, one, code(std::ceil(std::log2(x)), 255));
    CHECK_EQ_AT(i, got.constructed, code(std::ceil(std::log2(x)), 254));
    CHECK_THAT(identical(BFLOAT16.value(got.widened), down == 255 ? NAN : std::ldexp(1, int(down) - 127)));
  });
}

int main() {
  check_format<E2m1>({4, 1, 1, 8}, 4, 6);
  check_format<E2m3>({6, 3, 1, 32}, 8, 7.5);
  check_format<E3m2>({6, 2, 3, 32}, 8, 28);
  check_scales();
  return pass();
}
