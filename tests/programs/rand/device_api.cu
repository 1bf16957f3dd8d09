// cuRAND's device API gives, in kernels and on the host, what NVIDIA's curand_kernel.h 10.4 gave on the host.
// FLAGS: -lcurand
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include <curand_kernel.h>

#include "check.h"
#include "draws.h"

static_assert(sizeof(curandState) == 48 && sizeof(curandStateMRG32k3a) == 48 && sizeof(curandStatePhilox4_32_10) == 64);
static_assert(sizeof(curandStateSobol32) == 140 && sizeof(curandStateScrambledSobol64) == 536);

const Record expected[engines][3] = {
    {{0x50f5dc68be9b52fc, 96.1874322}, {0xcecccdac5859a59b, 153.873588}, {0xa6bb618f7d0a0c6a, 150.055645}},
    {{0x5695de24f67ffd36, 59.7157321}, {0x39b8c2549e925973, 90.1093307}, {0xc2966cfc6a57364c, 104.182158}},
    {{0x2728ae9388fc544c, 2715.8826}, {0x59fca274003bc62b, 2883.87083}, {0x8abecb4216a08ac0, 2606.2249}},
    {{0x14af65427aa27a4d, 25.1000281}, {0xcd15b1dd969f4305, 29.1418298}, {0x16527cf0514c027f, 14.3900915}},
    {{0x4158a05a21549bb4, 35.8387553}, {0xe61d280b65bfe0b, -5.2222964}, {0x4008b2b69903828d, 16.0945016}},
};

struct Shared {
  Vectors vectors;
  unsigned long long seeds[3];
  Record records[3];
};

template <int engine>
__global__ void draw_all(Shared *shared) {
  shared->records[threadIdx.x] = draw<engine>(shared->seeds[threadIdx.x], &shared->vectors);
}

template <int engine>
void check(Shared *shared) {
  draw_all<engine><<<1, 3>>>(shared);
  CHECK(cudaDeviceSynchronize());
  for (int at = 0; at < 3; at++) {
    for (Record got : {draw<engine>(seeds[at], &shared->vectors), shared->records[at]}) {
      const Record &want = expected[engine][at];
      CHECK_EQ_AT(10 * engine + at, got.digest, want.digest);
      if (!(fabs(got.sum - want.sum) < 1e-4 * got.count)) CHECK_EQ_AT(10 * engine + at, got.sum, want.sum);
    }
  }
  if constexpr (engine + 1 < engines) check<engine + 1>(shared);
}

int main() {
  Shared *shared;
  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  CHECK(cudaMallocManaged(&shared, sizeof *shared));
  CHECK(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  CHECK(curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  memcpy(shared->vectors.narrow, narrow[19999], sizeof *narrow);
  memcpy(shared->vectors.wide, wide[19999], sizeof *wide);
  memcpy(shared->seeds, seeds, sizeof seeds);
  check<0>(shared);
  return pass();
}
