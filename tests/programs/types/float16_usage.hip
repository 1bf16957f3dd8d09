// The small floating-point types in the places where programs put them: mixed with other numbers, in volatile shared
// memory, in shuffles and atomics, and beside a program's own versions of the library's functions.
// ALSO-FLAGS: -O0
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>

#include <sstream>

#include "reference.h"

template <class To, class... From>
constexpr bool takes = (std::is_assignable_v<To &, From> && ...);
static_assert(takes<half, __half_raw, const __half_raw &, volatile __half_raw &, volatile __half_raw, half, int>);
static_assert(takes<volatile half, __half_raw, const __half_raw &, volatile __half_raw &, volatile __half_raw, half>);

static_assert(sizeof(half) == 2 && sizeof(half2) == 4 && alignof(half2) == 4 && alignof(__hip_bfloat162) == 4);
static_assert(sizeof(__hip_fp8_e4m3) == 1 && sizeof(__hip_fp8x2_e5m2) == 2 && sizeof(__hip_fp8x4_e4m3_fnuz) == 4);
static_assert(std::is_trivial_v<half2> && std::is_trivial_v<__hip_bfloat162> && std::is_trivial_v<__hip_fp8_e4m3>);

__host__ __device__ half2 __hmax2(half2, half2) { return __float2half2_rn(42); }

// Gives the line of the first expression that is false, or 0.
#define EXPECT(...) \
  if (!(__VA_ARGS__)) return __LINE__

__host__ __device__ int mixes(int three) {
  half h = three;
  float sum = 0.5f;
  sum += h;
  EXPECT(sum == 3.5f && int(h) == 3 && h * 0.1f == 3 * 0.1f && 2 < h && bool(h));
  EXPECT(h++ == half(3) && --h == half(3.0) && (h *= 2) == 6 && -h == -6);
  EXPECT(__hip_bfloat16(h) == 6 && half(__hip_bfloat16(257 * three)) == 772);
  EXPECT(static_cast<__half_raw>(h).x == 0x4600 && HIPRT_MAX_NORMAL_FP16 == 65504 && HIPRT_ONE_BF16 == 1);

  const half2 pair = __floats2half2_rn(1, three);
  EXPECT(pair.y == 3 && __lowhigh2highlow(pair).x == 3 && __half22float2(pair + pair) == make_float2(2, 6));
  EXPECT(__highs2half2(pair, -pair) == half2(3, -3) && pair != __low2half2(pair) && __hmax2(pair, pair).x == 42);
  EXPECT(__hcmadd(pair, pair, pair) == half2(-7, 9) && amd_mixed_dot(pair, pair, 1, false) == 11);

  hip_bfloat16 old(1 + three / 256.0f);
  EXPECT(old.data == 0x3f82 && hip_bfloat16(1 + three / 256.0f, hip_bfloat16::truncate).data == 0x3f81);
  EXPECT((old = three) * old == 9 && (++old).data == 0x4080 && -old < old && !std::isnan(old));

  const __hip_fp8_e4m3 large = 1000 * three;
  const half widened = large;
  EXPECT(float(large) == 448 && (signed char)large == 127 && widened == 448 && half(large) == 448);
  const __hip_fp8x4_e5m2 quad(pair, -pair);
  EXPECT(quad.__x == 0xc2bc423c && float4(quad) == make_float4(1, 3, -1, -3));
  EXPECT(half2(__hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_e4m3_fnuz(pair).__x, __HIP_E4M3_FNUZ)) == pair);
  return 0;
}

struct Totals {
  int line;
  half neighbours[3];
  half2 pair;
  __hip_bfloat16 bfloat16;
  __hip_bfloat162 bfloat16_pair;
  half shared, shuffled;
  __hip_bfloat162 shuffled_pair;
};

__global__ void use(Totals *totals, int three) {
  __shared__ half stored[64];
  const int t = threadIdx.x;
  volatile half *const slots = stored;
  slots[t] = half(t);
  __syncthreads();
  const half mirrored = slots[63 - t];
  const half shuffled = __shfl_down(mirrored, 2) + __shfl_xor_sync(~0ull, mirrored, 1);
  const __hip_bfloat162 shuffled_pair = __shfl(__hip_bfloat162(t, -t), 7);
  if (t == 3) {
    totals->line = mixes(three);
    totals->shared = __ldg(&mirrored);
    totals->shuffled = shuffled;
    totals->shuffled_pair = shuffled_pair;
  }
  atomicAdd(&totals->neighbours[t % 2], half(1 + t % 2));
  unsafeAtomicAdd(&totals->pair, half2(1, -2));
  atomicAdd(&totals->bfloat16, 2);
  atomicAdd(&totals->bfloat16_pair, __floats2bfloat162_rn(1, 4));
}

// Its conversion to float is made of that to half, so the two must not be mistaken for each other.
struct Wrapper {
  half value;
  explicit operator half() const { return value; }
  explicit operator float() const { return half(*this); }
};

int main() {
  CHECK_EQ(float(Wrapper{half(2.5f)}), 2.5f);
  CHECK_EQ(mixes(3), 0);
  std::ostringstream text;
  text << half(1.5f) << ' ' << hip_bfloat16(2.5f);
  CHECK_THAT(text.str() == "1.5 2.5");

  Totals got, *totals = device_copy(std::vector<Totals>(1));
  use<<<1, 64>>>(totals, 3);
  CHECK(hipMemcpy(&got, totals, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got.line, 0);
  CHECK_EQ(got.shared, 60);
  CHECK_THAT(got.shuffled == 58 + 61 && got.shuffled_pair == __hip_bfloat162(7, -7));
  CHECK_THAT(got.neighbours[0] == 32 && got.neighbours[1] == 64 && got.neighbours[2] == 0);
  CHECK_THAT(got.pair == half2(64, -128) && got.bfloat16 == 128 && got.bfloat16_pair == __hip_bfloat162(64, 256));
  return pass();
}
