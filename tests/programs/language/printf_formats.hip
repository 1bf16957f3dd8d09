// Device printf handles %s with literal, chosen and in-memory strings, widths, 64-bit and
// floating values and long argument lists, and keeps each call's text in one piece.
// EXPECT: thread 0 is even and reads <copper> today
// EXPECT: thread 1 is odd and reads <opper> today
// EXPECT: thread 2 is even and reads <pper> today
// EXPECT: thread 3 is odd and reads <per> today
// EXPECT: pad [   ab] [cd   ] [cop] [] 100%
// EXPECT: num -9000000000 18000000000000000000 00ff Q 2.50 -1.250e+02
// EXPECT: many 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 end
#include "check.h"

__global__ void talk(const char *text, int n, int *done) {
  int t = threadIdx.x;
  printf("thread %d is %s and reads <%s> %s\n", t, t % 2 ? "odd" : "even", text + t, "today");
  if (t == 0) {
    printf("pad [%5s] [%-5s] [%.3s] [%s] %d%%\n", "ab", "cd", text, "", n * 100);
    printf("num %lld %llu %04x %c %.2f %.3e\n", -9000000000LL * n, 18000000000000000000ULL, 255u * n, 'P' + n, 2.5f * n,
           -125.0 * n);
    printf("many %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %s\n", n, n + 1, n + 2, n + 3, n + 4,
           n + 5, n + 6, n + 7, n + 8, n + 9, n + 10, n + 11, n + 12, n + 13, n + 14, n + 15, n + 16, n + 17, n + 18,
           n + 19, "end");
  }
  done[t] = t + n;
}

int main() {
  char *text;
  int got[4], *done;
  CHECK(hipMalloc((void **)&text, 7));
  CHECK(hipMalloc((void **)&done, sizeof got));
  CHECK(hipMemcpy(text, "copper", 7, hipMemcpyHostToDevice));
  talk<<<1, 4>>>(text, 1, done);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  CHECK(hipMemcpy(got, done, sizeof got, hipMemcpyDeviceToHost));
  for (int t = 0; t < 4; t++) CHECK_EQ_AT(t, got[t], t + 1);
  CHECK(hipFree(text));
  CHECK(hipFree(done));
  return pass();
}
