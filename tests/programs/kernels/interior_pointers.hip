// Pointers into the middle of device and pinned allocations keep their offset in fills,
// copies and kernels; a kernel may also be given a null or one-past-the-end pointer.
#include <cstring>

#include "check.h"

const int SIZE = 4096;

__global__ void blend(unsigned char *begin, unsigned char *end, const unsigned char *optional, unsigned char *echo) {
  for (long i = threadIdx.x; i < end - begin; i += blockDim.x) {
    begin[i] += optional ? *optional : 9;
    echo[i] = begin[i];
  }
}

int main() {
  static unsigned char want[SIZE], got[SIZE];
  unsigned char *d, *pinned, *mapped;
  CHECK(hipMalloc((void **)&d, SIZE));
  CHECK(hipHostMalloc((void **)&pinned, SIZE));
  for (int i = 0; i < SIZE; i++) pinned[i] = (unsigned char)(i * 7 + i / 256);
  CHECK(hipMemset(d, 0x11, SIZE));
  memset(want, 0x11, SIZE);
  CHECK(hipMemset(d + 13, 0xc4, 301));
  memset(want + 13, 0xc4, 301);
  CHECK(hipMemcpy(d + 201, pinned + 55, 999, hipMemcpyDefault));
  memcpy(want + 201, pinned + 55, 999);
  CHECK(hipMemcpy(d + 3001, d + 7, 1095, hipMemcpyDefault));
  memcpy(want + 3001, want + 7, 1095);
  CHECK(hipDeviceSynchronize());

  memset(pinned, 0, SIZE);
  CHECK(hipHostGetDevicePointer((void **)&mapped, pinned + 777, 0));
  blend<<<1, 64>>>(d + 3333, d + SIZE, nullptr, mapped);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  for (int i = 3333; i < SIZE; i++) want[i] += 9;
  for (int i = 0; i < SIZE; i++)
    CHECK_EQ_AT(i, pinned[i], i >= 777 && i < 777 + SIZE - 3333 ? want[i - 777 + 3333] : 0);
  CHECK(hipMemcpy(got, d, 5, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(got + 5, d + 5, SIZE - 5, hipMemcpyDefault));
  for (int i = 0; i < SIZE; i++) CHECK_EQ_AT(i, got[i], want[i]);
  CHECK(hipFree(d));
  CHECK(hipHostFree(pinned));
  return pass();
}
