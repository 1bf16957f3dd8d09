// Switches, loops with several entries, and zero-length arrays: what SPIR-V's subset has no form for.
// ALSO-FLAGS: -O0
#include "agreement.h"

BOTH u64 switches(int n) {
  u64 sum = 0;
  switch (n) {
    case 0:
      sum += 3;
      [[fallthrough]];
    case 1:
    case 2:
      sum += 5;
      break;
    case 10 ... 20:
      return n * n;
    default:
      sum = 7;
  }
  switch (u64(n) << 40) {
    case 3ull << 40:
      return sum + 100;
    case 40ull << 40:
      return sum + 200;
  }
  return sum;
}

BOTH u64 duffs_device(int n) {
  u64 hash = 1;
  int rounds = n / 4 + 1;
  switch (n % 4) {
    do {
      case 0:
        hash = hash * 31 + 1;
      case 3:
        hash = hash * 37 + 2;
      case 2:
        hash = hash * 41 + 3;
      case 1:
        hash = hash * 43 + 4;
    } while (--rounds);
  }
  return hash;
}

// The branch after `inner` leads to both entries of the outer loop.
BOTH u64 crossed_gotos(int n) {
  u64 hash = n;
  int fuel = 20;
  if (n % 3) {
    while (hash % 5 && fuel-- > 0) {
    inner:
      hash = hash * 33 + 7;
      if (hash & 16) break;
    }
  }
  hash ^= hash >> 3;
  if (hash & 6 && fuel-- > 0) goto inner;
  return hash + fuel;
}

struct Header {
  int count;
  int none[0];
  short items[];
};

BOTH u64 flexible_member(int n) {
  alignas(Header) char storage[sizeof(Header) + 8 * sizeof(short)];
  auto *header = reinterpret_cast<Header *>(storage);
  header->count = n % 8;
  for (int i = 0; i < 8; i++) header->items[i] = n + i;
  return header->items[header->count] + sizeof header->none;
}

BOTH u64 all(int n) { return switches(n) + 1000 * flexible_member(n) + (duffs_device(n) << 20) + crossed_gotos(n); }

int main() {
  check_agreement<all>();
  return pass();
}
