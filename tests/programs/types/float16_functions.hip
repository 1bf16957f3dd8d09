// The named functions of half, bfloat16 and fp8 agree with the operators and scalar forms that the other programs pin
// down, for each pair of a few telling values.
#include <hip/hip_fp8.h>

#include "reference.h"

// Gives the line of the first that fails, without a branch for each.
#define EXPECT(...) line = line == 0 && !(__VA_ARGS__) ? __LINE__ : line

__host__ __device__ bool same(float a, float b) { return a == b || (a != a && b != b); }

template <class Two>
__host__ __device__ bool holds(Two pair, float low, float high) {
  return same(pair.x, low) & same(pair.y, high);
}

__host__ __device__ float saturated(float x) { return x > 0 ? fminf(x, 1) : 0; }

#define RELATION(word, of_ab, of_ba)                                                \
  EXPECT((__h##word(a, b) == (of_ab)) & holds(__h##word##2(ab, ba), of_ab, of_ba) & \
         (__hb##word##2(ab, ba) == ((of_ab) & (of_ba))))
#define MATH(word) EXPECT(holds(h2##word(ab), h##word(a), h##word(b)))

template <class One, class Two>
__host__ __device__ int check_operations(One a, One b) {
  const Two ab(a, b), ba(b, a);
  const float x = a, y = b;
  int line = 0;
  RELATION(eq, x == y, x == y);
  RELATION(ne, (x < y) | (x > y), (x < y) | (x > y));
  RELATION(lt, x < y, y < x);
  RELATION(le, x <= y, y <= x);
  RELATION(gt, x > y, y > x);
  RELATION(ge, x >= y, y >= x);
  RELATION(equ, !(x < y) & !(x > y), !(x < y) & !(x > y));
  RELATION(neu, x != y, x != y);
  RELATION(ltu, !(x >= y), !(y >= x));
  RELATION(leu, !(x > y), !(y > x));
  RELATION(gtu, !(x <= y), !(y <= x));
  RELATION(geu, !(x < y), !(y < x));
  EXPECT((__hisinf(a) == (fabsf(x) == INFINITY)) & holds(__hisnan2(ab), x != x, y != y));
  EXPECT(holds(__habs2(ab), fabsf(x), fabsf(y)) & holds(__hneg2(ab), -x, -y));
  EXPECT(holds(__hmul2(ab, ab), a * a, b * b) & holds(__h2div(ab, ba), a / b, b / a));
  EXPECT(holds(__hmax2(ab, -ab), fmaxf(x, -x), fmaxf(y, -y)) & holds(__hmin2(ab, ba), fminf(x, y), fminf(x, y)));
  EXPECT(same(__hmax_nan(a, b), x != x || y != y ? NAN : fmaxf(x, y)));
  EXPECT(holds(__hadd2_sat(ab, ab), saturated(a + a), saturated(b + b)));
  EXPECT(holds(__hsub2_sat(ab, ba), saturated(a - b), saturated(b - a)));
  EXPECT(holds(__hmul2_sat(ab, ab), saturated(a * a), saturated(b * b)));
  EXPECT(holds(__hfma2_sat(ab, ab, ba), saturated(__hfma(a, a, b)), saturated(__hfma(b, b, a))));
  MATH(ceil), MATH(rint), MATH(trunc), MATH(rcp), MATH(sqrt), MATH(rsqrt), MATH(sin), MATH(cos);
  MATH(exp), MATH(exp2), MATH(exp10), MATH(log), MATH(log2), MATH(log10);
  EXPECT(same(__low2float(ab), x) & same(__high2float(ab), y) & holds(__lowhigh2highlow(ab), y, x));
  return line;
}

#define CHECK_CONVERSIONS(name)                                                                        \
  __host__ __device__ int check_##name(float x, float y) {                                             \
    const auto a = __float2##name(x), b = __float2##name(y);                                           \
    const auto ab = __halves2##name##2(a, b), ba = __float22##name##2_rn({y, x});                      \
    int line = check_operations<decltype(+a), decltype(+ab)>(a, b);                                    \
    EXPECT(same(__##name##2float(a), x) & holds(__##name##22float2(ab), x, y) & holds(ba, y, x));      \
    EXPECT(same(__short_as_##name(__##name##_as_short(a)), x) & holds(__##name##2##name##2(b), y, y)); \
    EXPECT(same(__low2##name(ab), x) & same(__high2##name(ab), y));                                    \
    EXPECT(holds(__low2##name##2(ab), x, x) & holds(__high2##name##2(ab), y, y));                      \
    EXPECT(holds(__lows2##name##2(ab, ba), x, y) & holds(__highs2##name##2(ab, ba), y, x));            \
    return line;                                                                                       \
  }
CHECK_CONVERSIONS(half)
CHECK_CONVERSIONS(bfloat16)

__host__ __device__ int check_fp8(float x, float y) {
#define AS_E5M2 __HIP_SATFINITE, __HIP_E5M2
  const unsigned low = __hip_cvt_float_to_fp8(x, AS_E5M2), both = low | __hip_cvt_float_to_fp8(y, AS_E5M2) << 8;
  int line = 0;
  EXPECT((__hip_cvt_double_to_fp8(x, AS_E5M2) == low) & (__hip_cvt_double2_to_fp8x2({x, y}, AS_E5M2) == both));
  EXPECT(__hip_cvt_float2_to_fp8x2({x, y}, AS_E5M2) == both);
  EXPECT(__hip_cvt_halfraw_to_fp8(half(x), AS_E5M2) == low);
  EXPECT(__hip_cvt_halfraw2_to_fp8x2(half2(x, y), AS_E5M2) == both);
  EXPECT(__hip_cvt_bfloat16raw_to_fp8(__hip_bfloat16(x), AS_E5M2) == low);
  EXPECT(__hip_cvt_bfloat16raw2_to_fp8x2(__hip_bfloat162(x, y), AS_E5M2) == both);
  EXPECT(same(half(__hip_cvt_fp8_to_halfraw(low, __HIP_E5M2)), x));
  return line;
}

struct Failures {
  int half, bfloat16, fp8;

  Failures() = default;
  __host__ __device__ explicit Failures(float2 in)
      : half(check_half(in.x, in.y)), bfloat16(check_bfloat16(in.x, in.y)), fp8(check_fp8(in.x, in.y)) {
#ifdef __HIP_DEVICE_COMPILE__
    const half2 pair(in.x, in.y);
    if (!holds(half2(__ldca(&pair.x), __ldcg(&pair.y)), in.x, in.y) || !holds(__ldcs(&pair), in.x, in.y))
      half = __LINE__;
#endif
  }
};

int main() {
  // Every format holds these exactly.
  const float values[] = {0, 0.25f, -0.75f, 1, 1.5f, -2.5f, 6, INFINITY, -INFINITY, NAN};
  std::vector<float2> pairs;
  for (float x : values)
    for (float y : values) pairs.push_back({x, y});
  on_both_sides<Failures>(pairs, [](size_t i, float2, Failures line) {
    CHECK_EQ_AT(i, line.half, 0);
    CHECK_EQ_AT(i, line.bfloat16, 0);
    CHECK_EQ_AT(i, line.fp8, 0);
  });
  return pass();
}
