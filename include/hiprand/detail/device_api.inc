// The device API of both vendors. __HIPSPV_NAMED(x) is hiprandx or curandx. All of it runs on the host too.

#define __HIPSPV_STATE(name, ...)                                   \
  struct __HIPSPV_NAMED(name) : __hipspv::__random::__VA_ARGS__ {}; \
  typedef __HIPSPV_NAMED(name) __HIPSPV_NAMED(name##_t);
__HIPSPV_STATE(StateXORWOW, Xorwow)
__HIPSPV_STATE(StateMRG32k3a, Mrg32k3a)
__HIPSPV_STATE(StatePhilox4_32_10, Philox)
__HIPSPV_STATE(StateSobol32, Sobol<unsigned>)
__HIPSPV_STATE(StateSobol64, Sobol<unsigned long long>)
__HIPSPV_STATE(StateScrambledSobol32, Sobol<unsigned>)
__HIPSPV_STATE(StateScrambledSobol64, Sobol<unsigned long long>)
#undef __HIPSPV_STATE

template <class _State>
__HIPSPV_RANDOM auto __HIPSPV_NAMED(_init)(unsigned long long seed, unsigned long long subsequence,
                                           unsigned long long offset, _State *state)
    -> decltype(state->start(seed, subsequence, offset)) {
  state->start(seed, subsequence, offset);
}

#define __HIPSPV_SOBOL_INIT(Word, bits)                                                           \
  __HIPSPV_RANDOM void __HIPSPV_NAMED(_init)(const Word *vectors, Word offset,                    \
                                             __HIPSPV_NAMED(StateSobol##bits) * state) {          \
    state->start(vectors, 0, offset);                                                             \
  }                                                                                               \
  __HIPSPV_RANDOM void __HIPSPV_NAMED(_init)(const Word *vectors, Word scramble, Word offset,     \
                                             __HIPSPV_NAMED(StateScrambledSobol##bits) * state) { \
    state->start(vectors, scramble, offset);                                                      \
  }
__HIPSPV_SOBOL_INIT(unsigned, 32)
__HIPSPV_SOBOL_INIT(unsigned long long, 64)
#undef __HIPSPV_SOBOL_INIT

// clang-format off
#define __HIPSPV_DRAW(Result, name, parameters, ...)       \
  template <class _State>                                  \
  __HIPSPV_RANDOM Result __HIPSPV_NAMED(name) parameters { \
    return __VA_ARGS__;                                    \
  }
// Qualified, as programs have functions of such names.
#define __HIPSPV_OURS ::__hipspv::__random

__HIPSPV_DRAW(float, _uniform, (_State *state), state->uniform())
__HIPSPV_DRAW(double, _uniform_double, (_State *state), state->uniform_double())
__HIPSPV_DRAW(float, _normal, (_State *state), __HIPSPV_OURS::normal(*state))
__HIPSPV_DRAW(double, _normal_double, (_State *state), __HIPSPV_OURS::normal_double(*state))
__HIPSPV_DRAW(float, _log_normal, (_State *state, float mean, float stddev),
              __HIPSPV_OURS::log_normal(*state, mean, stddev))
__HIPSPV_DRAW(double, _log_normal_double, (_State *state, double mean, double stddev),
              __HIPSPV_OURS::log_normal_double(*state, mean, stddev))
__HIPSPV_DRAW(unsigned, _poisson, (_State *state, double lambda), __HIPSPV_OURS::poisson(*state, lambda))
__HIPSPV_DRAW(unsigned, _discrete, (_State *state, __HIPSPV_NAMED(DiscreteDistribution_t) table),
              __HIPSPV_OURS::discrete(*state, table))

// Not for Sobol.
__HIPSPV_DRAW(float2, _normal2, (_State *state), state->normal2())
__HIPSPV_DRAW(double2, _normal2_double, (_State *state), state->normal2_double())
__HIPSPV_DRAW(float2, _log_normal2, (_State *state, float mean, float stddev),
              __HIPSPV_OURS::log_normal2_of(state->normal2(), mean, stddev))
__HIPSPV_DRAW(double2, _log_normal2_double, (_State *state, double mean, double stddev),
              __HIPSPV_OURS::log_normal2_of(state->normal2_double(), mean, stddev))

// Only for Philox.
__HIPSPV_DRAW(uint4, 4, (_State *state), state->next4())
__HIPSPV_DRAW(float4, _uniform4, (_State *state), __HIPSPV_OURS::unit_floats(state->next4()))
__HIPSPV_DRAW(double2, _uniform2_double, (_State *state), __HIPSPV_OURS::uniform2_double(*state))
__HIPSPV_DRAW(double4, _uniform4_double, (_State *state), __HIPSPV_OURS::uniform4_double(*state))
__HIPSPV_DRAW(float4, _normal4, (_State *state), __HIPSPV_OURS::normal4(*state))
__HIPSPV_DRAW(double4, _normal4_double, (_State *state), __HIPSPV_OURS::normal4_double(*state))
__HIPSPV_DRAW(float4, _log_normal4, (_State *state, float mean, float stddev),
              __HIPSPV_OURS::log_normal4_of(__HIPSPV_OURS::normal4(*state), mean, stddev))
__HIPSPV_DRAW(double4, _log_normal4_double, (_State *state, double mean, double stddev),
              __HIPSPV_OURS::log_normal4_of(__HIPSPV_OURS::normal4_double(*state), mean, stddev))
__HIPSPV_DRAW(uint4, _poisson4, (_State *state, double lambda), __HIPSPV_OURS::poisson4(*state, lambda))
__HIPSPV_DRAW(uint4, _discrete4, (_State *state, __HIPSPV_NAMED(DiscreteDistribution_t) table),
              __HIPSPV_OURS::discrete4(*state, table))
// clang-format on

#undef __HIPSPV_OURS
#undef __HIPSPV_DRAW
