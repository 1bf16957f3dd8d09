// The kernels for matrix units, which other devices emulate.
// FLAGS: -O0 -lcublas
// SLOW-ON: intel mesa zink separate pocl source
// NOT-ON: system, as it takes minutes to build kernels that it never gets
// NOT-ON: dry, likewise
// NOT-ON: checked, likewise
#include "products.h"

int main() {
  const auto handle = handle_for("gpu");
  for (int skew : {0, 1}) {
    product<__half, __half, float>(handle, 133, 131, 139, kAllLayouts, skew, 2);
    product<__half, float, float>(handle, 131, 35, 523, kAllLayouts, skew);
    product<__nv_bfloat16, float, float>(handle, 133, 131, 31, {"TN"}, skew, 2);
    product<signed char, int, int>(handle, 133, 131, 267, {"TN"}, skew);
  }
  // The widest tile, on a device with the shared memory for it.
  product<__half, __half, float>(handle, 132, 260, 267, kAllLayouts, 0, 4, 0);
  product<double, double, double>(handle, 133, 131, 19, kAllLayouts, 0, 2);
  CHECK(cublasDestroy(handle));
  return pass();
}
