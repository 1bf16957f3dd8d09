// Products of matrices of halves on tensor cores, by mma.h and by PTX. C = A * transposed B, all square and by rows.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include <vector>

#include "timing.h"

namespace wmma = nvcuda::wmma;

// A block works out a square of C, in steps along K. Each of its warps has 64 rows of 32 columns.
constexpr int kTile = 128, kStep = 32, kThreads = 256;
// In halves.
constexpr int kChunk = 8;

__device__ int first_row() { return threadIdx.x / 128 * 64; }
__device__ int first_column() { return threadIdx.x / 32 % 4 * 32; }

// Calls `copy` with each row and chunk of a step that this thread is to bring, and its places in A and B.
template <class Copy>
__device__ __forceinline__ void fetch(const half *a, const half *b, int n, int k, Copy copy) {
#pragma unroll
  for (int i = 0; i < 2; i++) {
    int row = threadIdx.x / 4 + 64 * i, chunk = threadIdx.x % 4, column = k + chunk * kChunk;
    copy(row, chunk, a + size_t(blockIdx.y * kTile + row) * n + column,
         b + size_t(blockIdx.x * kTile + row) * n + column);
  }
}

// Two stages, with rows padded against bank conflicts.
__global__ void __launch_bounds__(kThreads) wmma_gemm(float *c, const half *a, const half *b, int n) {
  __shared__ __align__(32) half stages[2][2][kTile][kStep + kChunk];
  auto start = [&](int k) {
    auto &stage = stages[k / kStep % 2];
    fetch(a, b, n, k, [&](int row, int chunk, const half *from_a, const half *from_b) {
      __pipeline_memcpy_async(&stage[0][row][chunk * kChunk], from_a, 16);
      __pipeline_memcpy_async(&stage[1][row][chunk * kChunk], from_b, 16);
    });
    __pipeline_commit();
  };
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[8];
#pragma unroll
  for (int i = 0; i < 8; i++) wmma::fill_fragment(sums[i], 0.0f);
  start(0);
  for (int k = 0; k < n; k += kStep) {
    __pipeline_wait_prior(0);
    __syncthreads();
    if (k + kStep < n) start(k + kStep);
    auto &stage = stages[k / kStep % 2];
#pragma unroll
    for (int part = 0; part < kStep; part += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> x[4];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> y[2];
#pragma unroll
      for (int i = 0; i < 4; i++) wmma::load_matrix_sync(x[i], &stage[0][first_row() + 16 * i][part], kStep + kChunk);
#pragma unroll
      for (int j = 0; j < 2; j++)
        wmma::load_matrix_sync(y[j], &stage[1][first_column() + 16 * j][part], kStep + kChunk);
#pragma unroll
      for (int i = 0; i < 8; i++) wmma::mma_sync(sums[i], x[i / 2], y[i % 2], sums[i]);
    }
  }
  c += size_t(blockIdx.y * kTile + first_row()) * n + blockIdx.x * kTile + first_column();
#pragma unroll
  for (int i = 0; i < 8; i++)
    wmma::store_matrix_sync(c + size_t(i / 2 * 16) * n + i % 2 * 16, sums[i], n, wmma::mem_row_major);
}

__device__ __forceinline__ void load_tiles(unsigned (&r)[4], unsigned address) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(address));
}

// Three stages, with chunks swizzled against bank conflicts.
__global__ void __launch_bounds__(kThreads) mma_gemm(float *c, const half *a, const half *b, int n) {
  __shared__ __align__(128) half stages[3][2][kTile][kStep];
  const unsigned first = __cvta_generic_to_shared(stages), lane = threadIdx.x % 32;
  auto address = [&](unsigned stage, unsigned matrix, unsigned row, unsigned chunk) -> unsigned {
    return first + (2 * stage + matrix) * sizeof stages[0][0] + row * sizeof stages[0][0][0] +
           (chunk ^ row / 2 % 4) * 16;
  };
  auto start = [&](int k, unsigned stage) {
    if (k < n) {
      fetch(a, b, n, k, [&](int row, int chunk, const half *from_a, const half *from_b) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address(stage, 0, row, chunk)), "l"(from_a));
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address(stage, 1, row, chunk)), "l"(from_b));
      });
    }
    asm volatile("cp.async.commit_group;");
  };
  float sums[16][4] = {};
  start(0, 0);
  start(kStep, 1);
  for (int k = 0, stage = 0; k < n; k += kStep, stage = stage == 2 ? 0 : stage + 1) {
    asm volatile("cp.async.wait_group 1;");
    __syncthreads();
    start(k + 2 * kStep, stage == 0 ? 2 : stage - 1);
#pragma unroll
    for (int chunk = 0; chunk < 4; chunk += 2) {
      unsigned x[4][4], y[2][4];
#pragma unroll
      for (int i = 0; i < 4; i++)
        load_tiles(x[i], address(stage, 0, first_row() + 16 * i + lane % 16, chunk + lane / 16));
#pragma unroll
      for (int j = 0; j < 2; j++)
        load_tiles(y[j], address(stage, 1, first_column() + 16 * j + lane % 16, chunk + lane / 16));
#pragma unroll
      for (int i = 0; i < 16; i++) {
        const unsigned *p = x[i / 4], *q = y[i % 4 / 2] + i % 2;
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, "
            "%2, %3};"
            : "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
            : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(p[3]), "r"(q[0]), "r"(q[2]));
      }
    }
  }
  c += size_t(blockIdx.y * kTile + first_row() + lane / 4) * n + blockIdx.x * kTile + first_column() + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 16; i++) {
    float *place = c + size_t(i / 4 * 16) * n + i % 4 * 8;
    *reinterpret_cast<float2 *>(place) = make_float2(sums[i][0], sums[i][1]);
    *reinterpret_cast<float2 *>(place + size_t(8) * n) = make_float2(sums[i][2], sums[i][3]);
  }
}

// Small integers, so that every product is exact.
int element(size_t index) { return int(unsigned(index) * 2654435761u >> 29) - 4; }

void race(const char *name, void (*kernel)(float *, const half *, const half *, int), float *c, const half *both,
          int n) {
  const size_t count = size_t(n) * n;
  check(cudaMemset(c, 0xff, count * sizeof *c));
  auto launch = [&] { kernel<<<dim3(n / kTile, n / kTile), kThreads>>>(c, both, both + count, n); };
  report(name, launch, [&] {
    std::vector<float> result(count);
    check(cudaMemcpy(result.data(), c, count * sizeof *c, cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < count; i += count / 2000 | 1) {
      int sum = 0;
      for (int k = 0; k < n; k++) sum += element(i / n * n + k) * element(count + i % n * n + k);
      require(result[i] == sum, "a product is wrong");
    }
  });
}

int main() {
  // Eight tiles for each multiprocessor of a large GPU.
  const int n = is_large_gpu() ? 4096 : 512;
  std::vector<half> elements(2 * size_t(n) * n);
  for (size_t i = 0; i < elements.size(); i++) elements[i] = __int2half_rn(element(i));
  half *both;
  float *c;
  check(cudaMalloc(&both, elements.size() * sizeof *both));
  check(cudaMalloc(&c, size_t(n) * n * sizeof *c));
  check(cudaMemcpy(both, elements.data(), elements.size() * sizeof *both, cudaMemcpyHostToDevice));
  race("wmma_gemm", wmma_gemm, c, both, n);
  race("mma_gemm", mma_gemm, c, both, n);
}
