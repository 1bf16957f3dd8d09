// Poisson's distribution, computed or from a table.
#pragma once

#include "discrete_table.h"
#include "normal.h"
#include "philox.h"

namespace __hipspv {
namespace __random {

__HIPSPV_RANDOM unsigned rounded_normal(double normal, double mean, double deviation) {
  return unsigned(deviation * normal + mean + .5);
}

// Knuth's method counts the factors that take a product below a bound.
template <class _Engine>
__HIPSPV_RANDOM unsigned poisson_by_product(_Engine &engine, float mean) {
  unsigned count = 0;
  for (float product = expf(mean); (product *= engine.uniform()) > 1;) count++;
  return count;
}

// PTRS of Hörmann, "The transformed rejection method for generating Poisson random variables", 1993.
template <class _Engine>
__HIPSPV_RANDOM unsigned poisson_by_rejection(_Engine &engine, float mean) {
  float width = .931f + 2.53f * sqrtf(mean), tails = -.059f + .02483f * width;
  float area = 1.1239f + 1.1328f / (width - 3.4f), squeeze = .9277f - 3.6224f / (width - 2);
  for (;;) {
    float centred = engine.uniform() - .5f, height = engine.uniform(), margin = .5f - fabsf(centred);
    if (margin < .013f && height > margin) continue;
    float count = floorf((2 * tails / margin + width) * centred + mean + .43f);
    if (margin >= .07f && height <= squeeze) return unsigned(count);
    // With a mean of 64, 0 has a chance of 2^-92.
    if (count < 1) continue;
    // Stirling's series, arranged so that large terms do not cancel.
    float excess = count - mean;
    float log_chance = excess - count * log1pf(excess / mean) - logf(two_pi * count) / 2 - 1 / (12 * count);
    if (logf(height * area / (tails / (margin * margin) + width)) <= log_chance) return unsigned(count);
  }
}

// The means at which the method changes are cuRAND's.
constexpr int least_mean_by_rejection = 64, most_mean_by_rejection = 4000, least_sobol_mean_by_normal = 1000;

template <class _Engine>
__HIPSPV_RANDOM auto poisson(_Engine &engine, double mean) -> decltype(unsigned(engine.boxmuller_flag)) {
  if (mean > most_mean_by_rejection) return rounded_normal(__random::normal_double(engine), mean, sqrt(mean));
  if (mean >= least_mean_by_rejection) return poisson_by_rejection(engine, float(mean));
  return poisson_by_product(engine, float(mean));
}

// One point gives one value, so it inverts. Both sides are scaled by e^(mean / 2), as e^-mean may underflow.
template <class _Word>
__HIPSPV_RANDOM unsigned poisson(Sobol<_Word> &engine, double mean) {
  if (mean >= least_sobol_mean_by_normal) return rounded_normal(__random::normal_double(engine), mean, sqrt(mean));
  _Word point = engine.next();
  double unit = sizeof point == 4 ? (double(point) + .5) / 4294967296. : unit_double(point);
  double term = exp(-mean / 2), goal = unit / term, sum = term;
  unsigned count = 0;
  // Rounding may leave the whole sum short of the goal.
  for (double before = 0; sum < goal && sum > before; sum += term) before = sum, term *= mean / ++count;
  return count;
}

__HIPSPV_RANDOM unsigned alias_lookup(const __hipspvAliasColumn *columns, unsigned count, unsigned word) {
  unsigned index = unsigned((Wide(word) * count + count) >> 32);
  __hipspvAliasColumn column = columns[index < count ? index : count - 1];
  return word < column.limit ? column.own : column.alias;
}

template <class _Engine>
__HIPSPV_RANDOM unsigned discrete(_Engine &engine, const void *distribution) {
  auto table = static_cast<const __hipspvDiscreteTable *>(distribution);
  if (!table->columns) return rounded_normal(__random::normal_double(engine), table->mean, table->deviation);
  return alias_lookup(reinterpret_cast<const __hipspvAliasColumn *>(table + 1), table->columns,
                      top_word(engine.next()));
}

// Four values at once. Rounded normal ones are whole pairs, and leave the spare alone.

template <class _Draw>
__HIPSPV_RANDOM uint4 four_of(_Draw draw) {
  unsigned first = draw(), second = draw(), third = draw();
  return make_uint4(first, second, third, draw());
}

template <class _Engine>
__HIPSPV_RANDOM uint4 rounded_normal4(_Engine &engine, double mean, double deviation) {
  double4 normals = __random::normal4_double(engine);
  return make_uint4(rounded_normal(normals.x, mean, deviation), rounded_normal(normals.y, mean, deviation),
                    rounded_normal(normals.z, mean, deviation), rounded_normal(normals.w, mean, deviation));
}

template <class _Engine>
__HIPSPV_RANDOM uint4 poisson4(_Engine &engine, double mean) {
  if (mean > most_mean_by_rejection) return rounded_normal4(engine, mean, sqrt(mean));
  return four_of([&] { return __random::poisson(engine, mean); });
}

template <class _Engine>
__HIPSPV_RANDOM uint4 discrete4(_Engine &engine, const void *distribution) {
  auto table = static_cast<const __hipspvDiscreteTable *>(distribution);
  if (!table->columns) return rounded_normal4(engine, table->mean, table->deviation);
  return four_of([&] { return __random::discrete(engine, distribution); });
}

}  // namespace __random
}  // namespace __hipspv
