// Arguments that a random sweep does not find: those near multiples of pi/2 and near zeros, exact results, and results
// halfway between two denormals. The float functions need no fp64.
// ALSO-ENV: HIPSPV_WITHOUT=fp64,exact-division
// ALSO-ENV-NOT-ON: pocl, which has doubles, and takes minutes to inline their emulation
// NOT-ON: lavapipe, which flushes denormals
#include "check.h"
#include "samples.h"

enum Function { SINE, COSINE, MODULO, REMAINDER, GAMMA, LOG_GAMMA, ERFC, EXP, FMA, QUOTIENT };

template <class T>
struct Case {
  Function function;
  int ulps;
  T x, y = 0, z = 0, result = 0;
};

// These overloads of float are the compiler's built-ins, which the device library does not see.
template <class T>
__host__ __device__ T evaluate(Function function, T x, T y, T z) {
  const T sine = std::sin(x), cosine = std::cos(x);
  switch (function) {
    case SINE:
      return sine;
    case COSINE:
      return cosine;
    case MODULO:
      return std::fmod(x, y);
    case REMAINDER:
      return std::remainder(x, y);
    case GAMMA:
      return std::tgamma(x);
    case LOG_GAMMA:
      return std::lgamma(x);
    case ERFC:
      return std::erfc(x);
    case EXP:
      return std::exp(x);
    case FMA:
      return std::fma(x, y, z);
    default:
      return x / y;
  }
}

template <class T>
__global__ void evaluate_all(Case<T> *cases, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    cases[i].result = evaluate(cases[i].function, cases[i].x, cases[i].y, cases[i].z);
}

template <class T>
std::vector<Case<T>> make_cases() {
  using Limits = std::numeric_limits<T>;
  const T least = Limits::denorm_min(), epsilon = Limits::epsilon();
  std::vector<Case<T>> cases = {{ERFC, 0, 0}, {EXP, 0, 0}, {COSINE, 0, 0}, {SINE, 0, T(-0.0)}};

  // The last is the number of the type that comes nearest to a multiple of pi/2. Small and large ones share a warp.
  std::vector<T> angles = {1e6, 1e9, 1e22, T(sizeof(T) == 4 ? ldexp(16367173, 72) : ldexp(6381956970095103, 797))};
  for (long long k : {1ll, 2ll, 29ll, 161ll, 226ll, 33215ll, 66317ll, 204551ll, 9206271ll, 357682241669ll})
    angles.push_back(k * M_PI_2l);
  for (T angle : angles) cases.insert(cases.end(), {{SINE, 3, angle}, {COSINE, 3, -angle}});

  for (Function function : {MODULO, REMAINDER})
    for (T y : {T(0.1), T(2147483647), 3 * least, T(2)})
      for (T x : {T(1), T(-5), T(1103515245.0 * 2147483001.0), Limits::max(), 3 * least, -7 * least})
        cases.push_back({function, 0, x, y});

  for (T zero : {1, 2})
    for (T distance : {T(0), 2 * epsilon, -epsilon, T(1e-3), T(-0.1)}) cases.push_back({LOG_GAMMA, 4, zero + distance});
  for (T x : {-least, -Limits::min()}) cases.push_back({LOG_GAMMA, 4, x});
  cases.push_back({GAMMA, 6, T(sizeof(T) == 4 ? -35.5 : -172.5)});
  cases.push_back({EXP, 2, std::log(1000 * least)});

  // Each is a hair to one side of the middle between two denormals, too little for the type to hold.
  for (T odd : {1, 3, -5}) {
    cases.push_back({FMA, 0, Limits::min() * (1 + epsilon), epsilon / 2 * (1 - epsilon), odd * least});
    cases.push_back({FMA, 0, Limits::min() * (1 + 2 * epsilon), epsilon / 2 * (1 - epsilon), (odd + 1) * least});
  }
  for (T steps : {2, 6, 10}) cases.push_back({QUOTIENT, 0, Limits::min() * (1 + steps * epsilon), 2 + 2 * epsilon});
  // The product overflows, and the sum does not.
  cases.push_back({FMA, 0, Limits::max(), 1.5, -Limits::max()});
  cases.push_back({FMA, 0, Limits::max(), 2, -Limits::infinity()});
  return cases;
}

template <class T>
void check_cases() {
  const std::vector<Case<T>> given = make_cases<T>();
  Case<T> *cases;
  CHECK(hipMallocManaged(&cases, given.size() * sizeof *cases));
  std::copy(given.begin(), given.end(), cases);
  evaluate_all<<<1, 64>>>(cases, given.size());
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  int wrong = 0;
  for (size_t i = 0; i < given.size(); ++i) {
    const auto [function, ulps, x, y, z, got] = cases[i];
    const T want = ulps ? T(evaluate<long double>(function, x, y, z)) : evaluate(function, x, y, z);
    const T ulp = std::nextafter(std::fabs(want), T(INFINITY)) - std::fabs(want);
    if (got == want ? std::signbit(got) == std::signbit(want) : std::fabs(got - want) <= ulps * ulp) continue;
    ++wrong, printf("function %d of %a, %a, %a: got %a, want %a\n", function, x, y, z, got, want);
  }
  CHECK_EQ(wrong, 0);
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  check_cases<float>();
  if (device.arch.hasDoubles) check_cases<double>();
  return pass();
}
