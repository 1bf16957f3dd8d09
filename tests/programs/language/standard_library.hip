// The standard library works in kernels under every C++ standard, with its headers before and after HIP's, and gives
// the host's answers. A program's own definitions of what HIP lacks do not clash with ours.
// FLAGS: -std=c++11
// ALSO-FLAGS: -std=c++23 -D_FORTIFY_SOURCE=2 -ffast-math
#include <complex>
#include <limits>
#include <tuple>
#include <utility>

// Before any HIP header, as hipcc allows.
__host__ __device__ float early(float x) { return abs(x) + sqrt(x * x) + max(x, 0) + min(x, 1.f) + max(int(x), 1); }

#include <hip/hip_runtime.h>
#include <math.h>
#include <algorithm>
#include <array>
#include <cstring>

__device__ int strlen(const char *text) { return text[0] ? 1 + strlen(text + 1) : 0; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }

namespace with_std {
using namespace std;
__host__ __device__ double mixed(float x, size_t n) { return min(n, n + 1) + max(x, 1.f) + min(n, 2) + abs(-x); }
}  // namespace with_std

static_assert(std::is_same<decltype(sqrt(1.f)), float>::value && std::is_same<decltype(sqrt(1)), double>::value, "");
static_assert(std::is_same<decltype(min(1, 2u)), unsigned>::value && max(2, 3L) == 3, "");

const int N = 16, KINDS = 24;

template <class T>
__host__ __device__ void use_complex(T x, double *&out) {
  const std::complex<T> z(x, 2), w(T(0.5), -x);
  *out++ = (z * w + z / w - conj(z)).real();
  *out++ = abs(z) + arg(z) + norm(w);
  *out++ = (exp(w) + log(z) + sqrt(z) + sin(w) + cosh(w) + pow(z, 2) + pow(z, w) + std::polar(T(2), x)).imag();
#ifndef __FAST_MATH__
  const T infinity = std::numeric_limits<T>::infinity(), large = std::numeric_limits<T>::max() / 8;
  *out++ = std::isinf((std::complex<T>(infinity, infinity * 0) * z).imag()) + (z / (w * infinity)).real();
  *out++ = (std::complex<T>(large, large) / std::complex<T>(large, x * (large / 8))).real();
#endif
}

__host__ __device__ void use_strings(int i, double *&out) {
  char text[16] = "copper", other[16];
  text[i % 6] = 'x';
  strcat(strcpy(other, text), "s");
  strncpy(text + 6, other + 4, 5);
  memmove(other + 1, other, 4);
  *out++ = strlen(text) * 1000 + (strcmp(text, other) < 0) * 100 + (std::strncmp(text, "copx", 4) > 0) * 10 +
           (std::memcmp(text, other, 1 + i % 3) == 0) + text[10] + other[4];
}

__host__ __device__ void compute(int i, double *out) {
  const float x = 0.37f * (i - 7.5f);
  int exponent, quotient;
  float whole;
  *out++ = early(x) + with_std::mixed(x, i) + rsqrtf(i + 1);
  *out++ = pow(x, 2) + pow(x, 3) + pow(2, i) + std::pow(x, i) + pow(1.5, x) + powf(x, 2) + atan2(i, x) + fmax(x, 1.0);
  *out++ = std::frexp(x, &exponent) + std::modf(x, &whole) + std::remquo(x, 0.5f, &quotient) + std::ldexp(x, i);
  *out++ = exponent * 100 + whole * 10 + quotient % 8 + std::ilogb(x) + std::lrint(x) + std::llround(x);
  *out++ = std::abs(7L - i) + std::abs(7LL - i) + abs(7 - i) + std::sqrtf(i) + std::cbrt(i) + std::tgamma(x);
  *out++ = std::exp(x) + std::log(i + 1.f) + std::sin(x) + std::cos(x) + std::tanh(x) + std::fmod(x, 0.3f);
  *out++ = std::min(x, 1.f) + std::max(i, 3) + std::numeric_limits<short>::max();
#if __cplusplus >= 202002L
  std::array<int, 5> values = {i, 3, 12 - i, 7, i * i};
  std::reverse(values.begin(), values.end());
  std::swap(values[0], values[i % 5]);
  auto [low, high] = std::minmax({i, 5, 9});
  std::tuple<int, float> both = std::make_pair(*std::max_element(values.begin(), values.end()), x);
  *out++ = std::get<0>(both) * std::get<float>(both) + std::clamp(i, 4, 9) + low * high + values[0];
  *out++ = std::hypot(x, 1.f, 2.f) + std::lerp(x, 1.f, 0.25f) + std::count(values.begin(), values.end(), 7);
#endif
  use_strings(i, out);
  use_complex(x, out);
  use_complex(double(x), out);
  if (i > N) printf("%d is too large\n", i);
}

__global__ void compute_all(double (*rows)[KINDS]) { compute(threadIdx.x, rows[threadIdx.x]); }

int main() {
  double got[N][KINDS] = {}, (*rows)[KINDS];
  if (hipMalloc(&rows, sizeof got) || hipMemset(rows, 0, sizeof got)) return 1;
  compute_all<<<1, N>>>(rows);
  if (hipGetLastError() || hipMemcpy(got, rows, sizeof got, hipMemcpyDeviceToHost)) return 1;
  for (int i = 0; i < N; ++i) {
    double want[KINDS] = {};
    compute(i, want);
    for (int kind = 0; kind < KINDS; ++kind) {
      if (fabs(got[i][kind] - want[kind]) <= 2e-5 * (1 + fabs(want[kind]))) continue;
      printf("thread %d, result %d: got %.9g, want %.9g\n", i, kind, got[i][kind], want[kind]);
      return 1;
    }
  }
  puts("PASS");
}
