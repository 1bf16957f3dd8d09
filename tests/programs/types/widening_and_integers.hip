// Every half, bfloat16 and fp8 converts to the right float, and every 16-bit one to the right integers in each rounding
// mode. Integers round correctly on the way back.
#include <hip/hip_fp8.h>

#include <limits>
#include <numeric>

#include "reference.h"

typedef long double Exact;

#define EACH_MODE(name, x) {name##_rn(x), name##_rz(x), name##_ru(x), name##_rd(x)}

struct Integers {
  short s16[MODES];
  unsigned short u16[MODES];
  int s32[MODES];
  unsigned u32[MODES];
  long long s64[MODES];
  unsigned long long u64[MODES];
};
#define INTEGERS(name, x)                                                          \
  {EACH_MODE(name##short, x), EACH_MODE(name##ushort, x), EACH_MODE(name##int, x), \
   EACH_MODE(name##uint, x),  EACH_MODE(name##ll, x),     EACH_MODE(name##ull, x)}

struct FromCode {
  float half, bfloat16, fp8[4];
  Integers of_half, of_bfloat16;

  FromCode() = default;
  __host__ __device__ explicit FromCode(unsigned short code)
      : FromCode(__ushort_as_half(code), __ushort_as_bfloat16(code), code) {}
  __host__ __device__ FromCode(__half h, __hip_bfloat16 b, unsigned char byte)
      : half(h),
        bfloat16(b),
        fp8{bits_as<__hip_fp8_e4m3>(byte), bits_as<__hip_fp8_e5m2>(byte), bits_as<__hip_fp8_e4m3_fnuz>(byte),
            bits_as<__hip_fp8_e5m2_fnuz>(byte)},
        of_half INTEGERS(__half2, h),
        of_bfloat16 INTEGERS(__bfloat162, b) {}
};

template <class Integer>
void check_integer(size_t code, double x, const Integer (&got)[MODES]) {
  typedef std::numeric_limits<Integer> Limits;
  const long double whole[MODES] = {std::nearbyint(x), std::trunc(x), std::ceil(x), std::floor(x)};
  for (int mode = 0; mode < MODES; mode++) {
    const Integer want = std::isnan(x) ? 0 : std::clamp<Exact>(whole[mode], Limits::min(), Exact(Limits::max()));
    CHECK_EQ_AT(code, got[mode], want);
  }
}

void check_integers(size_t code, double x, const Integers &got) {
  check_integer(code, x, got.s16);
  check_integer(code, x, got.u16);
  check_integer(code, x, got.s32);
  check_integer(code, x, got.u32);
  check_integer(code, x, got.s64);
  check_integer(code, x, got.u64);
}

double fp8_value(int format, unsigned byte) {
  const bool nan = format >= __HIP_E4M3_FNUZ ? byte == 0x80 : (byte & 0x7f) == 0x7f;
  return nan ? NAN : FP8[format].value(byte);
}

void check_code(size_t i, unsigned short code, const FromCode &got) {
  CHECK_EQ_AT(i, identical(got.half, HALF.value(code)), true);
  CHECK_EQ_AT(i, identical(got.bfloat16, BFLOAT16.value(code)), true);
  for (int format = 0; format < 4; format++)
    CHECK_EQ_AT(i, identical(got.fp8[format], fp8_value(format, code & 0xff)), true);
  check_integers(i, HALF.value(code), got.of_half);
  check_integers(i, BFLOAT16.value(code), got.of_bfloat16);
}

#define FROM_INTEGERS(name, n)                                                              \
  {EACH_MODE(__short2##name, n), EACH_MODE(__ushort2##name, n), EACH_MODE(__int2##name, n), \
   EACH_MODE(__uint2##name, n),  EACH_MODE(__ll2##name, n),     EACH_MODE(__ull2##name, n)}

struct FromInteger {
  __half halves[6][MODES];
  __hip_bfloat16 bfloat16s[6][MODES];

  FromInteger() = default;
  __host__ __device__ explicit FromInteger(unsigned long long n)
      : halves FROM_INTEGERS(half, n), bfloat16s FROM_INTEGERS(bfloat16, n) {}
};

void check_from_integer(size_t i, unsigned long long n, const FromInteger &got) {
  const Exact values[6] = {Exact(short(n)),    Exact((unsigned short)n), Exact(int(n)),
                           Exact(unsigned(n)), Exact((long long)n),      Exact(n)};
  for (int type = 0; type < 6; type++) {
    for (Mode mode : {NEAREST, TOWARD_ZERO, UP, DOWN}) {
      CHECK_EQ_AT(i, HALF.value(__half_as_ushort(got.halves[type][mode])), HALF.rounded(values[type], mode));
      CHECK_EQ_AT(i, BFLOAT16.value(__bfloat16_as_ushort(got.bfloat16s[type][mode])),
                  BFLOAT16.rounded(values[type], mode));
    }
  }
}

// All of 16 bits, then each value and middle of bfloat16 up to 2^64 with its neighbours, in both signs.
std::vector<unsigned long long> integers() {
  std::vector<unsigned long long> all(1 << 16);
  std::iota(all.begin(), all.end(), 0);
  for (int shift = 8; shift <= 55; shift++) {
    for (unsigned long long top = 256; top < 512; top++) {
      for (int offset : {-1, 0, 1}) all.insert(all.end(), {(top << shift) + offset, -(top << shift) + offset});
    }
  }
  return all;
}

int main() {
  std::vector<unsigned short> codes(1 << 16);
  std::iota(codes.begin(), codes.end(), 0);
  on_both_sides<FromCode>(codes, check_code);
  on_both_sides<FromInteger>(integers(), check_from_integer);
  return pass();
}
