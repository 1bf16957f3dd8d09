// Every math function, over special values and a seeded sweep, against a long double reference.
// `accuracy SAMPLES` makes a longer sweep and prints the worst errors, for docs/math-accuracy.md.
// ALSO-ENV: HIPSPV_WITHOUT=fp64
// ALSO-ENV-NOT-ON: pocl, which has doubles, and takes minutes to inline their emulation
// ALSO-ENV-NOT-ON: checked-mesa, as it then takes llvmpipe over three minutes
// NOT-ON: lavapipe, which flushes denormals
// SLOW-ON: neo
#include "check.h"
#include "functions.h"
#include "references.h"
#include "samples.h"

#include <array>
#include <string>
#include <utility>

struct Inputs {
  double low, high;
  // Whether special values and numbers of any size are tried too.
  bool everywhere;
  int n_limit = 0;
  // Errors are in ULP of the result or of this, whichever is larger: for functions that cross zero.
  double least_scale = 0;
  bool signed_zero = true;
  // GPUs differ in the integer that they make of a NaN.
  bool with_nan = true;

  constexpr Inputs n_up_to(int limit) { return n_limit = limit, *this; }
  constexpr Inputs scale_at_least(double scale) { return least_scale = scale, either_zero(); }
  constexpr Inputs without_nan() { return with_nan = false, *this; }
  constexpr Inputs either_zero() { return signed_zero = false, *this; }
};
constexpr Inputs around(double low, double high) { return {low, high, true}; }
constexpr Inputs within(double low, double high) { return {low, high, false}; }

struct Bound {
  // HIP's figure, or -1.
  int documented;
  int limit;
  // For the few built-ins that are nvcc's, though they exceed HIP's figure: see docs/floating-point.md.
  int nvidia_limit = limit;

  constexpr Bound held_to(int ulps) { return {documented, ulps}; }
  constexpr Bound on_nvidia(int ulps) { return nvidia_limit = ulps, *this; }
};
constexpr Bound hips(int ulps) { return {ulps, ulps}; }
constexpr Bound ours(int ulps) { return {-1, ulps}; }

template <class T>
struct Sample {
  T xyzw[4];
  int n;
  T result;
};

struct Function {
  const char *call;
  Exact (*reference)(Exact x, Exact y, Exact z, Exact w, int n);
  Inputs inputs;
  Bound bound;
};

#define SINGLE(name) name##f
#define DOUBLE(name) name
#define FIRST(single, double) single
#define SECOND(single, double) double
#define SINGLE_FUNCTIONS(X) STANDARD_FUNCTIONS(X, SINGLE, FIRST) EXTRA_FUNCTIONS(X, SINGLE, FIRST) FAST_FUNCTIONS(X, , )
#define DOUBLE_FUNCTIONS(X) STANDARD_FUNCTIONS(X, DOUBLE, SECOND) EXTRA_FUNCTIONS(X, DOUBLE, SECOND)

// The functions are spread over this many kernels, as llvmpipe takes minutes to build one with all.
const int PARTS = 16;

#define TEXT(...) #__VA_ARGS__
#define DESCRIBE(call, reference, ...) \
  {TEXT(call), [](Exact x, Exact y, Exact z, Exact w, int n) -> Exact { return reference; }, __VA_ARGS__},
#define EVALUATE(call, ...) \
  if (++index % PARTS == part_number && function == index) return call;

#define PRECISION(name, Type, FUNCTIONS)                               \
  struct name {                                                        \
    using T = Type;                                                    \
    static constexpr Function functions[] = {FUNCTIONS(DESCRIBE)};     \
    template <int part_number>                                         \
    static __device__ T evaluate(int function, const T *xyzw, int n) { \
      T x = xyzw[0], y = xyzw[1], z = xyzw[2], w = xyzw[3], part;      \
      int index = -1;                                                  \
      FUNCTIONS(EVALUATE)                                              \
      return 0;                                                        \
    }                                                                  \
  }
PRECISION(Single, float, SINGLE_FUNCTIONS);
PRECISION(Double, double, DOUBLE_FUNCTIONS);

template <class Precision, int part_number>
__global__ void evaluate(const int *function, Sample<typename Precision::T> *samples) {
  auto &sample = samples[blockIdx.x * blockDim.x + threadIdx.x];
  sample.result = Precision::template evaluate<part_number>(*function, sample.xyzw, sample.n);
}

template <class Precision, int... part_numbers>
auto kernels_of(std::integer_sequence<int, part_numbers...>) {
  return std::array{evaluate<Precision, part_numbers>...};
}

const int BLOCK = 64;

