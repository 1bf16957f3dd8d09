// Floats and doubles round correctly to half, bfloat16 and the four fp8 formats, on the host and on the device.
//
// The inputs are each code's value, the middle between each two codes, and the numbers next to those, so every step of
// every conversion is pinned from both sides. With the argument `every`, the device also converts all 2^32 floats.
#include <hip/hip_fp8.h>

#include <limits>

#include "reference.h"

enum {
  HALF_AT = 0,
  BFLOAT16_AT = MODES,
  FP8_AT = 2 * MODES,
  SATURATED_AT = FP8_AT + 4,
  CONVERSIONS = SATURATED_AT + 4
};

struct FromFloat {
  unsigned short codes[CONVERSIONS];

  FromFloat() = default;
  __host__ __device__ explicit FromFloat(float x)
      : codes{__half_as_ushort(__float2half_rn(x)),
              __half_as_ushort(__float2half_rz(x)),
              __half_as_ushort(__float2half_ru(x)),
              __half_as_ushort(__float2half_rd(x)),
              __bfloat16_as_ushort(__float2bfloat16_rn(x)),
              __bfloat16_as_ushort(__float2bfloat16_rz(x)),
              __bfloat16_as_ushort(__float2bfloat16_ru(x)),
              __bfloat16_as_ushort(__float2bfloat16_rd(x)),
              __hip_cvt_float_to_fp8(x, __HIP_NOSAT, __HIP_E4M3),
              __hip_cvt_float_to_fp8(x, __HIP_NOSAT, __HIP_E5M2),
              __hip_cvt_float_to_fp8(x, __HIP_NOSAT, __HIP_E4M3_FNUZ),
              __hip_cvt_float_to_fp8(x, __HIP_NOSAT, __HIP_E5M2_FNUZ),
              __hip_fp8_e4m3(x).__x,
              __hip_fp8_e5m2(x).__x,
              __hip_fp8_e4m3_fnuz(x).__x,
              __hip_fp8_e5m2_fnuz(x).__x} {}
};

struct FromDouble {
  unsigned short half, bfloat16, saturated[4];

  FromDouble() = default;
  __host__ __device__ explicit FromDouble(double x)
      : half(__half_as_ushort(x)),
        bfloat16(__bfloat16_as_ushort(__double2bfloat16(x))),
        saturated{__hip_fp8_e4m3(x).__x, __hip_fp8_e5m2(x).__x, __hip_fp8_e4m3_fnuz(x).__x,
                  __hip_fp8_e5m2_fnuz(x).__x} {}
};

const Format &format_of(int conversion) {
  return conversion >= FP8_AT ? FP8[conversion % 4] : conversion >= BFLOAT16_AT ? BFLOAT16 : HALF;
}
bool is_fnuz(int conversion) { return conversion >= FP8_AT && conversion % 4 >= __HIP_E4M3_FNUZ; }

// For anything but NaN.
unsigned expected(int conversion, double x) {
  const Format &format = format_of(conversion);
  unsigned code =
      std::isinf(x) ? format.overflow : format.round(x, conversion < FP8_AT ? Mode(conversion % MODES) : NEAREST);
  if (conversion >= SATURATED_AT && !std::isinf(x)) code = std::min(code, format.overflow - 1);
  return std::signbit(x) && !(is_fnuz(conversion) && code == 0) ? code | format.sign : code;
}

void check_conversion(int conversion, double x, unsigned got) {
  const Format &format = format_of(conversion);
  const unsigned code = got & (format.sign - 1);
  const bool got_nan = is_fnuz(conversion) ? got == 0x80 : code > format.overflow || code == format.sign - 1;
  if (std::isnan(x) ? got_nan : got == expected(conversion, x)) return;
  printf("conversion %d of %a gave %#x\n", conversion, x, got);
  exit(1);
}

// Every fp8 step lies on a value of bfloat16.
template <class Real>
std::vector<Real> edges() {
  typedef std::numeric_limits<Real> Limits;
  std::vector<Real> all = {Limits::infinity(), Limits::max(), Limits::quiet_NaN(), Limits::signaling_NaN()};
  for (const Format *format : {&HALF, &BFLOAT16}) {
    for (unsigned code = 0; code < format->overflow; code++) {
      for (Real x : {format->magnitude(code), (format->magnitude(code) + format->magnitude(code + 1)) / 2}) {
        all.insert(all.end(), {std::nextafter(x, Real(0)), x, std::nextafter(x, Limits::max())});
      }
    }
  }
  for (size_t i = 0, count = all.size(); i < count; i++) all.push_back(-all[i]);
  return all;
}

// With every step pinned, the floats in between are right if no conversion ever goes down as the magnitude goes up.
__global__ void count_descents(unsigned first, unsigned *descents) {
  const unsigned bits = first + blockIdx.x * blockDim.x + threadIdx.x, magnitude = bits & 0x7fffffff;
  const FromFloat here(bits_as<float>(bits)), next(bits_as<float>(bits + 1));
  bool wrong = false;
#pragma unroll
  for (int i = 0; i < CONVERSIONS; i++) {
    const bool fnuz_overflow = i >= FP8_AT + __HIP_E4M3_FNUZ && i < SATURATED_AT && next.codes[i] == 0x80;
    if (magnitude < 0x7f7fffff) wrong |= next.codes[i] < here.codes[i] && !fnuz_overflow;
  }
  if (wrong) atomicAdd(descents, 1);
}

void check_every_float() {
  unsigned descents, *counter = device_copy(std::vector<unsigned>{0});
  for (unsigned slice = 0; slice < 256; slice++) count_descents<<<1 << 16, 256>>>(slice << 24, counter);
  CHECK(hipMemcpy(&descents, counter, sizeof descents, hipMemcpyDeviceToHost));
  CHECK_EQ(descents, 0u);
}

int main(int argc, char **) {
  on_both_sides<FromFloat>(edges<float>(), [](size_t, float x, const FromFloat &got) {
    for (int i = 0; i < CONVERSIONS; i++) check_conversion(i, x, got.codes[i]);
  });
  on_both_sides<FromDouble>(edges<double>(), [](size_t, double x, const FromDouble &got) {
    check_conversion(HALF_AT, x, got.half);
    check_conversion(BFLOAT16_AT, x, got.bfloat16);
    for (int i = 0; i < 4; i++) check_conversion(SATURATED_AT + i, x, got.saturated[i]);
  });
  if (argc > 1) check_every_float();
  return pass();
}
