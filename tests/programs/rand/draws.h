// Calls of cuRAND's device API, in an order that leaves spare normal values and parts of Philox's blocks.
#pragma once

struct Record {
  unsigned long long digest;
  double sum;
  int count;

  // Bits must be equal. Values that depend on the math library are only summed.
  template <class T>
  __host__ __device__ void exact(T value) {
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    digest = digest * 1000003 + bits;
  }
  __host__ __device__ void near(double value) { sum += ++count * value; }
  template <class Pair>
  __host__ __device__ void near2(Pair pair) {
    near(pair.x), near(pair.y);
  }
  template <class Four>
  __host__ __device__ void near4(Four four) {
    near2(four), near(four.z), near(four.w);
  }
  template <class Four>
  __host__ __device__ void exact4(Four four) {
    exact(four.x), exact(four.y), exact(four.z), exact(four.w);
  }
};

template <class State>
__host__ __device__ void draw_singles(State *state, Record &record) {
  for (int round = 0; round < 3; round++) {
    record.exact(curand(state)), record.exact(curand_uniform(state)), record.exact(curand_uniform_double(state));
    record.near(curand_normal(state)), record.near(curand_normal_double(state));
    if (round == 1)
      record.near(curand_log_normal(state, .5f, .25f)), record.near(curand_log_normal_double(state, .5, .25));
    record.exact(curand_poisson(state, round == 2 ? 5000.5 : 4.5 + 50 * round));
    skipahead(1000003 * round + 2, state);
  }
}

template <class State>
__host__ __device__ void draw_pseudorandom(State *state, unsigned long long seed, Record &record) {
  curand_init(seed, seed % 1000003, seed * 3, state);
  draw_singles(state, record);
  skipahead_sequence(seed >> 14, state);
  record.near2(curand_normal2(state)), record.near2(curand_log_normal2(state, .5f, .25f));
  record.near2(curand_normal2_double(state)), record.near2(curand_log_normal2_double(state, .5, .25));
  record.exact(curand(state));
}

__host__ __device__ inline void draw_fours(curandStatePhilox4_32_10_t *state, Record &record) {
  for (int round = 0; round < 4; round++, curand(state)) {
    record.exact4(curand4(state)), record.exact4(curand_uniform4(state));
    record.exact4(curand_uniform4_double(state)), record.exact(curand_uniform2_double(state).y);
    record.near4(curand_normal4(state)), record.near4(curand_log_normal4(state, .5f, .25f));
    record.near4(curand_normal4_double(state)), record.near4(curand_log_normal4_double(state, .5, .25));
    record.exact4(curand_poisson4(state, round == 3 ? 5000.5 : 4.5));
  }
}

constexpr int engines = 5;
constexpr unsigned long long seeds[] = {0, 1234, 0xfedcba9876543211};

struct Vectors {
  curandDirectionVectors32_t narrow;
  curandDirectionVectors64_t wide;
};

template <int engine>
__host__ __device__ Record draw(unsigned long long seed, Vectors *vectors) {
  Record record = {};
  if constexpr (engine == 0) {
    curandState state;
    draw_pseudorandom(&state, seed, record);
  } else if constexpr (engine == 1) {
    curandStateMRG32k3a state;
    draw_pseudorandom(&state, seed, record);
  } else if constexpr (engine == 2) {
    curandStatePhilox4_32_10_t state;
    draw_pseudorandom(&state, seed, record);
    draw_fours(&state, record);
  } else if constexpr (engine == 3) {
    curandStateSobol32 state;
    curand_init(vectors->narrow, unsigned(seed - 2), &state);
    draw_singles(&state, record);
  } else {
    curandStateScrambledSobol64 state;
    curand_init(vectors->wide, ~seed * 12345678901234567, seed, &state);
    draw_singles(&state, record);
  }
  return record;
}
