// The host may have filled the array.
// EXPECT: long_double_behind_pointer.hip:12
// EXPECT: a long double in memory that the host may reach
#include <hip/hip_runtime.h>

struct Sample {
  long double value;
  int count;
};

__global__ void kernel(double *out, const void *samples) {
  const Sample first = *static_cast<const Sample *>(samples);
  *out = first.value;
}

int main() {}
