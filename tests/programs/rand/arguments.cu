// Bad arguments, the ways in which the two vendors' names differ, and scrambled Sobol. cuRAND 10.4 gave these statuses,
// but for null pointers and destroyed handles, which it does not check, and for what we lack.
// FLAGS: -lcurand -lhiprand
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include <curand_kernel.h>
#include <hiprand/hiprand.h>

#include <cmath>
#include <set>
#include <vector>

#include "check.h"

void refusals() {
  curandGenerator_t pseudo, quasi, gone;
  unsigned long long *wide;
  CHECK(cudaMallocManaged(&wide, 64));
  memset(wide, 0, 64);
  auto words = (unsigned *)wide;
  CHECK_ERROR(curandCreateGenerator(&gone, curandRngType_t(5)), CURAND_STATUS_TYPE_ERROR);
  CHECK_ERROR(curandCreateGenerator(&gone, CURAND_RNG_PSEUDO_MTGP32), CURAND_STATUS_TYPE_ERROR);
  CHECK_ERROR(hiprandCreateGenerator((hiprandGenerator_t *)&gone, HIPRAND_RNG_PSEUDO_MT19937),
              HIPRAND_STATUS_NOT_IMPLEMENTED);
  CHECK_ERROR(curandCreateGenerator(nullptr, CURAND_RNG_PSEUDO_DEFAULT), CURAND_STATUS_OUT_OF_RANGE);
  CHECK(curandCreateGenerator(&pseudo, CURAND_RNG_PSEUDO_MRG32K3A));
  CHECK(curandCreateGenerator(&quasi, CURAND_RNG_QUASI_SOBOL64));
  CHECK(curandCreateGenerator(&gone, CURAND_RNG_PSEUDO_DEFAULT));
  CHECK(curandDestroyGenerator(gone));
  for (auto bad : {gone, curandGenerator_t()}) {
    CHECK_ERROR(curandGenerate(bad, words, 1), CURAND_STATUS_NOT_INITIALIZED);
    CHECK_ERROR(curandDestroyGenerator(bad), CURAND_STATUS_NOT_INITIALIZED);
  }

  CHECK(curandGenerate(pseudo, nullptr, 0));
  CHECK_ERROR(curandGenerate(pseudo, nullptr, 1), CURAND_STATUS_OUT_OF_RANGE);
  CHECK_ERROR(curandGenerate(pseudo, words, size_t(-1)), CURAND_STATUS_OUT_OF_RANGE);
  CHECK_ERROR(curandGenerateLongLong(pseudo, wide, 1), CURAND_STATUS_TYPE_ERROR);
  CHECK_ERROR(curandGenerateNormal(pseudo, (float *)words, 3, 0, 1), CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  for (double mean : {0., -1., 400001., double(NAN)}) {
    curandDiscreteDistribution_t table;
    CHECK_ERROR(curandGeneratePoisson(pseudo, words, 2, mean), CURAND_STATUS_OUT_OF_RANGE);
    CHECK_ERROR(curandCreatePoissonDistribution(mean, &table), CURAND_STATUS_OUT_OF_RANGE);
  }
  CHECK_ERROR(curandDestroyDistribution((curandDiscreteDistribution_t)wide), CURAND_STATUS_NOT_INITIALIZED);
  CHECK_ERROR(curandGenerateBinomial(pseudo, words, 2, 5, .5), CURAND_STATUS_ARCH_MISMATCH);
  CHECK_ERROR(curandSetQuasiRandomGeneratorDimensions(pseudo, 1), CURAND_STATUS_TYPE_ERROR);
  CHECK_ERROR(curandSetGeneratorOrdering(pseudo, CURAND_ORDERING_PSEUDO_SEEDED), CURAND_STATUS_OUT_OF_RANGE);
  CHECK_ERROR(curandSetGeneratorOrdering(pseudo, CURAND_ORDERING_QUASI_DEFAULT), CURAND_STATUS_OUT_OF_RANGE);

  CHECK_ERROR(curandSetPseudoRandomGeneratorSeed(quasi, 1), CURAND_STATUS_TYPE_ERROR);
  CHECK_ERROR(curandSetGeneratorOrdering(quasi, CURAND_ORDERING_PSEUDO_DEFAULT), CURAND_STATUS_OUT_OF_RANGE);
  for (unsigned count : {0, 20001})
    CHECK_ERROR(curandSetQuasiRandomGeneratorDimensions(quasi, count), CURAND_STATUS_OUT_OF_RANGE);
  CHECK(curandSetQuasiRandomGeneratorDimensions(quasi, 2));
  CHECK_ERROR(curandGenerateLongLong(quasi, wide, 3), CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  CHECK_ERROR(curandGenerate(quasi, words, 2), CURAND_STATUS_TYPE_ERROR);
  curandDirectionVectors32_t *vectors;
  CHECK_ERROR(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6), CURAND_STATUS_OUT_OF_RANGE);

  CHECK(cudaDeviceSynchronize());
  for (int at = 0; at < 8; at++) CHECK_EQ_AT(at, wide[at], 0u);
}

void versions() {
  int version, minor;
  CHECK(curandGetVersion(&version));
  CHECK(curandGetProperty(MINOR_VERSION, &minor));
  CHECK_THAT(version == CURAND_VERSION && minor == CURAND_VER_MINOR);
  CHECK(hiprandGetVersion(&version));
  CHECK_EQ(version, HIPRAND_VERSION);
}

// cuRAND goes on from its position, and hipRAND starts again.
void new_seeds() {
  unsigned want[6], got[3];
  curandGenerator_t nvidia;
  hiprandGenerator_t amd;
  for (int lane = 0; lane < 6; lane++) {
    curandState state;
    curand_init(8, lane, 0, &state);
    want[lane] = curand(&state);
  }
  CHECK(curandCreateGeneratorHost(&nvidia, CURAND_RNG_PSEUDO_DEFAULT));
  CHECK(curandGenerate(nvidia, got, 3));
  CHECK(curandSetPseudoRandomGeneratorSeed(nvidia, 8));
  CHECK(curandGenerateSeeds(nvidia));
  CHECK(curandGenerate(nvidia, got, 3));
  CHECK_THAT(memcmp(got, want + 3, sizeof got) == 0);
  CHECK(hiprandCreateGeneratorHost(&amd, HIPRAND_RNG_PSEUDO_DEFAULT));
  CHECK(hiprandSetGeneratorOffset(amd, 1));
  for (int time = 0; time < 2; time++) {
    CHECK(hiprandSetPseudoRandomGeneratorSeed(amd, 8));
    CHECK(hiprandGenerate(amd, got, 3));
    CHECK_THAT(memcmp(got, want + 1, sizeof got) == 0);
  }
}

// From the start of the sequence, and with a guard after the values.
template <class T, class... Parameters>
std::vector<T> fresh(hiprandGenerator_t generator,
                     hiprandStatus_t (*generate)(hiprandGenerator_t, T *, size_t, Parameters...), size_t count,
                     Parameters... parameters) {
  char *output;
  CHECK(cudaMallocManaged(&output, (count + 1) * sizeof(T)));
  output[count * sizeof(T)] = 77;
  CHECK(hiprandSetGeneratorOffset(generator, 0));
  CHECK(generate(generator, (T *)output, count, parameters...));
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(output[count * sizeof(T)], 77);
  std::vector<T> values((T *)output, (T *)output + count);
  CHECK(cudaFree(output));
  return values;
}

void narrow_values_and_odd_counts(decltype(hiprandCreateGenerator) create, hiprandRngType_t type) {
  hiprandGenerator_t generator;
  CHECK(create(&generator, type));
  size_t count = 101;
  auto words = fresh(generator, hiprandGenerate, count);
  auto shorts = fresh(generator, hiprandGenerateShort, count);
  auto chars = fresh(generator, hiprandGenerateChar, count);
  auto uniforms = fresh(generator, hiprandGenerateUniformHalf, count);
  auto normals = fresh(generator, hiprandGenerateNormal, count + 1, -1.5f, 2.f);
  auto halves = fresh(generator, hiprandGenerateNormalHalf, count, __half(-1.5f), __half(2.f));
  auto logs = fresh(generator, hiprandGenerateLogNormalHalf, count, __half(-1.5f), __half(2.f));
  for (size_t at = 0; at < count; at++) {
    CHECK_THAT(shorts[at] == words[at] >> 16 && chars[at] == words[at] >> 24);
    CHECK_THAT(float(uniforms[at]) > 0 && fabs(float(uniforms[at]) - words[at] * 0x1p-32) < 3e-4);
    CHECK_THAT(fabs(float(halves[at]) - normals[at]) < 5e-3);
    CHECK_THAT(fabs(float(logs[at]) - exp(normals[at])) < 1e-3 * exp(normals[at]) + 1e-7);
  }
  CHECK(hiprandDestroyGenerator(generator));
}

void scrambled_sobol() {
  constexpr unsigned dimensions = 3, points = 256;
  hiprandGenerator_t narrow, wide;
  CHECK(hiprandCreateGenerator(&narrow, HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32));
  CHECK(hiprandCreateGeneratorHost(&wide, HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64));
  for (auto generator : {narrow, wide}) CHECK(hiprandSetQuasiRandomGeneratorDimensions(generator, dimensions));
  auto words = fresh(narrow, hiprandGenerate, dimensions * points);
  auto longs = fresh(wide, hiprandGenerateLongLong, dimensions * points);
  // The first two dimensions still put one point in each box of every shape.
  for (int bits = 0; bits <= 8; bits++) {
    std::set<unsigned> boxes;
    for (unsigned at = 0; at < points; at++)
      boxes.insert(words[at] >> 24 >> bits << 8 | words[points + at] >> 24 >> (8 - bits));
    CHECK_EQ_AT(bits, boxes.size(), points);
  }
  // Unscrambled or only shifted, all would have the same low bits.
  CHECK_THAT(words[0] != 0 && (words[0] ^ words[1]) << 8 != 0);

  curandDirectionVectors32_t *vectors;
  unsigned *shifts;
  curandStateScrambledSobol32 state;
  CHECK(curandGetDirectionVectors32(&vectors, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6));
  CHECK(curandGetScrambleConstants32(&shifts));
  for (unsigned at = 0; at < dimensions * points; at++) {
    if (at % points == 0) curand_init(vectors[at / points], shifts[at / points], 0, &state);
    CHECK_EQ_AT(at, curand(&state), words[at]);
    CHECK_EQ_AT(at, longs[at] >> 32, words[at]);
  }
}

int main() {
  refusals();
  versions();
  new_seeds();
  narrow_values_and_odd_counts(hiprandCreateGenerator, HIPRAND_RNG_PSEUDO_PHILOX4_32_10);
  narrow_values_and_odd_counts(hiprandCreateGeneratorHost, HIPRAND_RNG_PSEUDO_XORWOW);
  narrow_values_and_odd_counts(hiprandCreateGeneratorHost, HIPRAND_RNG_QUASI_SOBOL64);
  scrambled_sobol();
  return pass();
}
