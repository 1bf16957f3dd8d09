// What the idiom kernels share. Each thread has another three of the values at which arithmetic wraps or rounds.
#include <cmath>
#include <limits>

constexpr int EDGES = 24, IDIOM_THREADS = EDGES * EDGES, IDIOMS = 48;

template <class T>
struct Operands {
  T x, y, z;
};

struct Edges {
  Operands<uint8_t> u8;
  Operands<uint16_t> u16;
  Operands<uint32_t> u32;
  Operands<uint64_t> u64;
  Operands<float> f32;
  Operands<double> f64;
};

template <class T>
T edge(int number) {
  using Limits = std::numeric_limits<T>;
  if constexpr (Limits::is_integer) {
    const T top = Limits::max() / 2 + 1, half = T(1) << 4 * sizeof(T);
    const T sizes[] = {1, 2, 3, 7, 32, 127, 128, T(half - 1), half, T(top - 1), T(0x9e3779b97f4a7c15)};
    return number < 2 ? number * top : number % 2 ? T(0 - sizes[number / 2 - 1]) : sizes[number / 2 - 1];
  } else {
    const T sizes[] = {
        0, 0.1, 0.5, 1, 2.5, 3, 255, 0x1p24 - 1, 0x1p31, 0x1p32, Limits::infinity(), Limits::quiet_NaN()};
    return number % 2 ? -sizes[number / 2] : sizes[number / 2];
  }
}

template <class T>
Operands<T> operands(int thread) {
  return {edge<T>(thread % EDGES), edge<T>(thread / EDGES), edge<T>((thread * 7 + thread / EDGES * 5) % EDGES)};
}

// NaN's bits differ between devices.
template <class T>
SMALL u64 bits_of(T x) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &x, sizeof x);
  return x != x ? 1 : bits;
}

template <class To, class From>
SMALL To whole(From x) {
  return x > -1 && x < 128 || std::is_signed_v<To> && x > -129 && x < 0 ? To(x) : To(9);
}

using Idioms = void(const Edges &in, u64 *results);

#define RESULT(place) results[(place) * IDIOM_THREADS]

template <Idioms *idioms>
__global__ void idiom_kernel(const Edges *edges, u64 *results) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const Edges in = edges[thread];
  idioms(in, results + thread);
}

template <Idioms *idioms>
bool idioms_agree(u64 seed) {
  std::vector<u64> expected(IDIOMS * IDIOM_THREADS), got(expected.size());
  Edges edges[IDIOM_THREADS], *device_edges;
  for (int t = 0; t < IDIOM_THREADS; t++) {
    edges[t] = {operands<uint8_t>(t),  operands<uint16_t>(t), operands<uint32_t>(t),
                operands<uint64_t>(t), operands<float>(t),    operands<double>(t)};
    idioms(edges[t], &expected[t]);
  }
  u64 *results;
  hipMalloc(&device_edges, sizeof edges);
  hipMalloc(&results, got.size() * sizeof(u64));
  hipMemcpy(device_edges, edges, sizeof edges, hipMemcpyHostToDevice);
  hipMemset(results, 0, got.size() * sizeof(u64));
  idiom_kernel<idioms><<<IDIOM_THREADS / 64, 64>>>(device_edges, results);
  hipMemcpy(got.data(), results, got.size() * sizeof(u64), hipMemcpyDeviceToHost);
  const bool ran = hipGetLastError() == hipSuccess;
  hipFree(device_edges);
  hipFree(results);
  for (int i = 0; i < IDIOMS * IDIOM_THREADS; i++) {
    if (ran && got[i] == expected[i]) continue;
    printf("seed %llu differs: result %d of thread %d is %llx, not %llx\n", seed, i / IDIOM_THREADS, i % IDIOM_THREADS,
           got[i], expected[i]);
    return false;
  }
  return true;
}
