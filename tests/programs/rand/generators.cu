// Host generators give what those of NVIDIA's cuRAND 10.4 gave for the same calls, and device generators give the same.
// FLAGS: -lcurand
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include <curand.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "check.h"

struct Case {
  curandRngType_t type;
  curandOrdering_t ordering;
  // Enough values to pass through all subsequences.
  size_t turn;
  unsigned dimensions;
  // Of the exact values' bits, and of the values that depend on the math library.
  unsigned long long digests[5];
  double sums[5];
};

const Case cases[] = {
    {CURAND_RNG_PSEUDO_XORWOW,
     CURAND_ORDERING_PSEUDO_DEFAULT,
     4096,
     1,
     {0x5a9e3737c, 0x3ef31f59cd9266, 0xd7cb9d03010dd4a3, 0x12948a5e, 0x830f9089db8c7f},
     {4178.31869203, 2180.46676767, 1361.50740409, 1362.85498377, 12436395}},
    {CURAND_RNG_PSEUDO_XORWOW,
     CURAND_ORDERING_PSEUDO_SEEDED,
     4096,
     1,
     {0x52c113736, 0x3eed7b3a4656f6, 0xb524182e4d0fc06d, 0x12883d9b, 0x7fee744c943edc},
     {3865.17750108, 1915.88400731, 1345.32927102, 1338.45860909, 12434955}},
    {CURAND_RNG_PSEUDO_MRG32K3A,
     CURAND_ORDERING_PSEUDO_BEST,
     81920,
     1,
     {0x223f0dd3c, 0x620ec0dfdd298b12, 0x2a35261f14dbc497, 0x12748c3d, 0xc7885958ec1f68fe},
     {3623.63652736, 2003.92496691, 1335.94395733, 1301.68597158, 12427506}},
    {CURAND_RNG_PSEUDO_MRG32K3A,
     CURAND_ORDERING_PSEUDO_LEGACY,
     4096,
     1,
     {0x533e75c73, 0x3ef1be57e2af2b, 0x5fd8a72545c80487, 0x128cb3c0, 0x7faa935a460cf6},
     {3555.46709496, 2111.97079414, 1318.96343446, 1409.26463918, 12422063}},
    {CURAND_RNG_PSEUDO_PHILOX4_32_10,
     CURAND_ORDERING_PSEUDO_DEFAULT,
     262144,
     1,
     {0x63e29e4e6, 0xec15f28a162177ec, 0x850c2768e9a07522, 0x127e1b24, 0xfe60b8e914053eb2},
     {3822.90246123, 2154.78111055, 1393.24362433, 1399.42848341, 12429302}},
    {CURAND_RNG_QUASI_SOBOL32,
     CURAND_ORDERING_QUASI_DEFAULT,
     100,
     37,
     {0x195ea5e1656d, 0x396904b16a238d, 0x5e253dab63600000, 0x630c65eaf8, 0x6851f7a1200000},
     {148505.911606, 74683.3749274, 50773.1635345, 50811.9303799, 466832722}},
    {CURAND_RNG_QUASI_SOBOL64,
     CURAND_ORDERING_QUASI_DEFAULT,
     1000,
     3,
     {0xb50effdf00000000, 0x2210dbbecb8c3c, 0xef756885ced3e55b, 0xa6b3cf59, 0xa19761e000000000},
     {11768.1833386, 6288.90328503, 4080.71404809, 4113.60240436, 37698133}},
};

struct Twins {
  curandGenerator_t host, device;
  unsigned dimensions;
  char *buffer;

