// Each thread keeps its own negated value across a barrier, however the negation is written.
#include "check.h"

constexpr int kForms = 7, kMost = 64;

template <class T>
__host__ __device__ T negated(int form, T x) {
  if (form == 0) return -x;
  if (form == 1) return x * T(-1);
  if (form == 2) return T(-0.0) - x;
  if (form == 3) return copysign(x, T(-2));
  if (form == 4) return x / T(-1);
  if (form == 5) return __builtin_bit_cast(float, __builtin_bit_cast(unsigned, float(x + 1)) ^ 0x80000000) + T(0.5);
  return -fabs(x) * 3;
}

template <class T>
__global__ void keep(T *values) {
  __shared__ T shared[kMost];
  const int t = threadIdx.x;
  T own[kForms];
#pragma unroll
  for (int form = 0; form < kForms; form++) own[form] = negated(form, values[form * kMost + t]);
  shared[t] = own[0];
  __syncthreads();
#pragma unroll
  for (int form = 0; form < kForms; form++) values[form * kMost + t] = own[form];
  values[kForms * kMost + t] = shared[t ^ 1];
}

template <class T>
void check() {
  T *values;
  CHECK(hipMallocManaged(&values, (kForms + 1) * kMost * sizeof(T)));
  // Neither fills whole vectors.
  for (int threads : {6, 42}) {
    for (int i = 0; i < kForms * kMost; i++) values[i] = i + 1;
    keep<<<1, threads>>>(values);
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < kForms * kMost; i++) {
      if (i % kMost < threads) CHECK_EQ_AT(i, values[i], negated(i / kMost, T(i + 1)));
    }
    for (int t = 0; t < threads; t++) CHECK_EQ_AT(t, values[kForms * kMost + t], -1 - (t ^ 1));
  }
}

int main() {
  check<float>();
  check<double>();
  return pass();
}
