// The device functions of CUDA 12: atomics with a scope, and those for dynamic programming.
// SLOW-ON: pocl system zink neo
#include <cuda_fp8.h>

#include "expect.h"

struct Shared {
  int sum, least, tickets;
  unsigned long long bits;
  float total;
  double most;
  unsigned words[12];
};

__global__ void update(Shared *it, unsigned a, unsigned b) {
  const int t = threadIdx.x;
  __nv_atomic_add(&it->sum, t, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_min(&it->least, 5 - t, __NV_ATOMIC_ACQ_REL);
  __nv_atomic_or(&it->bits, 1ull << t, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_fetch_sub(&it->total, 0.5f, __NV_ATOMIC_RELAXED);
  int seen = __nv_atomic_load_n(&it->tickets, __NV_ATOMIC_ACQUIRE);
  while (
      !__nv_atomic_compare_exchange_n(&it->tickets, &seen, seen + 2, true, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED)) {
  }
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  if (syncthreads_count(t % 2) != 20 || t) return;
  double value = 2.5, old;
  __nv_atomic_store(&it->most, &value, __NV_ATOMIC_RELAXED);
  __nv_atomic_load(&it->most, &old, __NV_ATOMIC_RELAXED);
  __nv_atomic_exchange(&it->most, &(value = old * 2), &old, __NV_ATOMIC_RELAXED);

  bool high, low;
  unsigned *word = it->words;
  *word++ = __vimax3_s16x2(a, b, 0x00010001);
  *word++ = __vimin3_u16x2(a, b, 0xffff0001);
  *word++ = __viaddmax_s16x2(a, a, b);
  *word++ = __viaddmin_s16x2_relu(a, 0, b);
  *word++ = __vimax_s32_relu(a, -1);
  *word++ = __viaddmin_u32(a, b, ~0u);
  *word++ = __vibmax_s16x2(a, b, &high, &low);
  *word++ = high * 2 + low;
  *word++ = __nv_bswap32(a);
  *word++ = __half_as_ushort(htanh_approx(__float2half(20)));
}

int main() {
  Shared *it;
  SUCCEEDS(cudaMallocManaged(&it, sizeof *it));
  *it = {};
  update<<<1, 40>>>(it, 0xfffe7000, 0x00030005);
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(it->sum == 780 && it->least == -34 && it->tickets == 80 && it->bits == (1ull << 40) - 1);
  EXPECT(it->total == -20 && it->most == 5);
  const unsigned want[] = {0x00037000, 0x00030001, 0x00030005, 5, 0, 0x00017005, 0x00037000, 1, 0x0070feff, 0x3c00};
  for (int i = 0; i < 10; i++) EXPECT(it->words[i] == want[i]);

  const __nv_fp8x2_storage_t scales = __nv_cvt_float2_to_e8m0x2({3, 0.25f}, __NV_SATFINITE, cudaRoundPosInf);
  EXPECT(scales == (125 << 8 | 129) && __nv_cvt_e8m0x2_to_bf162raw(scales).x == 0x4080);
  puts("PASS");
}
