// Each basic operation on doubles gives the host's bits, in hardware and in software.
// FLAGS: -ffp-contract=off
// ALSO-ENV: HIPSPV_WITHOUT=fp64
// NOT-ON: lavapipe, which flushes denormals
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "check.h"

using u64 = unsigned long long;
constexpr int OPERATIONS = 22;

__host__ __device__ u64 bits(double x) { return x != x ? ~0ull : __builtin_bit_cast(u64, x); }

template <class Integer>
__host__ __device__ Integer saturated(double x, Integer least, Integer most) {
#ifdef __HIP_DEVICE_COMPILE__
  return Integer(x);
#else
  return x != x ? 0 : x <= double(least) ? least : x >= double(most) ? most : Integer(x);
#endif
}

__host__ __device__ void compute(const double *in, u64 *out) {
  double x = in[0], y = in[1], z = in[2];
  u64 whole = __builtin_bit_cast(u64, x) >> __builtin_bit_cast(u64, y) % 64;
  double reals[] = {x + y,
                    x - y,
                    x * y,
                    x / y,
                    fma(x, y, z),
                    fma(x, y, -(x * y)),
                    sqrt(x),
                    float(x),
                    rint(x),
                    double(whole),
                    double((long long)whole),
                    double(int(whole)),
                    floor(x),
                    round(x),
                    ceil(x),
                    ldexp(x, int(whole % 4400) - 2200),
                    __builtin_bit_cast(float, unsigned(whole))};
  for (double real : reals) *out++ = bits(real);
  *out++ = (x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y);
  *out++ = saturated<int>(x, INT_MIN, INT_MAX);
  *out++ = saturated<unsigned>(x, 0, UINT_MAX);
  *out++ = saturated<long long>(x, LLONG_MIN, LLONG_MAX);
  *out++ = saturated<u64>(x, 0, ULLONG_MAX);
}

__global__ void compute_all(const double *in, u64 *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) compute(in + 3 * i, out + OPERATIONS * i);
}

int main(int argc, char **argv) {
  std::vector<double> in;
  const double special[] = {0.0,    -0.0,    1.0,      -1.0,      0x1p-1074, -0x1p-1022, 0x1.fffffffffffffp1023,
                            0x1p63, -0x1p31, INFINITY, -INFINITY, NAN};
  for (double x : special) {
    for (double y : special) {
      for (double z : special) in.insert(in.end(), {x, y, z});
    }
  }
  // Runs of equal bits make ties and long carries, and near exponents make cancellations.
  std::mt19937_64 random(1);
  auto fraction = [&] {
    u64 run = (~0ull >> random() % 64) ^ (~0ull >> random() % 64);
    return (random() % 2 ? random() : random() % 2 ? run : ~run) >> 12;
  };
  auto near = [&](int exponent) {
    int spread = random() % 2 ? 3 : 70;
    u64 field = std::min(std::max(exponent + int(random() % (2 * spread + 1)) - spread, 0), 2046);
    return __builtin_bit_cast(double, random() << 63 | field << 52 | fraction());
  };
  for (int left = argc > 1 ? atoi(argv[1]) : 20000; left > 0; left--) {
    const int places[] = {1023, 1023, 1023 + 40, 1023 - 127, 511, 0, 2046, int(random() % 2047)};
    int first = places[random() % 8], second = random() % 2 ? first : places[random() % 8];
    in.insert(in.end(), {near(first), near(second), near(first + second - 1023)});
  }

  int count = in.size() / 3;
  std::vector<u64> got(count * OPERATIONS);
  double *inputs;
  u64 *outputs;
  CHECK(hipMalloc(&inputs, in.size() * 8));
  CHECK(hipMalloc(&outputs, got.size() * 8));
  CHECK(hipMemcpy(inputs, in.data(), in.size() * 8, hipMemcpyDefault));
  compute_all<<<(count + 63) / 64, 64>>>(inputs, outputs, count);
  CHECK(hipMemcpy(got.data(), outputs, got.size() * 8, hipMemcpyDefault));
  for (int i = 0; i < count; i++) {
    u64 want[OPERATIONS];
    compute(&in[3 * i], want);
    for (int op = 0; op < OPERATIONS; op++) CHECK_EQ_AT(100ll * i + op, got[i * OPERATIONS + op], want[op]);
  }
  return pass();
}
