// Products of floats on matrix units, which other devices emulate. TF32 holds their small integers exactly.
// FLAGS: -O0 -lcublas
// SLOW-ON: intel mesa zink separate pocl source
// NOT-ON: system, as it takes minutes to build kernels that it never gets
// NOT-ON: dry, likewise
// NOT-ON: checked, likewise
#include "products.h"

int main() {
  const auto handle = handle_for("gpu");
  CHECK(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
  product<float, float, float>(handle, 70, 45, 77, kAllLayouts, 0, 2);
  product<float, float, float>(handle, 133, 131, 51, kAllLayouts, 0, 2);
  product<float, float, float>(handle, 132, 260, 267, {"NT"}, 0, 4, 0);
  CHECK(cublasDestroy(handle));
  return pass();
}
