// The lane-level __builtin_amdgcn_* functions that libraries written for AMD's GPUs call.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include "observations.h"

__global__ void built_ins(Log log) {
  __shared__ int slots[2 * warpSize];
  const int t = threadIdx.x, lane = t % warpSize, first = t - lane;
  OBSERVE(__builtin_amdgcn_wavefrontsize(), warpSize);
  OBSERVE(__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)), lane);
  OBSERVE(__builtin_amdgcn_ballot_w64(lane < 3), 7);
  OBSERVE(__builtin_amdgcn_uicmp(lane, 3, 36), 7);
  OBSERVE(__builtin_amdgcn_ds_bpermute((lane ^ 5) * 4, t), t ^ 5);
  OBSERVE(__builtin_amdgcn_readlane(t, 9), first + 9);
  if (lane > 4) OBSERVE(__builtin_amdgcn_readfirstlane(t), first + 5);
  OBSERVE(__builtin_amdgcn_ds_swizzle(t, 0x041f), t ^ 1);
  // Shifts each row of 16 lanes up by two.
  OBSERVE(__builtin_amdgcn_update_dpp(-1, t, 0x112, 15, 15, false), lane % 16 < 2 ? -1 : t - 2);
  OBSERVE(__builtin_amdgcn_mov_dpp(t, 0xb1, 15, 15, false), t ^ 1);
  OBSERVE(__builtin_amdgcn_ds_permute(lane / 2 * 4, t), lane < warpSize / 2 ? first + 2 * lane + 1 : 0);

  slots[t] = -t;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  OBSERVE(slots[t ^ 7], -(t ^ 7));
  __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
  __builtin_amdgcn_s_waitcnt(0);
  __builtin_amdgcn_s_barrier();
  OBSERVE(slots[t ^ warpSize], -(t ^ warpSize));

  int own = 0, *either = t % 2 ? &own : slots;
  OBSERVE(__builtin_amdgcn_is_shared((__attribute__((address_space(0))) int *)either), t % 2 == 0);
  OBSERVE(__builtin_amdgcn_is_private(either), t % 2);
}

int main() {
  check_observations(built_ins, 2 * warpSize);
  return pass();
}