template <class T>
std::vector<Sample<T>> make_samples(Inputs inputs, int sweep) {
  std::mt19937_64 random(2024);
  std::uniform_real_distribution<double> usual(inputs.low, inputs.high);
  std::uniform_int_distribution<int> any_n(-inputs.n_limit, inputs.n_limit);
  std::vector<Sample<T>> samples;
  std::vector<T> special = inputs.everywhere ? special_values<T>() : std::vector<T>();
  if (!inputs.with_nan) special.erase(std::find_if(special.begin(), special.end(), [](T x) { return isnan(x); }));
  auto any_special = [&] { return special[random() % special.size()]; };
  for (T x : special)
    for (T y : special) samples.push_back({{x, y, any_special(), any_special()}, any_n(random)});
  for (int i = 0; i < sweep || samples.size() % BLOCK; ++i) {
    Sample<T> sample = {{}, any_n(random)};
    for (T &value : sample.xyzw) {
      if (!inputs.everywhere || i % 4 < 2)
        value = usual(random);
      else
        value = i % 4 == 2 ? random_bits<T>(random) : ldexp(usual(random), int(random() % 40) - 30);
    }
    samples.push_back(sample);
  }
  return samples;
}

// How many representable numbers lie between a result and the correctly rounded one.
template <class T>
double ulp_error(T got, T want, Inputs inputs) {
  using Limits = std::numeric_limits<T>;
  if (isnan(got) || isnan(want)) return isnan(got) && isnan(want) ? 0 : INFINITY;
  if (got == want) return inputs.signed_zero && signbit(got) != signbit(want) ? INFINITY : 0;
  auto finite = [](T value) { return isinf(value) ? copysignl(ldexpl(1, Limits::max_exponent), value) : value; };
  T scale = std::clamp(fmax(fabs(want), T(inputs.least_scale)), Limits::min(), Limits::max());
  return ceill(fabsl(finite(got) - finite(want)) / ldexpl(Limits::epsilon(), ilogb(scale)));
}

template <class Precision, class T = typename Precision::T>
void run(int function, std::vector<Sample<T>> &samples) {
  const size_t bytes = samples.size() * sizeof samples[0];
  Sample<T> *on_device;
  int *choice;
  CHECK(hipMalloc(&on_device, bytes));
  CHECK(hipMalloc(&choice, sizeof function));
  CHECK(hipMemcpy(on_device, samples.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(choice, &function, sizeof function, hipMemcpyHostToDevice));
  auto kernels = kernels_of<Precision>(std::make_integer_sequence<int, PARTS>());
  kernels[function % PARTS]<<<samples.size() / BLOCK, BLOCK>>>(choice, on_device);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(samples.data(), on_device, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(on_device));
  CHECK(hipFree(choice));
}

int limit_here(Bound bound) {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  auto is_named = [&](auto... starts) { return ((std::string(device.name).find(starts) == 0) || ...); };
  return is_named("NVIDIA", "Tesla", "Quadro") ? bound.nvidia_limit : bound.limit;
}

template <class Precision, class T = typename Precision::T>
bool is_accurate(int index, const Function &function, int sweep, bool print_row) {
  std::vector<Sample<T>> samples = make_samples<T>(function.inputs, sweep);
  run<Precision>(index, samples);
  const int limit = limit_here(function.bound);
  double worst = 0;
  for (const Sample<T> &sample : samples) {
    auto [x, y, z, w] = sample.xyzw;
    const T want = function.reference(x, y, z, w, sample.n);
    const double error = ulp_error(sample.result, want, function.inputs);
    if (error > fmax(limit, worst))
      printf("%s with x=%a y=%a z=%a n=%d: got %a, want %a, off by %g ULP\n", function.call, x, y, z, sample.n,
             sample.result, want, error);
    worst = fmax(worst, error);
  }
  if (print_row) {
    printf("%s\t%s\t%s\t%s\t%.3g\n", sizeof(T) == 4 ? "float" : "double", function.call,
           function.inputs.least_scale ? "absolute" : "relative",
           function.bound.documented < 0 ? "-" : std::to_string(function.bound.documented).c_str(), worst);
  }
  return worst <= limit;
}

template <class Precision>
int count_inaccurate(int sweep, bool print_rows) {
  int index = 0, count = 0;
  for (const Function &function : Precision::functions)
    count += !is_accurate<Precision>(index++, function, sweep, print_rows);
  return count;
}

int main(int argc, char **argv) {
  const int sweep = argc > 1 ? atoi(argv[1]) : 1000;
  int inaccurate = count_inaccurate<Single>(sweep, argc > 1);
  inaccurate += count_inaccurate<Double>(sweep, argc > 1);
  CHECK_EQ(inaccurate, 0);
  return pass();
}
