// Each file launches its own instance of a kernel template, which sees that file's variables.
// WITH: per_file.other.cu
// ALSO-FLAGS: -O0 -g -fPIC
#include "per_file.h"

int main() {
  int *out;
  CHECK(cudaMallocManaged(&out, sizeof *out));
  CHECK_EQ(through_this_file(1, out), 11);
  CHECK_EQ(through_other_file(2, out), 22);
  CHECK_EQ(through_this_file(3, out), 33);
  store<5><<<1, 1>>>(out);
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(*out, 5);
  return pass();
}
