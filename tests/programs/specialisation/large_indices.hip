// Unsigned indices keep their meaning past 2^31 and where they wrap, after a launch in which they were small.
#include "check.h"

constexpr unsigned kThreads = 512;

__global__ void mark(unsigned char *bytes, unsigned long long *indices, unsigned first, unsigned back) {
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  indices[thread] = first + thread;
  bytes[first + thread - back] = thread % 251 + 1;
}

void check(unsigned char *bytes, unsigned long long *indices, unsigned first, unsigned back) {
  unsigned char marks[kThreads];
  unsigned long long got[kThreads];
  CHECK(hipMemset(bytes + (first - back), 0, kThreads));
  mark<<<2, kThreads / 2>>>(bytes, indices, first, back);
  CHECK(hipMemcpy(marks, bytes + (first - back), sizeof marks, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(got, indices, sizeof got, hipMemcpyDeviceToHost));
  for (unsigned i = 0; i < kThreads; i++) {
    CHECK_EQ_AT(i, got[i], static_cast<unsigned long long>(first + i));
    CHECK_EQ_AT(i, marks[i] + 0u, i % 251 + 1);
  }
}

int main() {
  unsigned char *small, *large;
  unsigned long long *indices;
  CHECK(hipMalloc(&small, 4096));
  CHECK(hipMalloc(&indices, kThreads * sizeof *indices));
  check(small, indices, 100, 50);
  for (unsigned first : {0x7fffff9cu, 0xffffff9cu}) check(small, indices, first, first - 8);

  // Mesa has no allocation this large.
  hipError_t status = hipMalloc(&large, (size_t{1} << 31) + 4096);
  if (status != hipErrorOutOfMemory) {
    CHECK(status);
    check(large, indices, 0x7fffff9c, 0);
  }
  return pass();
}
