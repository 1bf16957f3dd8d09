// What every generated program starts with. These helpers keep its operations free of undefined behaviour.
// FLAGS: -ffp-contract=off -fno-strict-aliasing -w
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <type_traits>

#define BOTH __host__ __device__
#define SMALL __host__ __device__ inline __attribute__((always_inline))

using u64 = unsigned long long;
using u128 = unsigned __int128;
using i24 = _BitInt(24);
using u40 = unsigned _BitInt(40);
using i65 = _BitInt(65);
using Lanes = unsigned __attribute__((ext_vector_type(4)));
using Shorts = unsigned short __attribute__((ext_vector_type(8)));

// A pointer starts in the first half of a row, and is indexed by less than a half.
constexpr int THREADS = 16, ROW = 16;
// Unrolled, these loops would cost more to build than the code under test.
#define FOR_ROW _Pragma("nounroll") for (int i = 0; i < ROW; i++)

struct __attribute__((packed)) Bits {
  unsigned low : 9;
  int middle : 22;
  long long high : 41;
  short tail;
};
union Word {
  u64 whole;
  unsigned halves[2];
  unsigned char bytes[8];
};
struct Record {
  char tag;
  Bits bits;
  unsigned *pointer;
  short row[3];
};
struct Pair {
  u64 hash;
  unsigned *pointer;
};
struct Rows {
  unsigned *global, *shared, *dynamic;
};

// Wraps, through an unsigned type that is at least as wide.
template <class T>
using Wide = std::conditional_t<(sizeof(T) > 8), u128, std::conditional_t<(sizeof(T) > 4), u64, unsigned>>;
template <class T>
SMALL T quotient(T x, T y) {
  return y == T(0) || y == T(-1) ? x : T(x / y);
}
template <class T>
SMALL T rest(T x, T y) {
  return y == T(0) || y == T(-1) ? x : T(x % y);
}
template <class T>
SMALL T least(T x, T y) {
  return x < y ? x : y;
}
template <class T>
SMALL T clamped_sum(T x, T y) {
  T sum;
  return __builtin_add_overflow(x, y, &sum) ? y : sum;
}
template <class T>
SMALL T clamped_product(T x, T y) {
  T product;
  return __builtin_mul_overflow(x, y, &product) ? x : product;
}
// Keeps clear of NaN, whose bits differ between devices, and of denormals, which some flush.
template <class T>
SMALL T tame(T x) {
  T limit = sizeof(T) == 2 ? T(100) : T(1e9), size = x < 0 ? T(-x) : x;
  return size < limit && T(size * limit) > 1 ? x : T(1.5);
}
template <class T>
SMALL void mix(u64 &hash, T x) {
  u128 bits = 0;
  if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, _Float16>) {
    __builtin_memcpy(&bits, &x, sizeof x);
  } else {
    bits = u128(x);
  }
  hash = (hash ^ hash >> 29) * 0x100000001b3 + u64(bits) + 3 * u64(bits >> 64);
}

using Body = Pair(Rows, Record, unsigned *, u64, int);

template <Body *body>
SMALL u64 run(Rows rows, int thread, u64 seed) {
  u64 hash = seed * 0x9e3779b97f4a7c15 + u64(thread) * 0x632be59bd9b4e019;
  FOR_ROW rows.global[i] = hash >> i, rows.shared[i] = hash >> 2 * i, rows.dynamic[i] = i;
  hash = body(rows, {char(hash), {}, rows.global, {1, 2, short(thread)}}, rows.global + 1, hash, 2).hash;
  FOR_ROW mix(hash, rows.global[i] + 3 * rows.shared[i] + 5 * rows.dynamic[i]);
  return hash;
}

template <Body *body>
__global__ void kernel(unsigned *global, u64 *hashes, u64 seed) {
  __shared__ unsigned shared[THREADS][ROW];
  extern __shared__ unsigned dynamic[];
  int thread = threadIdx.x;
  hashes[thread] = run<body>({global + thread * ROW, shared[thread], dynamic + thread * ROW}, thread, seed);
}

template <Body *body>
bool agrees(u64 seed) {
  unsigned *global, rows[3][ROW];
  u64 *hashes, got[THREADS];
  hipDeviceSetLimit(hipLimitStackSize, 4096);
  hipMalloc(&global, THREADS * sizeof rows[0]);
  hipMalloc(&hashes, sizeof got);
  kernel<body><<<1, THREADS, THREADS * sizeof rows[0]>>>(global, hashes, seed);
  hipMemcpy(got, hashes, sizeof got, hipMemcpyDeviceToHost);
  bool same = hipGetLastError() == hipSuccess;
  for (int thread = 0; thread < THREADS; thread++) {
    same &= got[thread] == run<body>({rows[0], rows[1], rows[2]}, thread, seed);
  }
  hipFree(global);
  hipFree(hashes);
  if (!same) printf("seed %llu differs\n", seed);
  return same;
}
