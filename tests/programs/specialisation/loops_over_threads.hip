// On a CPU, blocks are merged, strided loops are turned inside out, and barriers become loops over the threads.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include <vector>

#include "check.h"

constexpr int kBlock = 128, kBlocks = 6, kInputs = 5000;

// Some threads never enter the loops, some leave a round early, and a private array lives across the barriers.
__global__ void fold(int *out, const int *in, int n, int passes) {
  __shared__ int partial[kBlock], odd;
  int thread = threadIdx.x, sum = 1, last = -1, kept[4] = {};
  if (thread == 0) odd = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + thread; i < n; i += blockDim.x * gridDim.x) {
    kept[in[i] % 4] += i;
    sum = sum * 3 % 1013 + (last = in[i]);
  }
  for (int pass = 0; pass < passes; pass++) {
    partial[thread] = sum;
    __syncthreads();
    for (int half = kBlock / 2; half > 0; half /= 2) {
      if (thread < half) partial[thread] += partial[thread + half];
      __syncthreads();
    }
    int total = partial[0];
    __syncthreads();
    if (total % 5 == 0) break;
    sum = (total + thread / 32 * 7 + thread % 32) % 100;
  }
  if (sum % 2 && thread % 64 == 3) atomicAdd(&odd, 1);
  __syncthreads();
  out[blockIdx.x * blockDim.x + thread] = sum + 1000 * last + kept[thread % 4] + odd;
}

void check_fold(int *out, const int *in, const std::vector<int> &inputs, int n, int passes) {
  int got[kBlocks * kBlock];
  fold<<<kBlocks, kBlock>>>(out, in, n, passes);
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int first = 0; first < kBlocks * kBlock; first += kBlock) {
    int sums[kBlock], rest[kBlock], odd = 0;
    for (int thread = 0; thread < kBlock; thread++) {
      int sum = 1, last = -1, kept = 0;
      for (int i = first + thread; i < n; i += kBlocks * kBlock) {
        kept += inputs[i] % 4 == thread % 4 ? i : 0;
        sum = sum * 3 % 1013 + (last = inputs[i]);
      }
      sums[thread] = sum, rest[thread] = 1000 * last + kept;
    }
    for (int pass = 0; pass < passes; pass++) {
      int total = 0;
      for (int sum : sums) total += sum;
      if (total % 5 == 0) break;
      for (int thread = 0; thread < kBlock; thread++) sums[thread] = (total + thread / 32 * 7 + thread % 32) % 100;
    }
    for (int thread = 3; thread < kBlock; thread += 64) odd += sums[thread] % 2;
    for (int i = 0; i < kBlock; i++) CHECK_EQ_AT(first + i, got[first + i], sums[i] + rest[i] + odd);
  }
}

// Only the sum of the indices along x is used, though LLVM spreads it over the address. The grid's width shows.
__global__ void place(unsigned *out, unsigned pitch) {
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  (out + blockIdx.x * blockDim.x)[y * pitch + threadIdx.x] = blockIdx.x * blockDim.x + 3 * y + threadIdx.x + gridDim.x;
}

void check_place(unsigned *out, dim3 grid) {
  unsigned width = grid.x * 16, pitch = width + 5;
  std::vector<unsigned> got(pitch * grid.y * 2);
  place<<<grid, dim3(16, 2)>>>(out, pitch);
  CHECK(hipMemcpy(got.data(), out, got.size() * sizeof(unsigned), hipMemcpyDeviceToHost));
  for (unsigned i = 0; i < got.size(); i++) {
    if (i % pitch < width) CHECK_EQ_AT(i, got[i], i % pitch + i / pitch * 3 + grid.x);
  }
}

// Rows of their own lengths, some empty, inside a strided loop.
__global__ void sum_rows(int *out, const int *in, int rows) {
  for (int row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += blockDim.x * gridDim.x) {
    int sum = 0;
    for (int k = in[row]; k < in[row + 1]; k++) sum += in[in[k]];
    out[row] = sum;
  }
}

