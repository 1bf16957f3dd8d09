// Integers of more than 64 bits, which travel as limbs.
#include "agreement.h"

BOTH u64 fold(unsigned __int128 x) { return u64(x) * 3 + u64(x >> 64); }

BOTH u64 all(int n) {
  unsigned __int128 x = (unsigned __int128)(0x9e3779b97f4a7c15 * (n + 1)) << 50 | n, y = x >> (n + 7) | 1;
  __int128 negative = -__int128(x);
  _BitInt(100) odd = _BitInt(100)(negative) >> n;
  u64 hash = fold(x * y) + fold(x / y) + fold(x % y) + fold(negative / __int128(y)) + fold(negative >> 2 * n);
  return hash + fold(odd) + (x << n > y) + __builtin_clzg(y) + u64(double(x) / 0x1p64) + fold(__int128(1e30 * n));
}

int main() {
  check_agreement<all>();
  return pass();
}
