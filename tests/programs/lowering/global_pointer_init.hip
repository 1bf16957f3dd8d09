// __device__, __constant__ and function-local static variables may be initialised with
// addresses of other device variables or literals, and these match what the host sees.
#include "check.h"

struct Link {
  const Link *next;
  int value;
};
struct Span {
  const int *from;
  int count;
};

__device__ int cells[8] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ int *fourth = &cells[3];
__device__ Link tail_link = {nullptr, 40};
__device__ Link head_link = {&tail_link, 2};
__device__ const char *word = "harbour";
__constant__ Span spans[2] = {{&cells[1], 2}, {&cells[4], 4}};

__device__ int *cursor() {
  static int *at = &cells[6];
  return at--;
}
__global__ void follow(int *out, int one) {
  out[0] = *fourth;
  out[1] = 0;
  for (const Link *l = &head_link; l; l = l->next) out[1] += l->value;
  out[2] = word[one + 2];
  out[3] = spans[one].from[spans[one].count - 1];
  out[4] = *cursor();
  Span own[2] = {{&cells[0], 1}, {&cells[2], 1}};
  out[5] = *own[one].from;
}

int main() {
  int got[6], *out, *base, *seen, fresh = -70;
  CHECK(hipMalloc((void **)&out, sizeof got));
  for (int round = 0; round < 2; round++) {
    follow<<<1, 1>>>(out, 1);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
    const int want[6] = {round ? fresh : 7, 42, 'b', 19, round ? 13 : 17, 5};
    for (int i = 0; i < 6; i++) CHECK_EQ_AT(round * 6 + i, got[i], want[i]);
    CHECK(hipMemcpyToSymbol(HIP_SYMBOL(cells), &fresh, sizeof fresh, 3 * sizeof(int)));
  }
  CHECK(hipGetSymbolAddress((void **)&base, HIP_SYMBOL(cells)));
  CHECK(hipMemcpyFromSymbol(&seen, HIP_SYMBOL(fourth), sizeof seen));
  CHECK_EQ(seen - base, 3);
  CHECK(hipFree(out));
  return pass();
}