void check_rows(int *out, const int *in, const std::vector<int> &inputs) {
  int got[kInputs - 1];
  sum_rows<<<kBlocks, kBlock>>>(out, in, kInputs - 1);
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int row = 0; row < kInputs - 1; row++) {
    int sum = 0;
    for (int k = inputs[row]; k < inputs[row + 1]; k++) sum += inputs[inputs[k]];
    CHECK_EQ_AT(row, got[row], sum);
  }
}

// Of the integers that cross the shuffles, the first two are the same in all threads, and the others only look so.
__global__ void pick_rows(int *out, const int *in, const int *rows, int width) {
  int thread = threadIdx.x, row = rows ? rows[blockIdx.x] : blockIdx.x, hops = 0;
  for (int at = row; at > 10; at = in[at] % at) hops++;
  int side = thread < 40 ? in[1] : in[2], steps = 0;
  while (in[steps] < thread % 100) steps++;
  int sum = 0;
  for (int i = thread; i < width; i += blockDim.x) sum += in[row + i];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_xor_sync(~0ull, sum, offset, 32);
  out += blockIdx.x * width;
  for (int i = thread; i < width; i += blockDim.x) out[i] = sum + in[row + i] * hops + in[side + i] * steps;
}

void check_picked_rows(int *out, const int *in, const std::vector<int> &inputs, bool has_rows, int width) {
  std::vector<int> got(kBlocks * width);
  pick_rows<<<kBlocks, kBlock>>>(out, in, has_rows ? in : nullptr, width);
  CHECK(hipMemcpy(got.data(), out, got.size() * sizeof(int), hipMemcpyDeviceToHost));
  for (int block = 0; block < kBlocks; block++) {
    int row = has_rows ? inputs[block] : block, hops = 0, sums[kBlock / 32] = {};
    for (int at = row; at > 10; at = inputs[at] % at) hops++;
    for (int i = 0; i < width; i++) sums[i % kBlock / 32] += inputs[row + i];
    for (int i = 0; i < width; i++) {
      int thread = i % kBlock, side = inputs[thread < 40 ? 1 : 2], steps = 0;
      while (inputs[steps] < thread % 100) steps++;
      CHECK_EQ_AT(i, got[block * width + i], sums[thread / 32] + inputs[row + i] * hops + inputs[side + i] * steps);
    }
  }
}

// A strided loop with barriers of its own, which a warp leaves a round before the others. Part of one would hang
// NVIDIA's.
__global__ void reverse_tiles(int *out, const int *in, int n) {
  __shared__ int tile[kBlock];
  for (int i = threadIdx.x; i < n; i += kBlock) {
    tile[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = tile[threadIdx.x ^ 7];
    __syncthreads();
  }
}

void check_tiles(int *out, const int *in, const std::vector<int> &inputs, int n) {
  std::vector<int> got(n);
  reverse_tiles<<<1, kBlock>>>(out, in, n);
  CHECK(hipMemcpy(got.data(), out, n * sizeof(int), hipMemcpyDeviceToHost));
  for (int i = 0; i < n; i++) CHECK_EQ_AT(i, got[i], inputs[i ^ 7]);
}

int main() {
  std::vector<int> inputs(kInputs);
  for (int i = 0; i < kInputs; i++) inputs[i] = i * 7919 % 101;
  int *in, *out;
  CHECK(hipMalloc(&in, kInputs * sizeof(int)));
  CHECK(hipMalloc(&out, 8 << 20));
  CHECK(hipMemcpy(in, inputs.data(), kInputs * sizeof(int), hipMemcpyHostToDevice));
  constexpr int kRounds = 4 * kBlocks * kBlock;
  for (int n : {kInputs, kRounds, kRounds - 1, kRounds + 1, 200, 0}) check_fold(out, in, inputs, n, n % 7);
  check_rows(out, in, inputs);
  for (int width : {1024, 1000, 20}) {
    for (bool has_rows : {true, false}) check_picked_rows(out, in, inputs, has_rows, width);
  }
  for (int n : {1024, 992}) check_tiles(out, in, inputs, n);
  for (unsigned blocks : {96, 97, 1}) check_place(reinterpret_cast<unsigned *>(out), dim3(blocks, 500));
  return pass();
}
