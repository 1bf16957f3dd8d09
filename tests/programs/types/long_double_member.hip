// A struct with a long double that only the host uses has the host's layout in kernels too.
// ALSO-FLAGS: -O0
#include "check.h"

struct Record {
  int before;
  long double total;
  int after;
};

// No kernel calls it.
__host__ __device__ double mean(const Record *record) { return record->total / record->after; }

__device__ Record fixed = {1, 2.5L, 300};

__global__ void add(Record argument, Record *records) {
  Record own = records[threadIdx.x];
  own.after += argument.before + argument.after + fixed.after;
  records[threadIdx.x] = own;
}

int main() {
  Record *records, copy;
  CHECK(hipMallocManaged(&records, 2 * sizeof *records));
  records[0] = {0, 0.1L, 1000}, records[1] = {0, 0.2L, 2000};
  add<<<1, 2>>>({4, 0.3L, 50}, records);
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(records[0].after == 1354 && records[1].after == 2354 && records[1].total == 0.2L);
  CHECK(hipMemcpyFromSymbol(&copy, fixed, sizeof copy));
  CHECK_THAT(copy.total == 2.5L && copy.after == 300);
  return pass();
}
