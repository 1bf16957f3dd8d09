// The vector types have HIP's layout, constructors and operators, and give way to a program's own operators.
// Complex numbers and the constants are built on them.
#include <hip/hip_complex.h>
#include <hip/hip_math_constants.h>

#include "check.h"

template <class T>
constexpr bool has_hip_layout() {
  return sizeof(HIP_vector_type<T, 1>) == sizeof(T) && alignof(HIP_vector_type<T, 2>) == 2 * sizeof(T) &&
         sizeof(HIP_vector_type<T, 3>) == 3 * sizeof(T) && alignof(HIP_vector_type<T, 3>) == sizeof(T) &&
         sizeof(HIP_vector_type<T, 4>) == 4 * sizeof(T) && alignof(HIP_vector_type<T, 4>) == 4 * sizeof(T) &&
         std::is_trivial_v<HIP_vector_type<T, 4>>;
}
static_assert(has_hip_layout<char>() && has_hip_layout<short>() && has_hip_layout<float>() && has_hip_layout<double>());
static_assert(make_int3(1, 2, 3) * 2 + 1 == int3{3, 5, 7});

// These differ from the library's on purpose, to show which is chosen.
__host__ __device__ float3 operator*(float3 a, float) { return a; }
__host__ __device__ void operator+=(float3 &a, const float3 b) { a = b; }

__constant__ int2 steps[2] = {{1, 0}, {0, -1}};

// Gives the line of the first expression that is false, or 0.
#define EXPECT(...) \
  if (!(__VA_ARGS__)) return __LINE__

__host__ __device__ int vectors(int two) {
  float4 f{two};
  EXPECT(f == make_float4(2, 2, 2, 2) && f == 2 && f != float4(2, 2, 2, 3) && float4{} == 0);
  f = {1, two, 3.0, 4u};
  EXPECT(f * f - 1 == float4(0, 3, 8, 15) && 12 / f == float4(12, 6, 4, 3) && -f == float4(-1, -2, -3, -4));
  EXPECT(f++ == float4(1, 2, 3, 4) && (f /= 2) == float4(1, 1.5, 2, 2.5) && f[two] == 2 && f.data[3] == 2.5f);

  uchar3 bytes = make_uchar3(200, 7, two);
  EXPECT(bytes + bytes == uchar3(144, 14, 4) && bytes % 3 == uchar3(2, 1, 2) && ~bytes == uchar3(55, 248, 253));
  EXPECT((bytes << 1 | 1) == uchar3(145, 15, 5) && (bytes ^= bytes >> 1) == uchar3(172, 4, 3));
  EXPECT((make_longlong1(two) << 40).x == 1ll << 41);

  float3 own{1, 2, 3};
  own += own * two;
  EXPECT(own == float3(1, 2, 3));
  return 0;
}

__host__ __device__ int complex_numbers(float two) {
  const hipComplex a = make_hipComplex(3, 2 * two), b = make_hipComplex(1, -two);
  EXPECT(hipCmulf(a, b) == float2(11, -2) && hipCdivf(a, b) == float2(-1, 2) && hipCfmaf(a, b, a) == float2(14, 2));
  EXPECT(hipCabsf(a) == 5 && hipCsubf(hipConjf(a), b) == float2(2, -2) && hipCimagf(hipCaddf(a, b)) == 2);
  // The squares of these are out of range.
  EXPECT(hipCabsf(a * 0x1p100f) == 0x5p100f && hipCdivf(a * 0x1p-100f, b * 0x1p-100f) == float2(-1, 2));
  const hipDoubleComplex wide = hipComplexFloatToDouble(a) * 0x1p900;
  EXPECT(hipCabs(wide) == 0x5p900 && hipComplexDoubleToFloat(hipCdiv(wide, wide)) == float2(1, 0));
  const hipDoubleComplex c = hipComplexFloatToDouble(a), d = hipComplexFloatToDouble(b);
  EXPECT(hipCfma(c, d, hipConj(c)) == double2(14, -6) && hipCreal(hipCadd(c, d)) == 4 && hipCimag(hipCsub(c, d)) == 6);
  EXPECT(hipCrealf(a) == 3);
  EXPECT(HIP_PI == M_PI && HIP_LN2_F == float(M_LN2) && HIP_INF_F > HIP_MAX_NORMAL_F && HIP_NAN != HIP_NAN);
  return 0;
}

__global__ void on_device(int4 *out, int two, char3 narrow, double4 wide) {
  __shared__ union {
    float4 vector;
    uint2 halves[2];
  } punned;
  punned.vector = make_float4(0, 0, 0, two);
  *out = {vectors(two), complex_numbers(two), punned.halves[1].y, narrow.z + wide.w * steps[two - 1].y};
}

int main() {
  CHECK_EQ(vectors(2), 0);
  CHECK_EQ(complex_numbers(2), 0);
  int4 got, *out;
  CHECK(hipMalloc(&out, sizeof got));
  on_device<<<1, 1>>>(out, 2, {1, 2, 3}, {4, 5, 6, 7});
  CHECK(hipMemcpy(&got, out, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got.x, 0);
  CHECK_EQ(got.y, 0);
  CHECK_EQ(got.z, 0x40000000);
  CHECK_EQ(got.w, -4);
  return pass();
}
