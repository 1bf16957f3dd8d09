// Products and sums are contracted only where the source allows, denormals are kept, conversions saturate, the fast
// intrinsics bear any input, and doubles work on every device.
// ALSO-ENV: HIPSPV_WITHOUT=fp64,fp16,exact-division
// NOT-ON: lavapipe, which flushes denormals
#include "../language/capture.h"
#include "samples.h"

struct Case {
  float x, y;
  float quotient, root, sum, product, residual, separate_residual;
  float fast_exp, fast_sin, fast_cos;
  int whole;
  unsigned natural;
};

__device__ float never_contracted(float x, float y, float product) {
#pragma clang fp contract(off)
  return x * y - product;
}

// Printing a float needs no fp64, though C passes it as a double.
__global__ void in_float(Case *cases) {
  Case &c = cases[blockIdx.x * blockDim.x + threadIdx.x];
  c.quotient = c.x / c.y, c.root = sqrtf(c.x), c.sum = c.x + c.y, c.product = c.x * c.y;
  const float stored = *const_cast<volatile float *>(&c.product);
  c.residual = __fsub_rn(__fmul_rn(c.x, c.y), stored), c.separate_residual = never_contracted(c.x, c.y, stored);
  c.fast_exp = __expf(c.x), c.fast_sin = __sinf(c.x), c.fast_cos = __cosf(c.x);
  c.whole = c.x, c.natural = c.x;
  if (c.x == 2.5f && c.y == 3) printf("%g\n", c.x * c.y);
}

__global__ void in_double(double *x) { *x = 1 / *x; }

bool same(float a, float b) { return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b); }

template <class Integer>
Integer saturated(float x) {
  using Limits = std::numeric_limits<Integer>;
  return isnan(x) ? 0 : Integer(std::clamp<double>(x, Limits::min(), Limits::max()));
}

void check_case(int i, const Case &c) {
  CHECK_EQ_AT(i, same(c.quotient, c.x / c.y), true);
  CHECK_EQ_AT(i, same(c.root, sqrtf(c.x)), true);
  CHECK_EQ_AT(i, same(c.sum, c.x + c.y), true);
  CHECK_EQ_AT(i, same(c.product, c.x * c.y), true);
  if (isfinite(c.product)) CHECK_EQ_AT(i, c.residual == 0 && c.separate_residual == 0, true);
  CHECK_EQ_AT(i, c.whole, saturated<int>(c.x));
  CHECK_EQ_AT(i, c.natural, saturated<unsigned>(c.x));
  const float exact = expf(c.x);
  CHECK_EQ_AT(i, same(c.fast_exp, exact) || fabsf(c.fast_exp - exact) <= 2e-5f * exact + 2e-38f, true);
  for (float value : {c.fast_sin, c.fast_cos})
    CHECK_EQ_AT(i, isfinite(c.x) ? fabsf(value) < 1.001f : isnan(value), true);
}

int main() {
  const int count = 8192;
  Case *cases;
  CHECK(hipMallocManaged(&cases, count * sizeof *cases));
  const std::vector<float> special = special_values<float>();
  std::mt19937_64 random(3);
  for (size_t i = 0, n = special.size(); i < count; ++i)
    cases[i] =
        i < n * n ? Case{special[i / n], special[i % n]} : Case{random_bits<float>(random), random_bits<float>(random)};

  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_THAT(device.arch.hasDoubles);
  double *x;
  CHECK(hipMallocManaged(&x, sizeof *x));
  *x = 3;
  in_double<<<1, 1>>>(x);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(*x, 1.0 / 3);

  CHECK_THAT(output_of([&] { in_float<<<count / 64, 64>>>(cases), (void)hipDeviceSynchronize(); }) == "7.5\n");
  CHECK(hipGetLastError());
  for (int i = 0; i < count; ++i) check_case(i, cases[i]);
  return pass();
}
