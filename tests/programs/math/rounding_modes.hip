// Arithmetic and conversions in each rounding mode give the bits that the host's processor gives in that mode.
// FLAGS: -Xarch_host -frounding-math
// NOT-ON: lavapipe, which flushes denormals
// SLOW-ON: neo
#include "check.h"
#include "samples.h"

#include <cfenv>

using Word = unsigned long long;
using Exact = long double;

template <class Integer, class T>
Integer to_integer(T x) {
  using Limits = std::numeric_limits<Integer>;
  return isnan(x) ? 0 : Integer(std::clamp<Exact>(nearbyint(x), Limits::min(), Exact(Limits::max())));
}

// X(name, arguments, what the host computes). `bits` is a random integer of any length.
// clang-format off
#define SINGLE_OPERATIONS(X)                                  \
  X(__fadd, (x, y), x + y)                                    \
  X(__fsub, (x, y), x - y)                                    \
  X(__fmul, (x, y), x * y)                                    \
  X(__fdiv, (x, y), x / y)                                    \
  X(__frcp, (x), 1 / x)                                       \
  X(__fsqrt, (x), sqrt(x))                                    \
  X(__fmaf, (x, y, z), fma(x, y, z))                          \
  X(__float2int, (x), to_integer<int>(x))                     \
  X(__float2uint, (x), to_integer<unsigned>(x))               \
  X(__float2ll, (x), to_integer<long long>(x))                \
  X(__float2ull, (x), to_integer<Word>(x))                    \
  X(__int2float, (bits), float((long double)int(bits)))       \
  X(__uint2float, (bits), float((long double)unsigned(bits))) \
  X(__ll2float, (bits), float((long double)(long long)bits))  \
  X(__ull2float, (bits), float((long double)bits))
#define DOUBLE_OPERATIONS(X)                                   \
  X(__dadd, (x, y), x + y)                                     \
  X(__dsub, (x, y), x - y)                                     \
  X(__dmul, (x, y), x * y)                                     \
  X(__ddiv, (x, y), x / y)                                     \
  X(__drcp, (x), 1 / x)                                        \
  X(__dsqrt, (x), sqrt(x))                                     \
  X(__fma, (x, y, z), fma(x, y, z))                            \
  X(__double2float, (x), float(x))                             \
  X(__double2int, (x), to_integer<int>(x))                     \
  X(__double2uint, (x), to_integer<unsigned>(x))               \
  X(__double2ll, (x), to_integer<long long>(x))                \
  X(__double2ull, (x), to_integer<Word>(x))                    \
  X(__ll2double, (bits), double((long double)(long long)bits)) \
  X(__ull2double, (bits), double((long double)bits))
// clang-format on

const int MODES[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
const char *const SUFFIXES[] = {"rn", "rz", "ru", "rd"};
const int BLOCK = 64, MOST_OPERATIONS = 15;

// All NaNs count as one.
template <class Result>
__host__ __device__ Word encode(Result result) {
  Word word = 0;
  memcpy(&word, &result, sizeof result);
  return result != result ? ~Word(0) : word;
}

template <class T>
struct Sample {
  T x, y, z;
  Word bits;
  Word results[MOST_OPERATIONS][4];
};

#define ON_DEVICE(name, arguments, ...)                                                     \
  (*results)[0] = encode(name##_rn arguments), (*results)[1] = encode(name##_rz arguments), \
  (*results)[2] = encode(name##_ru arguments), (*results++)[3] = encode(name##_rd arguments);

template <class T>
__global__ void operate(Sample<T> *samples) {
  auto &[x, y, z, bits, all_results] = samples[blockIdx.x * blockDim.x + threadIdx.x];
  auto *results = all_results;
  if constexpr (sizeof(T) == 4) {
    SINGLE_OPERATIONS(ON_DEVICE)
  } else {
    DOUBLE_OPERATIONS(ON_DEVICE)
  }
}

template <class T>
struct Operation {
  const char *name;
  Word (*on_host)(T x, T y, T z, Word bits);
};
#define ON_HOST(name, arguments, result) {#name, [](auto x, auto y, auto z, Word bits) { return encode(result); }},

template <class T>
std::vector<Sample<T>> make_samples() {
  std::mt19937_64 random(7);
  auto integer = [&] { return (random() % 2 ? 0 : ~Word(0)) ^ random() >> random() % 64 ^ Word(random() % 2) << 63; };
  auto moderate = [&] { return T(ldexp(T((long long)random()), int(random() % 100) - 90)); };
  std::vector<Sample<T>> samples;
  const std::vector<T> special = special_values<T>();
  for (T x : special)
    for (T y : special) samples.push_back({x, y, special[random() % special.size()], integer()});
  for (int i = 0; i < 4000 || samples.size() % BLOCK; ++i) {
    auto draw = [&] { return i % 2 ? random_bits<T>(random) : moderate(); };
    T x = draw(), y = draw();
    samples.push_back({x, y, i % 3 ? draw() : -x * y, integer()});
  }
  return samples;
}

template <class T>
int count_wrong(std::vector<Operation<T>> operations) {
  std::vector<Sample<T>> samples = make_samples<T>();
  const size_t bytes = samples.size() * sizeof samples[0];
  Sample<T> *on_device;
  CHECK(hipMalloc(&on_device, bytes));
  CHECK(hipMemcpy(on_device, samples.data(), bytes, hipMemcpyHostToDevice));
  operate<<<samples.size() / BLOCK, BLOCK>>>(on_device);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(samples.data(), on_device, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(on_device));

  int wrong = 0;
  for (size_t operation = 0; operation < operations.size(); ++operation) {
    for (int mode = 0; mode < 4; ++mode) {
      for (const auto &[x, y, z, bits, results] : samples) {
        fesetround(MODES[mode]);
        Word want = operations[operation].on_host(x, y, z, bits), got = results[operation][mode];
        fesetround(FE_TONEAREST);
        if (got == want) continue;
        printf("%s_%s with x=%a y=%a z=%a bits=%#llx: got %#llx, want %#llx\n", operations[operation].name,
               SUFFIXES[mode], x, y, z, bits, got, want);
        ++wrong;
        break;
      }
    }
  }
  return wrong;
}

int main() {
  int wrong = count_wrong<float>({SINGLE_OPERATIONS(ON_HOST)});
  wrong += count_wrong<double>({DOUBLE_OPERATIONS(ON_HOST)});
  CHECK_EQ(wrong, 0);
  return pass();
}
