// A function that is declared to give a value, and gives none, comes back to its caller.
// FLAGS: -Wno-return-type
#include "../warps/observations.h"

struct Owner {
  int words[8];
  __device__ ~Owner() {}
};

__host__ __device__ int store(int *out, int value) { *out = value; }
__device__ Owner store_next(int *out, int value) { *out = value + 1; }

__host__ __device__ int sign_or_nothing(int value, int *calls) {
  ++*calls;
  if (value > 0) return 1;
  if (value < -5) return -1;
}

__global__ void call(Log log, int few) {
  const int t = threadIdx.x;
  int stored = -1, next = -1, calls = 0;
  if (t < few) store(&stored, t);
  if (t >= few) store_next(&next, t);
  const int sign = sign_or_nothing(t - 10, &calls);
  OBSERVE(stored, t < few ? t : -1);
  OBSERVE(next, t < few ? -1 : t + 1);
  OBSERVE(calls, 1);
  if (t < 5 || t > 10) OBSERVE(sign, t < 5 ? -1 : 1);
}

int main(int count, char **) {
  int stored = 0, calls = 0;
  store(&stored, count + 6);
  sign_or_nothing(count - 1, &calls);
  CHECK_EQ(stored + calls, 8);
  check_observations(call, 32, 20);
  return pass();
}
