// Kernels over two-dimensional arrays.
#include "../benchmark.h"

constexpr int kTile = 16;

__global__ void stencil(float *out, const float *in, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  int i = y * width + x;
  out[i] = in[i - width] + in[i - 1] - 4 * in[i] + in[i + 1] + in[i + width];
}

BENCHMARK(stencil) {
  int n = bench.size(1536, 8192);
  auto in = random_array<float>(n * n);
  bench.race(stencil, dim3(n / 32, n / 8), dim3(32, 8), {std::vector<float>(n * n), in, n, n}, [&](int i) {
    bool is_inside = i % n > 0 && i % n < n - 1 && i / n > 0 && i / n < n - 1;
    return is_inside ? in[i - n] + in[i - 1] - 4 * in[i] + in[i + 1] + in[i + n] : 0;
  });
}

#define WEIGHTS {1, 4, 6, 4, 1, 4, 16, 24, 16, 4, 6, 24, 36, 24, 6, 4, 16, 24, 16, 4, 1, 4, 6, 4, 1}
__constant__ float weights[25] = WEIGHTS;

// The input has a border of two on each side.
__global__ void constant_table(float *out, const float *in, unsigned width) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (unsigned dy = 0; dy < 5; dy++) {
    for (unsigned dx = 0; dx < 5; dx++) sum += weights[dy * 5 + dx] * in[(y + dy) * (width + 4) + x + dx];
  }
  out[y * width + x] = sum;
}

BENCHMARK(constant_table) {
  int n = bench.size(1024, 8192);
  auto in = random_array<float>((n + 4) * (n + 4));
  bench.race(constant_table, dim3(n / 32, n / 8), dim3(32, 8), {std::vector<float>(n * n), in, n}, [&](int i) {
    float table[] = WEIGHTS, sum = 0;
    for (int k = 0; k < 25; k++) sum += table[k] * in[(i / n + k / 5) * (n + 4) + i % n + k % 5];
    return sum;
  });
}

__global__ void transpose(float *out, const float *in, int n) {
  __shared__ float tile[32][33];
  for (int row = 0; row < 32; row += 8) {
    tile[threadIdx.y + row][threadIdx.x] =
        in[(blockIdx.y * 32 + threadIdx.y + row) * n + blockIdx.x * 32 + threadIdx.x];
  }
  __syncthreads();
  for (int row = 0; row < 32; row += 8) {
    out[(blockIdx.x * 32 + threadIdx.y + row) * n + blockIdx.y * 32 + threadIdx.x] =
        tile[threadIdx.x][threadIdx.y + row];
  }
}

BENCHMARK(transpose) {
  int n = bench.size(1056, 8192);
  auto in = random_array<float>(n * n);
  bench.race(transpose, dim3(n / 32, n / 32), dim3(32, 8), {std::vector<float>(n * n), in, n},
             [&](int i) { return in[i % n * n + i / n]; });
}

__global__ void naive_product(float *c, const float *a, const float *b, int n) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void tiled_product(float *c, const float *a, const float *b, int n) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
  int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * kTile + x, row = blockIdx.y * kTile + y;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kTile; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

static void race_product(Benchmark &bench, void (*kernel)(float *, const float *, const float *, int)) {
  int n = bench.size(320, 2048);
  auto a = random_array<float>(n * n), b = random_array<float>(n * n);
  auto element = [&](int i) {
    double sum = 0;
    for (int k = 0; k < n; k++) sum += a[i / n * n + k] * b[k * n + i % n];
    return sum;
  };
  bench.race(kernel, dim3(n / kTile, n / kTile), dim3(kTile, kTile), {std::vector<float>(n * n), a, b, n}, element,
             1e-4);
}

BENCHMARK(naive_product) { race_product(bench, naive_product); }
BENCHMARK(tiled_product) { race_product(bench, tiled_product); }

__global__ void sparse_product(float *y, const int *starts, const int *columns, const float *values, const float *x,
                               int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

BENCHMARK(sparse_product) {
  int rows = bench.size(1 << 16, 1 << 21);
  std::vector<int> starts{0};
  for (int length : random_array<int>(rows, 16)) starts.push_back(starts.back() + 4 + length);
  auto columns = random_array<int>(starts.back(), 4096);
  for (size_t k = 0; k < columns.size(); k++) columns[k] = (columns[k] + k / 12) % rows;
  auto values = random_array<float>(starts.back()), x = random_array<float>(rows);
  auto element = [&](int row) {
    double sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[k] * x[columns[k]];
    return sum;
  };
  bench.race(sparse_product, blocks(rows, 128), 128, {x, starts, columns, values, x, rows}, element, 1e-5);
}
