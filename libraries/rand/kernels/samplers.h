// A sampler makes one unit of output: from a lane of XORWOW or MRG32k3a, from a lane of Philox, or from Sobol's point.
#pragma once

#include <hiprand/detail/engines.h>

#include "work.h"

using namespace __hipspv::__random;

#define SAMPLE static __host__ __device__ auto

template <class Value, int count>
struct alignas(sizeof(Value) * count < 16 ? sizeof(Value) * count : 16) Unit {
  static constexpr int size = count;
  Value values[count];
};

template <class Value, class... Others>
SAMPLE unit(Value first, Others... others) {
  return Unit<Value, 1 + sizeof...(others)>{{first, others...}};
}
SAMPLE unit2(auto pair) { return unit(pair.x, pair.y); }
SAMPLE unit4(auto four) { return unit(four.x, four.y, four.z, four.w); }

SAMPLE each(auto inputs, auto function) {
  Unit<decltype(function(inputs.values[0])), inputs.size> results;
  for (int at = 0; at < inputs.size; at++) results.values[at] = function(inputs.values[at]);
  return results;
}

// Of all this, only `block` is kept between calls.
struct PhiloxLane {
  Wide block;
  unsigned lane;
  uint2 key;

  __host__ __device__ uint4 next4() {
    Wide now = block++;
    return philox(make_uint4(unsigned(now), unsigned(now >> 32), lane, 0), key);
  }
};

struct Bits {
  SAMPLE draw(auto &engine, const Work &) { return unit(engine.next()); }
  SAMPLE draw(PhiloxLane &engine, const Work &) { return unit4(engine.next4()); }
  SAMPLE map(auto point, const Work &) { return point; }
};

struct Uniform {
  // A half must not round to 0.
  SAMPLE positive(auto values, const Work &work) {
    return work.value_bytes == 2 ? each(values, [](float value) { return fmaxf(value, 0x1p-24f); }) : values;
  }
  SAMPLE draw(auto &engine, const Work &work) { return positive(unit(engine.uniform()), work); }
  SAMPLE draw(PhiloxLane &engine, const Work &work) { return positive(unit4(unit_floats(engine.next4())), work); }
  SAMPLE map(auto point, const Work &work) { return positive(unit(unit_float(top_word(point))), work).values[0]; }
};

struct UniformDouble {
  SAMPLE draw(auto &engine, const Work &) { return unit(engine.uniform_double()); }
  SAMPLE draw(PhiloxLane &engine, const Work &) { return unit4(uniform4_double(engine)); }
  SAMPLE map(auto point, const Work &) { return unit_double(point); }
};

SAMPLE shaped(float normal, const Work &work) {
  return work.is_log_normal ? log_normal_of(normal, work.mean, work.deviation) : work.mean + work.deviation * normal;
}
SAMPLE shaped(double normal, const Work &work) {
  double mean = work.mean_double, deviation = work.deviation_double;
  return work.is_log_normal ? log_normal_of(normal, mean, deviation) : mean + deviation * normal;
}
SAMPLE all_shaped(auto normals, const Work &work) {
  return each(normals, [&](auto normal) { return shaped(normal, work); });
}

struct Normal {
  SAMPLE draw(auto &engine, const Work &work) { return all_shaped(unit2(engine.normal2()), work); }
  SAMPLE draw(PhiloxLane &engine, const Work &work) { return all_shaped(unit4(normal4(engine)), work); }
  SAMPLE map(auto point, const Work &work) { return shaped(normal_quantile(point), work); }
};

struct NormalDouble {
  SAMPLE draw(auto &engine, const Work &work) { return all_shaped(unit2(engine.normal2_double()), work); }
  SAMPLE draw(PhiloxLane &engine, const Work &work) { return all_shaped(unit4(normal4_double(engine)), work); }
  SAMPLE map(auto point, const Work &work) { return shaped(normal_quantile_double(point), work); }
};

struct Tabled {
  SAMPLE by_alias(unsigned word, const Work &work) {
    return alias_lookup(static_cast<const __hipspvAliasColumn *>(work.table), work.table_length, word);
  }
  SAMPLE draw(auto &engine, const Work &work) {
    return each(Bits::draw(engine, work), [&](unsigned word) { return by_alias(word, work); });
  }
  SAMPLE map(auto point, const Work &work) {
    if (!work.is_cumulative) return by_alias(top_word(point), work);
    // The point's uniform double, times 2^64.
    Wide chance = sizeof point == 4 ? Wide(point) << 32 | ~0u : (point & ~0x7ffull) | 0x400;
    unsigned low = 0, high = work.table_length - 1;
    while (low < high) {
      unsigned middle = (low + high) / 2;
      if (static_cast<const Wide *>(work.table)[middle] < chance) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return work.base + low;
  }
};

struct RoundedNormal {
  SAMPLE rounded(auto normals, const Work &work) {
    return each(normals, [&](float normal) { return work.base + int(floorf(work.mean + work.deviation * normal)); });
  }
  SAMPLE draw(auto &engine, const Work &work) { return rounded(unit(normal(engine)), work); }
  SAMPLE draw(PhiloxLane &engine, const Work &work) { return rounded(unit4(normal4(engine)), work); }
  SAMPLE map(auto point, const Work &work) { return rounded(unit(normal_quantile(point)), work).values[0]; }
};
