// By-value kernel arguments keep the host's layout: tail padding, nested arrays of
// structs, packed and over-aligned structs, unions and three-element vectors.
#include "check.h"

struct Tail {
  long long q;
  char c;
};
struct Nest {
  char tag;
  short v[3];
  Tail t[2];
  bool flag;
};
struct __attribute__((packed)) Tight {
  char c;
  long long q;
  short s;
};
struct alignas(32) Roomy {
  int n;
};
union Either {
  int word;
  unsigned char bytes[7];
};

__global__ void unpack(Tail a, char gap, Nest b, Tight c, Roomy d, Either e, float3 f, long long *out) {
  int t = threadIdx.x;
  long long *o = out + t * 15;
  o[0] = a.q;
  o[1] = a.c;
  o[2] = gap;
  o[3] = b.tag;
  o[4] = b.v[t + 1];
  o[5] = b.t[t].q;
  o[6] = b.t[t].c;
  o[7] = b.flag;
  o[8] = c.c;
  o[9] = c.q;
  o[10] = c.s;
  o[11] = d.n;
  o[12] = e.bytes[5 + t];
  o[13] = (long long)f.x;
  o[14] = (long long)(t ? f.z : f.y);
}

int main() {
  Tail a = {-5000000001LL, 'a'};
  Nest b = {'n', {-1, -200, 300}, {{1LL << 40, 'x'}, {-(1LL << 50), 'y'}}, true};
  Tight c = {'t', 0x1122334455667788LL, -4321};
  Roomy d = {987654};
  Either e;
  for (int i = 0; i < 7; i++) e.bytes[i] = (unsigned char)(200 + i);
  long long got[30], *out;
  CHECK(hipMalloc((void **)&out, sizeof got));
  unpack<<<1, 2>>>(a, 'g', b, c, d, e, make_float3(10.f, 20.f, 30.f), out);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int t = 0; t < 2; t++) {
    long long want[15] = {a.q, a.c, 'g', b.tag, b.v[t + 1],     b.t[t].q, b.t[t].c,   1,
                          c.c, c.q, c.s, d.n,   e.bytes[5 + t], 10,       t ? 30 : 20};
    for (int i = 0; i < 15; i++) CHECK_EQ_AT(t * 15 + i, got[t * 15 + i], want[i]);
  }
  CHECK(hipFree(out));
  return pass();
}
