// Each kind of shuffle at every width, and each type, in a 3-D block; the device reports the warp size built for.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include "observations.h"

struct Odd {
  char bytes[5];
};

__global__ void shuffle(Log log, int distance) {
  const int t = rank_in_block(), lane = t % warpSize;
  OBSERVE(__lane_id(), lane);
#pragma nounroll
  for (int width = 1; width <= warpSize; width *= 2) {
    const int offset = lane % width, first = t - offset;
    OBSERVE(__shfl(t, -lane - 1, width), first + width - 1 - offset);
    OBSERVE(__shfl_up(unsigned(t), distance, width), offset >= distance ? t - distance : t);
    OBSERVE(__shfl_down_sync(kAllLanes, t, distance, width), offset + distance < width ? t + distance : t);
    // An earlier segment can be read, and a later one cannot.
    OBSERVE(__shfl_xor(float(t), distance, width), (t ^ distance) < first + width ? t ^ distance : t);
  }
  OBSERVE(__shfl_xor(t * -0x100000001ll, 1), (t ^ 1) * -0x100000001ll);
  OBSERVE(__shfl_up_sync(0xffffffff, t + 0x1p50, 2), (lane >= 2 ? t - 2 : t) + (1ll << 50));
  OBSERVE(__shfl_down(t, warpSize), t);
  OBSERVE(__shfl_sync(kAllLanes, short(-t), 3), lane - t - 3);
  const Odd odd = __shfl_sync(kAllLanes, Odd{{char(lane), 1, 2, 3, char(-lane)}}, lane + 1);
  OBSERVE(odd.bytes[0] - odd.bytes[4], (lane + 1) % warpSize * 2);
}

int main() {
  hipDeviceProp_t properties;
  int attribute;
  CHECK(hipGetDeviceProperties(&properties, 0));
  CHECK(hipDeviceGetAttribute(&attribute, hipDeviceAttributeWarpSize, 0));
  CHECK_EQ(properties.warpSize, warpSize);
  CHECK_EQ(attribute, warpSize);
  check_observations(shuffle, dim3(warpSize, 1, 2), 5);
  return pass();
}
