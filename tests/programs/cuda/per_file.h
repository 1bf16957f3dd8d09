// Device variables of which each file has its own copy, and a kernel template that reads them.
#pragma once

#include <cuda_runtime.h>

#include "check.h"

static __constant__ int tens;
template <class T>
__device__ T ones;

template <class T>
__global__ void read_digits(T *out) {
  *out = 10 * tens + ones<T>;
}

static int through_this_file(int digit, int *out) {
  CHECK(cudaMemcpyToSymbol(tens, &digit, sizeof digit));
  CHECK(cudaMemcpyToSymbol(ones<int>, &digit, sizeof digit));
  read_digits<<<1, 1>>>(out);
  CHECK(cudaDeviceSynchronize());
  return *out;
}

int through_other_file(int digit, int *out);

// Only the other file defines it.
template <int VALUE>
__global__ void store(int *out);
