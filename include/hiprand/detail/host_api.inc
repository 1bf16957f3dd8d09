// The host functions that both vendors have. __HIPSPV_NAMED(x) is hiprandx or curandx.

typedef unsigned __HIPSPV_NAMED(DirectionVectors32_t)[32];
typedef unsigned long long __HIPSPV_NAMED(DirectionVectors64_t)[64];

// clang-format off
#define __HIPSPV_CALL(name, ...) __HIPSPV_API __HIPSPV_NAMED(Status_t) __HIPSPV_NAMED(name)(__VA_ARGS__);
#define __HIPSPV_METHOD(name, ...) __HIPSPV_CALL(name, __HIPSPV_NAMED(Generator_t) generator, __VA_ARGS__)

__HIPSPV_CALL(GetVersion, int *version)

// The first kind fills device memory, in its stream's order. The second fills host memory at once, and needs no device.
__HIPSPV_CALL(CreateGenerator, __HIPSPV_NAMED(Generator_t) *generator, __HIPSPV_NAMED(RngType_t) type)
__HIPSPV_CALL(CreateGeneratorHost, __HIPSPV_NAMED(Generator_t) *generator, __HIPSPV_NAMED(RngType_t) type)
__HIPSPV_CALL(DestroyGenerator, __HIPSPV_NAMED(Generator_t) generator)

__HIPSPV_METHOD(SetStream, __HIPSPV_STREAM stream)
__HIPSPV_METHOD(SetPseudoRandomGeneratorSeed, unsigned long long seed)
__HIPSPV_METHOD(SetGeneratorOffset, unsigned long long offset)
__HIPSPV_METHOD(SetGeneratorOrdering, __HIPSPV_NAMED(Ordering_t) ordering)
__HIPSPV_METHOD(SetQuasiRandomGeneratorDimensions, unsigned dimensions)
// Does the set-up now that the next call to generate would do.
__HIPSPV_CALL(GenerateSeeds, __HIPSPV_NAMED(Generator_t) generator)

__HIPSPV_METHOD(Generate, unsigned *output, size_t count)
__HIPSPV_METHOD(GenerateLongLong, unsigned long long *output, size_t count)
// In (0, 1].
__HIPSPV_METHOD(GenerateUniform, float *output, size_t count)
__HIPSPV_METHOD(GenerateUniformDouble, double *output, size_t count)
__HIPSPV_METHOD(GenerateNormal, float *output, size_t count, float mean, float stddev)
__HIPSPV_METHOD(GenerateNormalDouble, double *output, size_t count, double mean, double stddev)
// The parameters are those of the logarithm.
__HIPSPV_METHOD(GenerateLogNormal, float *output, size_t count, float mean, float stddev)
__HIPSPV_METHOD(GenerateLogNormalDouble, double *output, size_t count, double mean, double stddev)
__HIPSPV_METHOD(GeneratePoisson, unsigned *output, size_t count, double lambda)

// A table on the current device, for kernels.
__HIPSPV_CALL(CreatePoissonDistribution, double lambda, __HIPSPV_NAMED(DiscreteDistribution_t) *table)
__HIPSPV_CALL(DestroyDistribution, __HIPSPV_NAMED(DiscreteDistribution_t) table)

// Arrays on the host, for 20,000 dimensions.
__HIPSPV_CALL(GetDirectionVectors32, __HIPSPV_NAMED(DirectionVectors32_t) **vectors,
              __HIPSPV_NAMED(DirectionVectorSet_t) set)
__HIPSPV_CALL(GetDirectionVectors64, __HIPSPV_NAMED(DirectionVectors64_t) **vectors,
              __HIPSPV_NAMED(DirectionVectorSet_t) set)
// clang-format on

#undef __HIPSPV_METHOD
#undef __HIPSPV_CALL
#undef __HIPSPV_STREAM
#undef __HIPSPV_NAMED
