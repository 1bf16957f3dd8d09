// A static constructor may launch a kernel of its own file, and a static destructor may still use the result.
#include "check.h"

__global__ void store(int *out, int value) { *out = value; }

struct Early {
  int *device;

  Early() {
    CHECK(hipMalloc(&device, sizeof(int)));
    store<<<1, 1>>>(device, 17);
    CHECK(hipGetLastError());
  }

  ~Early() {
    CHECK_EQ(value(), 17);
    store<<<1, 1>>>(device, 18);
    CHECK_EQ(value(), 18);
    pass();
  }

  int value() const {
    int value = 0;
    CHECK(hipMemcpy(&value, device, sizeof value, hipMemcpyDeviceToHost));
    return value;
  }
} early;

int main() {}
