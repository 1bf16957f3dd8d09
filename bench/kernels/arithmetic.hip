// Kernels that are bound by arithmetic.
#include "../benchmark.h"

__global__ void n_body(float *potentials, const float4 *bodies, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 own = bodies[i];
  float sum = 0;
  for (int j = 0; j < n; j++) {
    float4 other = bodies[j];
    float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
    sum += other.w * rsqrtf(x * x + y * y + z * z + 0.01f);
  }
  potentials[i] = sum;
}

BENCHMARK(n_body) {
  int n = bench.size(2048, 1 << 16);
  auto bodies = random_array<float>(4 * n);
  auto potential = [&](int i) {
    double sum = 0;
    for (int j = 0; j < n; j++) {
      float square = 0.01f;
      for (int k = 0; k < 3; k++)
        square += (bodies[4 * j + k] - bodies[4 * i + k]) * (bodies[4 * j + k] - bodies[4 * i + k]);
      sum += bodies[4 * j + 3] / std::sqrt(square);
    }
    return sum;
  };
  bench.race(n_body, blocks(n, 128), 128, {std::vector<float>(n), bodies, n}, potential, 1e-3);
}

template <class Real>
__host__ __device__ Real normal_distribution(Real x) {
  Real k = 1 / (1 + Real(0.2316419) * fabs(x));
  Real series = Real(-0.356563782) + k * (Real(1.781477937) + k * (Real(-1.821255978) + k * Real(1.330274429)));
  Real tail = Real(0.398942280) * exp(-x * x / 2) * k * (Real(0.31938153) + k * series);
  return x > 0 ? 1 - tail : tail;
}

template <class Real>
__host__ __device__ Real call_price(Real price, Real years, Real rate, Real volatility) {
  Real spread = volatility * sqrt(years);
  Real d = (log(price) + (rate + volatility * volatility / 2) * years) / spread;
  return price * normal_distribution(d) - exp(-rate * years) * normal_distribution(d - spread);
}

__global__ void black_scholes(float *calls, const float *prices, const float *years, float rate, float volatility,
                              int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) calls[i] = call_price(prices[i] + 0.5f, years[i] + 0.25f, rate, volatility);
}

BENCHMARK(black_scholes) {
  int n = bench.size(1 << 20, 1 << 25);
  auto prices = random_array<float>(n), years = random_array<float>(n, 4);
  bench.race(
      black_scholes, blocks(n, 256), 256, {std::vector<float>(n), prices, years, 0.02f, 0.3f, n},
      [&](size_t i) { return call_price(prices[i] + 0.5, years[i] + 0.25, 0.02, 0.3); }, 1e-5);
}

// A loop whose length differs from thread to thread.
__host__ __device__ int collatz_steps(unsigned x, int limit) {
  int steps = 0;
  for (; x > 1 && steps < limit; steps++) x = x % 2 ? 3 * x + 1 : x / 2;
  return steps;
}

__global__ void divergent_loop(int *steps, int limit) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  steps[i] = collatz_steps(i, limit);
}

BENCHMARK(divergent_loop) {
  int n = bench.size(1 << 17, 1 << 23);
  bench.race(divergent_loop, n / 256, 256, {std::vector<int>(n), 500}, [](size_t i) { return collatz_steps(i, 500); });
}

__host__ __device__ double polynomial_steps(double x, int steps) {
  for (int step = 0; step < steps; step++) x = (x * 0.25 + 0.5) * x + 0.125;
  return x;
}

__global__ void double_precision(float *out, const float *in, int steps) {
  size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  out[i] = polynomial_steps(in[i], steps);
}

BENCHMARK(double_precision) {
  int n = bench.size(1 << 18, 1 << 24);
  auto in = random_array<float>(n);
  bench.race(
      double_precision, n / 256, 256, {std::vector<float>(n), in, 100},
      [&](size_t i) { return polynomial_steps(in[i], 100); }, 1e-6);
}
