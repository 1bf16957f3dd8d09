// The tiles that a GPU gets for floats, with whole and ragged edges, and sums that are split along k.
// FLAGS: -O0 -lcublas
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
// NOT-ON: checked-mesa, as llvmpipe takes minutes to build so many checked kernels
#include "products.h"

int main() {
  const auto handle = handle_for("gpu");
  auto floats = [&](auto... arguments) { product<float, float, float>(handle, arguments...); };
  floats(261, 133, 27, kAllLayouts, 0, 2);
  floats(261, 133, 9, kAllLayouts, 1, 2);
  floats(260, 133, 9, std::vector{"NN"}, 0, 2, 0);
  floats(259, 17, 530, kAllLayouts);
  floats(16, 259, 40, kAllLayouts);
  floats(32, 31, 33, kAllLayouts, 0, 5);
  floats(65, 64, 300, kAllLayouts);
  for (int skew : {0, 1}) floats(131, 1, 9001, kAllLayouts, skew), floats(1, 70, 600, kAllLayouts, skew, 2);
  // More matrices than a grid has rows.
  floats(2, 1, 2, std::vector{"NN"}, 0, 65537);
  CHECK(cublasDestroy(handle));
  return pass();
}
