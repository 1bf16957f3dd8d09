// hipCUB's radix sort is stable at each size for which rocPRIM has other kernels: one block, merging, and sweeps.
// ALSO-FLAGS: -mwavefrontsize64
// NOT-ON: checked-mesa, as it then takes llvmpipe over three minutes
// SLOW-ON: intel mesa zink pocl system source radeonsi neo
#include <hipcub/device/device_radix_sort.hpp>

#include "primitives.h"

int main() {
  constexpr int most = (1 << 20) + 77, key_bits = 16;
  unsigned *keys = scrambled(most), *sorted = managed<unsigned>(most);
  int *places = managed<int>(most), *origins = managed<int>(most);
  for (int i = 0; i < most; i++) keys[i] >>= 32 - key_bits, places[i] = i;

  for (int count : {100, 20011, most}) {
    with_storage([&](void *storage, size_t &bytes) {
      return hipcub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted, places, origins, count, 0, key_bits);
    });
    std::vector<int> want(places, places + count);
    std::sort(want.begin(), want.end(), [&](int a, int b) { return std::pair(keys[a], a) < std::pair(keys[b], b); });
    for (int i = 0; i < count; i++) {
      CHECK_EQ_AT(i, origins[i], want[i]);
      CHECK_EQ_AT(i, sorted[i], keys[want[i]]);
    }
  }
  return pass();
}
