// Device functions may recurse, directly or mutually, to a small depth that differs
// between threads, and may hand a callee the address of a caller's local.
#include "check.h"

const int NODES = 63;

__host__ __device__ unsigned fold_tree(const unsigned *tree, int at) {
  if (at >= NODES) return 1;
  unsigned left = fold_tree(tree, 2 * at + 1), right = fold_tree(tree, 2 * at + 2);
  return (left * 3 + tree[at]) ^ (right * 5);
}
__host__ __device__ void pong(int depth, unsigned *result);
__host__ __device__ void ping(int depth, unsigned *result) {
  unsigned below = 2;
  if (depth > 0) pong(depth - 1, &below);
  *result = below * below + depth;
}
__host__ __device__ void pong(int depth, unsigned *result) {
  unsigned below = 3;
  if (depth > 0) ping(depth - 1, &below);
  *result = below * 7 - depth;
}
__global__ void descend(const unsigned *tree, unsigned *out) {
  int t = threadIdx.x;
  out[t] = fold_tree(tree, t);
  ping(t % 7, &out[NODES + t]);
}

int main() {
  unsigned tree[NODES], got[2 * NODES], *d, *out;
  for (int i = 0; i < NODES; i++) tree[i] = i * 2654435761u;
  CHECK(hipMalloc((void **)&d, sizeof tree));
  CHECK(hipMalloc((void **)&out, sizeof got));
  CHECK(hipMemcpy(d, tree, sizeof tree, hipMemcpyHostToDevice));
  descend<<<1, NODES>>>(d, out);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int t = 0; t < NODES; t++) {
    unsigned want;
    ping(t % 7, &want);
    CHECK_EQ_AT(t, got[t], fold_tree(tree, t));
    CHECK_EQ_AT(t, got[NODES + t], want);
  }
  CHECK(hipFree(d));
  CHECK(hipFree(out));
  return pass();
}
