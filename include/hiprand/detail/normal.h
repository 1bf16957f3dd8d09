// Normal and log-normal values, one at a time.
#pragma once

#include "sobol.h"

namespace __hipspv {
namespace __random {

// What a state's flag says of its spare value.
enum Spare { no_spare, spare_normal, spare_log_normal };

__HIPSPV_RANDOM float log_normal_of(float normal, float mean, float deviation) {
  return expf(mean + deviation * normal);
}
__HIPSPV_RANDOM double log_normal_of(double normal, double mean, double deviation) {
  return exp(mean + deviation * normal);
}

template <class _Pair, class _Real>
__HIPSPV_RANDOM _Pair log_normal2_of(_Pair normals, _Real mean, _Real deviation) {
  normals.x = log_normal_of(normals.x, mean, deviation), normals.y = log_normal_of(normals.y, mean, deviation);
  return normals;
}

template <class _Four, class _Real>
__HIPSPV_RANDOM _Four log_normal4_of(_Four normals, _Real mean, _Real deviation) {
  normals.z = log_normal_of(normals.z, mean, deviation), normals.w = log_normal_of(normals.w, mean, deviation);
  return log_normal2_of(normals, mean, deviation);
}

template <class _Real, class _DrawPair>
__HIPSPV_RANDOM _Real one_of_pair(int &flag, _Real &spare, Spare kind, _DrawPair draw_pair) {
  if (flag == kind) {
    flag = no_spare;
    return spare;
  }
  auto pair = draw_pair();
  flag = kind, spare = pair.y;
  return pair.x;
}

// Pseudorandom engines

template <class _Engine>
__HIPSPV_RANDOM decltype(_Engine::boxmuller_extra) normal(_Engine &engine) {
  return one_of_pair(engine.boxmuller_flag, engine.boxmuller_extra, spare_normal, [&] { return engine.normal2(); });
}

template <class _Engine>
__HIPSPV_RANDOM decltype(_Engine::boxmuller_extra_double) normal_double(_Engine &engine) {
  return one_of_pair(engine.boxmuller_flag_double, engine.boxmuller_extra_double, spare_normal,
                     [&] { return engine.normal2_double(); });
}

template <class _Engine>
__HIPSPV_RANDOM decltype(_Engine::boxmuller_extra) log_normal(_Engine &engine, float mean, float deviation) {
  return one_of_pair(engine.boxmuller_flag, engine.boxmuller_extra, spare_log_normal,
                     [&] { return log_normal2_of(engine.normal2(), mean, deviation); });
}

template <class _Engine>
__HIPSPV_RANDOM decltype(_Engine::boxmuller_extra_double) log_normal_double(_Engine &engine, double mean,
                                                                            double deviation) {
  return one_of_pair(engine.boxmuller_flag_double, engine.boxmuller_extra_double, spare_log_normal,
                     [&] { return log_normal2_of(engine.normal2_double(), mean, deviation); });
}

// Sobol

template <class _Word>
__HIPSPV_RANDOM float normal(Sobol<_Word> &engine) {
  return normal_quantile(engine.next());
}

template <class _Word>
__HIPSPV_RANDOM double normal_double(Sobol<_Word> &engine) {
  return normal_quantile_double(engine.next());
}

template <class _Word>
__HIPSPV_RANDOM float log_normal(Sobol<_Word> &engine, float mean, float deviation) {
  return log_normal_of(__random::normal(engine), mean, deviation);
}

template <class _Word>
__HIPSPV_RANDOM double log_normal_double(Sobol<_Word> &engine, double mean, double deviation) {
  return log_normal_of(__random::normal_double(engine), mean, deviation);
}

}  // namespace __random
}  // namespace __hipspv
