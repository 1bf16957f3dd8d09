// __device__, __constant__ and __managed__ variables, templated and static ones, initialisers that hold addresses, and
// tables of megabytes keep their values between launches and answer to the symbol API.
#include "check.h"

#include <vector>

struct Primes {
  int values[256] = {};
  constexpr Primes() {
    for (int candidate = 2, found = 0; found < 256; ++candidate) {
      bool prime = true;
      for (int i = 0; i < found && values[i] * values[i] <= candidate; ++i) prime &= candidate % values[i] != 0;
      if (prime) values[found++] = candidate;
    }
  }
};

const int BIG = 1 << 21;

__device__ int counter = 5;
static __device__ short file_local[3] = {1, 2, 3};
namespace inner {
__constant__ float weights[4] = {0.5f};
}
__constant__ Primes primes;
__managed__ long long managed = 40;
template <class T>
__device__ T by_type = T(sizeof(T));
__device__ unsigned zeroed[BIG];
__device__ const unsigned char sparse[BIG] = {9, 8, 7};
__device__ __align__(256) char aligned[1];
__device__ struct {
  const char *name;
  int *target;
  const int *prime;
} links = {"links", &counter, &primes.values[3]};

__device__ int next_ticket() {
  static int ticket = 100;
  return ticket++;
}

__global__ void use(int i, long long *out) {
  static const int squares[] = {0, 1, 4, 9};
  *out++ = counter++;
  *out++ = file_local[i]++;
  *out++ = inner::weights[i] * 10;
  *out++ = primes.values[i + 254];
  *out++ = managed += 1;
  *out++ = by_type<char> ++*100 + by_type<long> ++;
  *out++ = zeroed[BIG - i]++ + sparse[i] + sparse[BIG - i];
  *out++ = uintptr_t(&aligned[i - 1]) % 256;
  *out++ = links.name[i] * 10000 + *links.target * 100 + links.prime[i];
  *out++ = next_ticket() + squares[i + 1];
}

void expect(std::vector<long long> want) {
  std::vector<long long> got(want.size());
  long long *out;
  CHECK(hipMalloc(&out, want.size() * sizeof *out));
  use<<<1, 1>>>(1, out);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got.data(), out, want.size() * sizeof *out, hipMemcpyDeviceToHost));
  CHECK(hipFree(out));
  for (size_t i = 0; i < want.size(); ++i) CHECK_EQ_AT(i, got[i], want[i]);
}

int main() {
  CHECK_EQ(managed, 40);
  expect({5, 2, 0, 1619, 41, 108, 8, 0, 'i' * 10000 + 611, 104});
  expect({6, 3, 0, 1619, 42, 209, 9, 0, 'i' * 10000 + 711, 105});

  const float weight = 2.5f;
  const short local = 70;
  const long wide = 50;
  void *address;
  size_t size;
  unsigned last;
  CHECK_EQ(managed, 42);
  managed = -5;
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(inner::weights), &weight, sizeof weight, sizeof weight));
  CHECK(hipMemcpyToSymbol(file_local, &local, sizeof local, sizeof local));
  CHECK(hipMemcpyToSymbol(by_type<long>, &wide, sizeof wide));
  CHECK(hipGetSymbolAddress(&address, counter));
  CHECK(hipMemset(address, 0, sizeof(int)));
  expect({0, 70, 25, 1619, -4, 350, 10, 0, 'i' * 10000 + 111, 106});

  CHECK(hipGetSymbolSize(&size, zeroed));
  CHECK_EQ(size, sizeof zeroed);
  CHECK(hipMemcpyFromSymbol(&last, zeroed, sizeof last, size - sizeof last));
  CHECK_EQ(last, 3u);
  CHECK_ERROR(hipMemcpyFromSymbol(&last, zeroed, sizeof last, size), hipErrorInvalidValue);
  return pass();
}
