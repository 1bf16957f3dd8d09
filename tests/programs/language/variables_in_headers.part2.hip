// The second file: one variable that the first has too, and two that it has not.
#include "check.h"

template <class T>
__device__ T scale = 2;
inline __constant__ int offset = 5;

int use_other_file() {
  int shared, own;
  short other_instance;
  CHECK(hipMemcpyFromSymbol(&shared, HIP_SYMBOL(scale<int>), sizeof shared));
  CHECK(hipMemcpyFromSymbol(&own, HIP_SYMBOL(offset), sizeof own));
  CHECK(hipMemcpyFromSymbol(&other_instance, HIP_SYMBOL(scale<short>), sizeof other_instance));
  return shared + own + other_instance;
}
