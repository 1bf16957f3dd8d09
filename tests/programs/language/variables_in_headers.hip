// Templated and inline device variables may stand in several files, and be used by the host alone.
// WITH: variables_in_headers.part2.hip
// ALSO-FLAGS: -fgpu-rdc
#include "check.h"

template <class T>
__device__ T scale = 2;

int use_other_file();

int main() {
  int value = 0;
  CHECK(hipMemcpyFromSymbol(&value, HIP_SYMBOL(scale<int>), sizeof value));
  CHECK_EQ(value, 2);
  CHECK_EQ(use_other_file(), 2 + 5 + 2);
  value = 7;
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(scale<int>), &value, sizeof value));
#ifdef __CLANG_RDC__
  CHECK_EQ(use_other_file(), 7 + 5 + 2);
#else
  CHECK_EQ(use_other_file(), 2 + 5 + 2);
#endif
  return pass();
}
