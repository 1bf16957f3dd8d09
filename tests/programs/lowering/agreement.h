// Runs one function on the device and on the host, which is the reference.
#pragma once

#include "check.h"

using u64 = unsigned long long;
#define BOTH __host__ __device__

template <u64 (*function)(int)>
__global__ void evaluate(u64 *results) {
  results[threadIdx.x] = function(threadIdx.x);
}

template <u64 (*function)(int)>
void check_agreement() {
  constexpr int THREADS = 64;
  u64 *device, results[THREADS];
  CHECK(hipMalloc(&device, sizeof results));
  evaluate<function><<<1, THREADS>>>(device);
  CHECK(hipMemcpy(results, device, sizeof results, hipMemcpyDeviceToHost));
  for (int thread = 0; thread < THREADS; thread++) CHECK_EQ_AT(thread, results[thread], function(thread));
  CHECK(hipFree(device));
}
