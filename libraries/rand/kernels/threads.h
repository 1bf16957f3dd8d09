// What one thread of each kernel does. Neighbouring threads write neighbouring units.
#pragma once

#include <hip/hip_fp16.h>

#include <type_traits>

#include "samplers.h"

#define THREAD static __host__ __device__ void

template <class Value>
THREAD store(const Work &work, Wide index, Value value) {
  if (work.value_bytes == sizeof value || std::is_same_v<Value, double>) {
    static_cast<Value *>(work.output)[index] = value;
  } else if constexpr (std::is_same_v<Value, float>) {
    static_cast<__half *>(work.output)[index] = __float2half(value);
  } else if constexpr (std::is_integral_v<Value>) {
    unsigned word = top_word(value);
    if (work.value_bytes == 4) static_cast<uint32_t *>(work.output)[index] = word;
    if (work.value_bytes == 2) static_cast<uint16_t *>(work.output)[index] = word >> 16;
    if (work.value_bytes == 1) static_cast<uint8_t *>(work.output)[index] = word >> 24;
  }
}

// The same word of all lanes' states lies together, so that accesses coalesce.
template <class Engine>
THREAD each_word(const Work &work, unsigned lane, Engine &engine, auto visit) {
  static_assert(offsetof(Engine, boxmuller_extra) + sizeof(float) == STATE_WORDS * sizeof(unsigned));
#pragma unroll
  for (int word = 0; word < STATE_WORDS; word++) {
    visit(reinterpret_cast<unsigned *>(&engine) + word, static_cast<unsigned *>(work.states)[word * work.lanes + lane]);
  }
}

THREAD keep(const Work &work, unsigned lane, auto &engine) {
  each_word(work, lane, engine, [](void *word, unsigned &kept) { __builtin_memcpy(&kept, word, sizeof kept); });
}

// Returns whether the lane's last unit was cut short.
template <class Sampler>
static __host__ __device__ bool fill_lane(const Work &work, unsigned thread, auto &engine, auto before_each) {
  using Drawn = decltype(Sampler::draw(engine, work));
  constexpr Wide size = Drawn::size, value_bytes = sizeof(Drawn) / size;
  // Positions count from the start of the first unit.
  Wide origin = uintptr_t(work.output) - work.taken * value_bytes, end = work.taken + work.count;
  bool takes_whole_units = work.value_bytes == value_bytes && origin % alignof(Drawn) == 0, is_cut = false;
  for (Wide start = thread * size; start < end; start += work.lanes * size) {
    before_each();
    Drawn drawn = Sampler::draw(engine, work);
    is_cut = start + size > end;
    if (takes_whole_units && start >= work.taken && !is_cut) {
      *reinterpret_cast<Drawn *>(static_cast<char *>(work.output) + (start - work.taken) * value_bytes) = drawn;
    } else {
#pragma unroll
      for (Wide at = 0; at < size; at++) {
        if (Wide index = start + at - work.taken; index < work.count) store(work, index, drawn.values[at]);
      }
    }
  }
  return is_cut;
}

template <class Engine, class Sampler>
THREAD fill(const Work &work, unsigned thread) {
  unsigned lane = work.first_lane + thread;
  if (lane >= work.lanes) lane -= work.lanes;
  if constexpr (std::is_same_v<Engine, PhiloxLane>) {
    Wide &kept = static_cast<Wide *>(work.states)[lane], last_unit = kept;
    PhiloxLane engine{last_unit, lane, make_uint2(unsigned(work.seed), unsigned(work.seed >> 32))};
    bool is_cut = fill_lane<Sampler>(work, thread, engine, [&] { last_unit = engine.block; });
    kept = is_cut && work.keeps_last_unit ? last_unit : engine.block;
  } else {
    Engine engine;
    each_word(work, lane, engine, [](void *word, unsigned &kept) { __builtin_memcpy(word, &kept, sizeof kept); });
    fill_lane<Sampler>(work, thread, engine, [] {});
    keep(work, lane, engine);
  }
}

// A stride of 2^m changes two bits of the Gray code, as in Bradley and others, "Parallelisation techniques for random
// number generators", 2011.
template <class Word, class Sampler>
THREAD fill_sobol(const Work &work, unsigned thread) {
  constexpr int bits = 8 * sizeof(Word);
  unsigned stride = 1 << work.stride_log2, dimension = thread >> work.stride_log2, first = thread & (stride - 1);
  const Word *vectors = static_cast<const Word *>(work.directions) + dimension * (bits + 1);
  Word index = Word(work.first_point + first), point = vectors[bits] ^ sobol_point(vectors, index);
  Word each_stride = stride > 1 ? vectors[work.stride_log2 - 1] : 0;
  for (Wide at = first; at < work.count; at += stride, index += stride) {
    store(work, dimension * work.count + at, Sampler::map(point, work));
    point ^= each_stride ^ vectors[gray_change(index | (stride - 1))];
  }
}

template <class Engine>
THREAD seed(const Work &work, unsigned thread) {
  Engine engine;
  for (unsigned first = thread * LANES_PER_SEEDER, lane = first; lane < first + LANES_PER_SEEDER; lane++) {
    if (lane == first || work.has_own_seeds) {
      engine.start(work.has_own_seeds ? work.seed + lane * 3133713ull : work.seed, work.has_own_seeds ? 0 : lane,
                   work.turns);
    } else {
      engine.skip_subsequences(1);
    }
    Engine ready = engine;
    if (lane < work.first_lane) ready.next();
    keep(work, lane, ready);
  }
}

THREAD seed_philox(const Work &work, unsigned thread) {
  for (unsigned first = thread * LANES_PER_SEEDER, lane = first; lane < first + LANES_PER_SEEDER; lane++) {
    static_cast<Wide *>(work.states)[lane] = work.turns + (lane < work.first_lane);
  }
}

// Each kernel's name, and its thread's function.
// clang-format off
#define KERNELS_OF(X, name, function, Engine)               \
  X(name##_bits, function<Engine, Bits>)                    \
  X(name##_uniform, function<Engine, Uniform>)              \
  X(name##_uniform_double, function<Engine, UniformDouble>) \
  X(name##_normal, function<Engine, Normal>)                \
  X(name##_normal_double, function<Engine, NormalDouble>)   \
  X(name##_tabled, function<Engine, Tabled>)                \
  X(name##_rounded_normal, function<Engine, RoundedNormal>)
#define PSEUDORANDOM_KERNELS_OF(X, name, Engine, seeder) \
  KERNELS_OF(X, name, fill, Engine)                      \
  X(name##_seed, seeder)
#define KERNELS(X)                                               \
  PSEUDORANDOM_KERNELS_OF(X, xorwow, Xorwow, seed<Xorwow>)       \
  PSEUDORANDOM_KERNELS_OF(X, mrg32k3a, Mrg32k3a, seed<Mrg32k3a>) \
  PSEUDORANDOM_KERNELS_OF(X, philox, PhiloxLane, seed_philox)    \
  KERNELS_OF(X, sobol32, fill_sobol, unsigned)                   \
  KERNELS_OF(X, sobol64, fill_sobol, Wide)
// clang-format on
