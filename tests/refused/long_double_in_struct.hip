// However deep it lies in an argument, the kernel would misread it.
// EXPECT: long_double_in_struct.hip:14
// EXPECT: cannot take a long double
#include <hip/hip_runtime.h>

struct Weights {
  long double values[2];
};
struct Model {
  int count;
  Weights weights;
};

__global__ void kernel(double *out, Model model) { *out = model.weights.values[1]; }

int main() {}
