// Host code in C, for any compiler. scale.hip and chain.hip each supply the launch.
#include <hip/hip_runtime_api.h>
#include <stdio.h>

void launch(int *value);

int main(void) {
  int value = 7, *device;
  if (hipMalloc((void **)&device, sizeof value) != hipSuccess) return 1;
  if (hipMemcpy(device, &value, sizeof value, hipMemcpyHostToDevice) != hipSuccess) return 1;
  launch(device);
  if (hipMemcpy(&value, device, sizeof value, hipMemcpyDeviceToHost) != hipSuccess) return 1;
  printf("result %d\n", value);
  return hipGetLastError() != hipSuccess;
}
