// rocThrust, in a file that ends in .cu and includes Thrust before any header of HIP's.
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
// NOT-ON: checked, as reduce_by_key stores its count at an address that only AMD's GPUs take
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <map>

#include "primitives.h"

static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP);

int main() {
  constexpr int count = 10007;
  unsigned *values = scrambled(count);
  std::map<unsigned, unsigned> want;
  for (int i = 0; i < count; i++) want[values[i] % 101] += values[i];

  const std::vector<unsigned> on_host(values, values + count);
  thrust::device_vector<unsigned> sorted = on_host, keys(count), distinct(count), sums(count);
  thrust::sort(sorted.begin(), sorted.end(), [] __device__(unsigned a, unsigned b) { return a % 101 < b % 101; });
  thrust::transform(sorted.begin(), sorted.end(), keys.begin(), thrust::placeholders::_1 % 101u);
  auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), sorted.begin(), distinct.begin(), sums.begin());
  CHECK_EQ(size_t(ends.first - distinct.begin()), want.size());

  const thrust::host_vector<unsigned> got_keys = distinct, got_sums = sums;
  int i = 0;
  for (auto [key, sum] : want) {
    CHECK_EQ_AT(i, got_keys[i], key);
    CHECK_EQ_AT(i, got_sums[i], sum);
    i++;
  }
  return pass();
}
