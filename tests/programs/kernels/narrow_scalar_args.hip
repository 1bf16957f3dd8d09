// bool, char, short and one-byte enum arguments arrive with the right value and sign,
// also through hipLaunchKernel when the bytes next to each argument are not zero.
#include <cstring>

#include "check.h"

enum class Mode : unsigned char { Off = 1, On = 250 };

__global__ void widen(bool yes, signed char sc, bool no, unsigned char uc, short ss, int *out, unsigned short us,
                      Mode mode) {
  out[0] = yes;
  out[1] = sc;
  out[2] = no ? 40 : 50;
  out[3] = uc;
  out[4] = ss;
  out[5] = us;
  out[6] = (int)mode;
}

static void verify(int *out) {
  int got[7], want[7] = {1, -100, 50, 200, -30000, 60000, 250};
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < 7; i++) CHECK_EQ_AT(i, got[i], want[i]);
  CHECK(hipMemset(out, 0xff, sizeof got));
}

int main() {
  int *out;
  CHECK(hipMalloc((void **)&out, 7 * sizeof(int)));
  hipLaunchKernelGGL(widen, dim3(1), dim3(1), 0, 0, true, (signed char)-100, false, (unsigned char)200, (short)-30000,
                     out, (unsigned short)60000, Mode::On);
  CHECK(hipGetLastError());
  verify(out);

  struct {
    bool yes;
    signed char sc;
    bool no;
    unsigned char uc;
    short ss;
    unsigned short us;
    Mode mode;
    unsigned char rest[7];
  } a;
  memset(&a, 0xcd, sizeof a);
  a.yes = true;
  a.sc = -100;
  a.no = false;
  a.uc = 200;
  a.ss = -30000;
  a.us = 60000;
  a.mode = Mode::On;
  void *args[] = {&a.yes, &a.sc, &a.no, &a.uc, &a.ss, &out, &a.us, &a.mode};
  CHECK(hipLaunchKernel((const void *)widen, dim3(1), dim3(1), args, 0, 0));
  verify(out);
  CHECK(hipFree(out));
  return pass();
}
