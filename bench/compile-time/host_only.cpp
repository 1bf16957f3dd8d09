// samples/square.cpp without HIP: the same work on the host, after the standard headers that its compile reads.
#include <algorithm>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

int main() {
  const size_t count = 1000000;
  std::vector<float> in(count), out(count);
  for (size_t i = 0; i < count; i++) in[i] = 1.618f + i;
  for (size_t i = 0; i < count; i++) out[i] = in[i] * in[i];

  for (size_t i = 0; i < count; i++) {
    if (out[i] != in[i] * in[i]) {
      printf("FAILED at %zu\n", i);
      return 1;
    }
  }
  puts("PASSED");
}