  template <class T, class... Parameters>
  std::vector<T> draw(double tolerance, curandStatus_t (*generate)(curandGenerator_t, T *, size_t, Parameters...),
                      size_t points, Parameters... parameters) {
    size_t count = points * dimensions;
    std::vector<T> want(count), got(count + 2);
    CHECK(generate(host, want.data(), count, parameters...));
    CHECK(cudaMemset(buffer, 0, (count + 2) * sizeof(T)));
    CHECK(generate(device, (T *)buffer + 1, count, parameters...));
    CHECK(cudaMemcpy(got.data(), buffer, (count + 2) * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK_THAT(got.front() == 0 && got.back() == 0);
    for (size_t at = 0; at < count; at++) {
      if (tolerance == 0 || !(fabs(double(got[at + 1]) - want[at]) <= tolerance))
        CHECK_EQ_AT(at, got[at + 1], want[at]);
    }
    return want;
  }
};

template <class T>
unsigned long long digest(const std::vector<T> &values) {
  unsigned long long sum = 0;
  for (size_t at = 0; at < values.size(); at++) {
    unsigned long long bits = 0;
    memcpy(&bits, &values[at], sizeof(T));
    sum += bits * (2 * at + 1);
  }
  return sum;
}

template <class T>
void check_sum(const std::vector<T> &values, double want, double tolerance) {
  double sum = 0;
  for (size_t at = 0; at < values.size(); at++) sum += double(values[at]) * (at % 7 + 1);
  if (!(fabs(sum - want) <= tolerance * fabs(want))) CHECK_EQ(sum, want);
}

void check(const Case &want, char *buffer) {
  Twins twins{nullptr, nullptr, want.dimensions, buffer};
  CHECK(curandCreateGeneratorHost(&twins.host, want.type));
  CHECK(curandCreateGenerator(&twins.device, want.type));
  for (auto generator : {twins.host, twins.device}) {
    CHECK(want.type < CURAND_RNG_QUASI_DEFAULT ? curandSetPseudoRandomGeneratorSeed(generator, 0x123456789abcdef)
                                               : curandSetQuasiRandomGeneratorDimensions(generator, want.dimensions));
    // Not a whole unit, and just before Sobol's index wraps.
    CHECK(curandSetGeneratorOffset(generator, (1ull << 32) - 51));
    CHECK(curandSetGeneratorOrdering(generator, want.ordering));
  }
  auto bits = [&](size_t count) {
    return want.type == CURAND_RNG_QUASI_SOBOL64 ? digest(twins.draw(0, curandGenerateLongLong, count))
                                                 : digest(twins.draw(0, curandGenerate, count));
  };
  CHECK_EQ(bits(3), want.digests[0]);
  CHECK_EQ(digest(twins.draw(0, curandGenerateUniform, want.turn + 6)), want.digests[1]);
  check_sum(twins.draw(1e-3, curandGenerateNormal, 1002, 1.f, 2.f), want.sums[0], 1e-6);
  CHECK_EQ(digest(twins.draw(0, curandGenerateUniformDouble, 1001)), want.digests[2]);
  check_sum(twins.draw(1e-12, curandGenerateNormalDouble, 502, 1., 2.), want.sums[1], 1e-10);
  check_sum(twins.draw(1e-3, curandGenerateLogNormal, 202, .5f, .25f), want.sums[2], 1e-6);
  check_sum(twins.draw(1e-12, curandGenerateLogNormalDouble, 202, .5, .25), want.sums[3], 1e-10);
  auto small = digest(twins.draw(0, curandGeneratePoisson, 501, 3.5));
  CHECK_EQ(small + digest(twins.draw(0, curandGeneratePoisson, 501, 1234.5)), want.digests[3]);
  check_sum(twins.draw(1, curandGeneratePoisson, 101, 31234.7), want.sums[4], 1e-7);
  // Each subsequence is where cuRAND's is.
  CHECK_EQ(bits(want.turn), want.digests[4]);
  CHECK(curandDestroyGenerator(twins.host));
  CHECK(curandDestroyGenerator(twins.device));
}

int main() {
  char *buffer;
  CHECK(cudaMalloc(&buffer, 2 << 20));
  for (auto &each : cases) check(each, buffer);
  return pass();
}
