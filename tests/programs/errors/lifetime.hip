// HIP works before main and after it; a library of kernels can be closed while they run; and the process ends cleanly
// with work in flight.
// BESIDE: plugin.so -shared -fPIC lifetime.plugin.hip
#include <dlfcn.h>

#include "check.h"

__global__ void stir(unsigned *value, int rounds) {
  for (int i = 0; i < rounds; i++) *value = *value * 5 + 1;
}

template <class T>
T read(const T *device) {
  T value;
  CHECK(hipMemcpy(&value, device, sizeof value, hipMemcpyDeviceToHost));
  return value;
}

struct Static {
  Static() {
    CHECK(hipMalloc(&values, 2 * sizeof *values));
    CHECK(hipMemset(values, 0, 2 * sizeof *values));
    CHECK(hipStreamCreate(&stream));
  }

  ~Static() {
    stir<<<1, 1, 0, stream>>>(values, 2);
    CHECK_EQ(read(values), 31u);
    CHECK(hipStreamDestroy(stream));
    CHECK(hipFree(values));
    pass();
  }

  unsigned *values;
  hipStream_t stream;
} global;

int main() {
  int *result;
  CHECK(hipMalloc(&result, sizeof *result));
  for (int round = 0; round < 2; round++) {
    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    CHECK_THAT(plugin);
    auto start_counting = (void (*)(int *))dlsym(plugin, "start_counting");
    start_counting(result);
    start_counting(result);
    CHECK_EQ(dlclose(plugin), 0);
    CHECK_EQ(read(result), 2);
  }

  hipStream_t abandoned;
  CHECK(hipStreamCreateWithFlags(&abandoned, hipStreamNonBlocking));
  stir<<<1, 1>>>(global.values, 1);
  for (int i = 0; i < 20; i++) {
    stir<<<1, 1, 0, abandoned>>>(global.values + 1, 100000);
    CHECK(hipLaunchHostFunc(abandoned, [](void *) {}, nullptr));
  }
  CHECK(hipGetLastError());
}
