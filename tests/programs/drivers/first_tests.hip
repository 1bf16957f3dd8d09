// Intel's CPU runtime turns the tests that a kernel begins with into bounds on its threads. Exactly those must run that
// pass them, whatever the form of the test and the size of its numbers.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

constexpr int WIDTH = 256, HEIGHT = 4;

template <class T, class Test>
__global__ void mark(bool *marks, T a, T b, Test test) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (test(T(x), T(y), T(threadIdx.x), a, b)) marks[y * WIDTH + x] = true;
}

template <class T, class Test>
void check_test(bool *marks, Test test) {
  for (T a : {0, 3, 200, 5000, -7, -5000}) {
    for (T b : {0, 2, 70, 5000, -1, -5000}) {
      CHECK(hipMemset(marks, 0, WIDTH * HEIGHT));
      mark<<<dim3(WIDTH / 64, HEIGHT / 2), dim3(64, 2)>>>(marks, a, b, test);
      CHECK(hipDeviceSynchronize());
      for (int i = 0; i < WIDTH * HEIGHT; i++) CHECK_EQ_AT(i, marks[i], test(i % WIDTH, i / WIDTH, i % 64, a, b));
    }
  }
}

#define TEST(T, ...) check_test<T>(marks, [] __host__ __device__(T x, T y, T thread, T a, T b) { return __VA_ARGS__; })

int main() {
  bool *marks;
  CHECK(hipMallocManaged(&marks, WIDTH * HEIGHT));
  TEST(int, x < a && y < b);
  TEST(int, !(x >= a || y >= b));
  TEST(unsigned, x < a && y < b);
  TEST(long, thread < a && y < b);
  TEST(size_t, x < a && y < b);
  TEST(int, x < a && 70 - (x + b) < a);
  TEST(int, a - (x + b) < 0);
  TEST(int, x >= a && x <= b);
  TEST(int, (unsigned char)x < (unsigned char)a);
  TEST(long, thread == a);
  TEST(size_t, x >= a);
  return pass();
}
