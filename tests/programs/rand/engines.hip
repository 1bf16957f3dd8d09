// hipRAND's device API against published answers, plain stepping and the exact distribution.
// FLAGS: -lhiprand
// SLOW-ON: zink separate pocl system source neo
#include <hiprand/hiprand_kernel.h>

#include <vector>

#include "check.h"

// A program's own function is not hidden by ours.
template <class State>
__host__ __device__ float normal(State state) {
  return hiprand_normal(&state);
}

// Random123's known answers for Philox4x32-10: a counter, a key, and the block.
const unsigned known[][10] = {
    {0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
    {~0u, ~0u, ~0u, ~0u, ~0u, ~0u, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0xd16cfe09, 0x94fdcceb, 0x5001e420,
     0x24126ea1},
};

__global__ void philox_blocks(unsigned (*rows)[10]) {
  unsigned *row = rows[threadIdx.x];
  auto wide = [&](int at) { return row[at] | (unsigned long long)row[at + 1] << 32; };
  hiprandStatePhilox4_32_10_t state;
  hiprand_init(wide(4), wide(2), 0, &state);
  for (int word = 0; word < 4; word++) skipahead(wide(0), &state);
  for (int word = 0; word < 4; word++) row[6 + word] ^= hiprand(&state);
}

void check_philox() {
  unsigned (*rows)[10];
  CHECK(hipMallocManaged(&rows, sizeof known));
  memcpy(rows, known, sizeof known);
  philox_blocks<<<1, 3>>>(rows);
  CHECK(hipDeviceSynchronize());
  for (int at = 0; at < 12; at++) CHECK_EQ_AT(at, rows[at / 4][6 + at % 4], 0u);
}

// Each jump is twice the one before it, from single steps up.
template <class State>
void check_jumps(int subsequence_log2) {
  auto jump = [&](State &state, int power) {
    if (power >= subsequence_log2) return skipahead_subsequence(1ull << (power - subsequence_log2), &state);
    for (int times = power < 64 ? 1 : 1 << (power - 63); times; times--) skipahead(1ull << min(power, 63), &state);
  };
  State halves, whole;
  hiprand_init(5, 0, 0, &halves);
  hiprand_init(5, 0, 777, &whole);
  for (int step = 0; step < 777; step++) hiprand(&halves);
  for (int power = 1; power < subsequence_log2 + 64; power++) {
    jump(halves, power - 1), jump(halves, power - 1), jump(whole, power);
    for (int step = 0; step < 6; step++) CHECK_EQ_AT(power, hiprand(&halves), hiprand(&whole));
  }
  CHECK_EQ(normal(halves), hiprand_normal(&whole));
}

// MRG32k3a's products are rounded as in doubles, without any.
void check_scaling() {
  using Engine = hiprandStateMRG32k3a;
  auto check = [](unsigned value) {
    if (value == 0 || value > 4294967087) return;
    CHECK_EQ_AT(value, Engine::stretched(value), unsigned(fmin(value * 1.000000048662, UINT_MAX)));
    CHECK_EQ_AT(value, Engine::scaled(value), float(value * 2.3283065498378288e-10));
  };
  for (int power = 0; power <= 32; power++) {
    for (int near = -300; near < 300; near++) check(unsigned((1ll << power) + near));
  }
  for (unsigned index = 0; index < 100000; index++) check(index * 2654435761);
}

constexpr int threads = 256, each = 128, samples = threads * each;

__global__ void draw_poisson(unsigned *values, double mean, hiprandDiscreteDistribution_t table) {
  hiprandState state;
  hiprand_init(42, threadIdx.x, 0, &state);
  for (int at = 0; at < each; at++) {
    values[at * threads + threadIdx.x] = table ? hiprand_discrete(&state, table) : hiprand_poisson(&state, mean);
  }
}

// Kolmogorov and Smirnov's test, at a level of 0.001.
void check_poisson(double mean) {
  unsigned *values;
  hiprandDiscreteDistribution_t table;
  CHECK(hipMallocManaged(&values, samples * sizeof *values));
  CHECK(hiprandCreatePoissonDistribution(mean, &table));
  for (auto source : {table, hiprandDiscreteDistribution_t()}) {
    draw_poisson<<<1, threads>>>(values, mean, source);
    CHECK(hipDeviceSynchronize());
    std::vector<int> counts(2 * mean + 50);
    for (int at = 0; at < samples; at++) counts[std::min<size_t>(values[at], counts.size() - 1)]++;
    double gap = 0;
    for (size_t value = 0; value < counts.size(); value++) {
      gap += double(counts[value]) / samples - exp(value * log(mean) - mean - lgamma(value + 1.));
      CHECK_EQ_AT(mean, fabs(gap) < 1.95 / sqrt(double(samples)), true);
    }
  }
  CHECK(hiprandDestroyDistribution(table));
}

int main() {
  check_philox();
  check_jumps<hiprandStateXORWOW_t>(67);
  check_jumps<hiprandStateMRG32k3a_t>(76);
  check_scaling();
  for (double mean : {.3, 64., 1500., 3999., 50000.}) check_poisson(mean);
  return pass();
}
