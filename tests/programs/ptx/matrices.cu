// `mma.sync`, `ldmatrix`, `movmatrix` and mma.h, on small integers, whose products are exact. nvcc builds this too.
// FLAGS: -arch=sm_80
// SLOW-ON: pocl system source zink radeonsi neo mesa
#include <cuda_bf16.h>
#include <mma.h>

#include <type_traits>

#include "cuda/expect.h"

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;

// Two warps multiply different matrices.
constexpr int warps = 2, most = 256;

__host__ __device__ int a_at(int warp, int row, int k) { return (row * 5 + k * k + warp) % 7 - 3; }
__host__ __device__ int b_at(int warp, int k, int column) { return (k * 3 + column * column + 2 * warp) % 5 - 2; }
__host__ __device__ int c_at(int row, int column) { return row * 3 - column; }

struct Result {
  int elements[warps][most];
};

// The bits of an element, for each type of `mma`. Unsigned ones are offset by 3.
enum Type { f16, bf16, tf32, s8, u8, s4, b1 };
__host__ __device__ constexpr int bits_in(Type type) {
  return type < tf32 ? 16 : type == tf32 ? 32 : type < s4 ? 8 : type == s4 ? 4 : 1;
}
__host__ __device__ int value_as(Type type, int x) { return type == u8 ? x + 200 : type == b1 ? x & 1 : x; }
__device__ unsigned encode(Type type, int x) {
  if (type == f16) return __half_as_ushort(__int2half_rn(x));
  if (type == bf16) return __float_as_uint(x) >> 16;
  // The hardware ignores the lowest bits.
  if (type == tf32) return __float_as_uint(x) | (x ? 0xfff : 0);
  return value_as(type, x) & ((1 << bits_in(type)) - 1);
}

// The registers as the PTX manual lays them out.
struct Registers {
  unsigned a[4], b[2], c[4];
  int warp = threadIdx.x / 32, group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;

  __device__ Registers(Type of_a, Type of_b, int rows) : a(), b() {
    const int bits = bits_in(of_a), count = 32 / bits;
#pragma unroll 1
    for (int j = 0; j < count; j++) {
      for (int i = 0; i < 4; i++) {
        a[i] |= encode(of_a, a_at(warp, group + i % (rows / 8) * 8, (i / (rows / 8) * 4 + member) * count + j))
                << j * bits;
      }
      for (int i = 0; i < 2; i++) b[i] |= encode(of_b, b_at(warp, (i * 4 + member) * count + j, group)) << j * bits;
    }
    for (int i = 0; i < 4; i++) c[i] = of_a < s8 ? __float_as_uint(c_at(row(i), column(i))) : c_at(row(i), column(i));
  }
  __device__ int row(int i) const { return group + i / 2 * 8; }
  __device__ int column(int i) const { return member * 2 + i % 2; }
  __device__ void store(Result *result, bool are_floats) const {
    for (int i = 0; i < 4; i++)
      result->elements[warp][row(i) * 8 + column(i)] = are_floats ? int(__uint_as_float(c[i])) : int(c[i]);
  }
};

#define INSTRUCTIONS(X)                                              \
  X(16, 16, f16, f16, "m16n8k16.row.col.f32.f16.f16.f32", DEEP)      \
  X(16, 8, bf16, bf16, "m16n8k8.row.col.f32.bf16.bf16.f32", SHALLOW) \
  X(16, 8, tf32, tf32, "m16n8k8.row.col.f32.tf32.tf32.f32", DEEP)    \
  X(16, 32, s8, u8, "m16n8k32.row.col.s32.s8.u8.s32", DEEP)          \
  X(8, 16, s8, s8, "m8n8k16.row.col.satfinite.s32.s8.s8.s32", SMALL) \
  X(16, 32, s4, s4, "m16n8k32.row.col.s32.s4.s4.s32", SHALLOW)       \
  X(8, 128, b1, b1, "m8n8k128.row.col.s32.b1.b1.s32.and.popc", SMALL)
#define DEEP "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
#define SHALLOW "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3};"
#define SMALL "{%0, %1}, {%4}, {%8}, {%0, %1};"

__global__ void instructions(Result *result){
#define RUN(rows, depth, of_a, of_b, name, operands)                                     \
  {                                                                                      \
    Registers r(of_a, of_b, rows);                                                       \
    asm("mma.sync.aligned." name " " operands                                            \
        : "+r"(r.c[0]), "+r"(r.c[1]), "+r"(r.c[2]), "+r"(r.c[3])                         \
        : "r"(r.a[0]), "r"(r.a[1]), "r"(r.a[2]), "r"(r.a[3]), "r"(r.b[0]), "r"(r.b[1])); \
    r.store(result++, of_a < s8);                                                        \
  }
    INSTRUCTIONS(RUN)}

// Volta's shape, in which two quads of lanes make a product. Those of the second quad are kept.
__global__ void quads(Result *result) {
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32, lower = lane / 16 * 4, member = lane % 4;
  const bool is_kept = lane / 4 % 4 == 1;
  auto row = [=](int i) { return lower + (lane & 1) + (i & 2); };
  auto column = [=](int i) { return (i & 4) + (lane & 2) + (i & 1); };
  unsigned a[2] = {}, b[2] = {}, h[4] = {};
  float f[8];
  for (int i = 0; i < 4; i++) {
    a[i / 2] |= encode(f16, is_kept * a_at(warp, lower + member, i)) << i % 2 * 16;
    b[i / 2] |= encode(f16, b_at(warp, member, lower + i)) << i % 2 * 16;
  }
  for (int i = 0; i < 8; i++) {
    f[i] = c_at(row(i), column(i));
    h[i / 2] |= encode(f16, c_at(lower + member, i)) << i % 2 * 16;
  }
  asm("mma.sync.aligned.m8n8k4.row.row.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11},"
      "{%0, %1, %2, %3, %4, %5, %6, %7};"
      : "+f"(f[0]), "+f"(f[1]), "+f"(f[2]), "+f"(f[3]), "+f"(f[4]), "+f"(f[5]), "+f"(f[6]), "+f"(f[7])
      : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]));
  asm("mma.sync.aligned.m8n8k4.row.row.f16.f16.f16.f16 {%0, %1, %2, %3}, {%4, %5}, {%6, %7}, {%0, %1, %2, %3};"
      : "+r"(h[0]), "+r"(h[1]), "+r"(h[2]), "+r"(h[3])
      : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]));
  for (int i = 0; i < 8 && is_kept; i++) {
    result[0].elements[warp][row(i) * 8 + column(i)] = int(f[i]);
    result[1].elements[warp][(lower + member) * 8 + i] = __half2int_rn(__ushort_as_half(h[i / 2] >> i % 2 * 16));
  }
}

// Each element is its own index. Only the second warp goes on, and its lanes give their rows backwards.
__global__ void tiles(unsigned (*out)[32]) {
  __shared__ __align__(16) unsigned short elements[32][8];
  for (int i = threadIdx.x; i < 256; i += blockDim.x) elements[i / 8][i % 8] = i;
  __syncthreads();
  if (threadIdx.x < 32) return;
  const unsigned lane = threadIdx.x % 32, address = __cvta_generic_to_shared(elements[31 - lane]);
  unsigned r[7];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(address));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
               : "=r"(r[4]), "=r"(r[5])
               : "l"(elements[31 - lane]));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[6]) : "r"(r[0]));
  for (int i = 0; i < 7; i++) out[i][lane] = r[i];
}

// D = 2 * A * B + C. NVIDIA's GPUs read shared memory by other instructions than global, so A may lie in either.
template <int M, int N, int K, class T, class Memory, class Sum, class LayoutA, class LayoutB>
__global__ void fragments(Result *result, Memory (*global)[M * K]) {
  constexpr bool a_has_rows = std::is_same<LayoutA, row_major>::value,
                 b_has_rows = std::is_same<LayoutB, row_major>::value;
  __shared__ __align__(32) Memory a[warps][M * K], b[warps][K * N];
  __shared__ __align__(32) Sum c[warps][M * N];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  Memory *of_a = global ? global[warp] : a[warp];
  for (int i = lane; i < M * K; i += 32)
    of_a[i] = Memory(float(a_has_rows ? a_at(warp, i / K, i % K) : a_at(warp, i % M, i / M)));
  for (int i = lane; i < K * N; i += 32)
    b[warp][i] = Memory(float(b_has_rows ? b_at(warp, i / N, i % N) : b_at(warp, i % K, i / K)));
  for (int i = lane; i < M * N; i += 32) c[warp][i] = Sum(float(c_at(i % M, i / M)));
  __syncthreads();

  wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> x;
  wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> y;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> z, product;
  wmma::load_matrix_sync(x, of_a, a_has_rows ? K : M);
  wmma::load_matrix_sync(y, b[warp], b_has_rows ? N : K);
  wmma::load_matrix_sync(z, c[warp], M, wmma::mem_col_major);
  wmma::fill_fragment(product, Sum(0.0f));
  wmma::mma_sync(product, x, y, product);
  wmma::mma_sync(z, x, y, z);
  for (int i = 0; i < z.num_elements; i++) z.x[i] = z.x[i] + product.x[i];
  wmma::store_matrix_sync(c[warp], z, N, wmma::mem_row_major);
  __syncthreads();
  for (int i = lane; i < M * N; i += 32) result->elements[warp][i] = int(float(c[warp][i]));
}

// Parts of bytes, and a sum that saturates.
__global__ void small_fragments(int (*out)[64], const unsigned *words) {
  using namespace wmma::experimental;
  wmma::fragment<wmma::matrix_a, 8, 8, 32, precision::s4, row_major> nibbles;
  wmma::fragment<wmma::matrix_b, 8, 8, 32, precision::s4, col_major> minus_twos;
  wmma::fragment<wmma::accumulator, 8, 8, 32, int> sums;
  wmma::load_matrix_sync(nibbles, words, 32);
  wmma::fill_fragment(minus_twos, -2);
  wmma::fill_fragment(sums, -0x7fffff00);
  wmma::mma_sync(sums, nibbles, minus_twos, sums, true);
  wmma::store_matrix_sync(out[0], sums, 8, wmma::mem_row_major);

  wmma::fragment<wmma::matrix_a, 8, 8, 128, precision::b1, row_major> rows;
  wmma::fragment<wmma::matrix_b, 8, 8, 128, precision::b1, col_major> columns;
  wmma::fragment<wmma::accumulator, 8, 8, 128, int> distances;
  wmma::load_matrix_sync(rows, words, 128);
  wmma::load_matrix_sync(columns, words, 128);
  wmma::fill_fragment(distances, 0);
  wmma::bmma_sync(distances, rows, columns, distances);
  wmma::store_matrix_sync(out[1], distances, 8, wmma::mem_col_major);
}

void check(const char *name, const Result &result, int rows, int columns, int depth, int factor, Type of_a = f16,
           Type of_b = f16) {
  int wrong = 0;
  for (int warp = 0; warp < warps; warp++) {
    for (int i = 0; i < rows * columns; i++) {
      int sum = c_at(i / columns, i % columns);
      for (int k = 0; k < depth; k++)
        sum += factor * value_as(of_a, a_at(warp, i / columns, k)) * value_as(of_b, b_at(warp, k, i % columns));
      wrong += result.elements[warp][i] != sum;
    }
  }
  expect(__LINE__, name, wrong == 0, false);
}

template <int M, int N, int K, class T, class Sum, class LayoutA, class LayoutB, class Memory = T>
void check_fragments(const char *name, Result *result, void *global = nullptr) {
  fragments<M, N, K, T, Memory, Sum, LayoutA, LayoutB>
      <<<1, 32 * warps>>>(result, static_cast<Memory(*)[M * K]>(global));
  SUCCEEDS(cudaDeviceSynchronize());
  check(name, *result, M, N, K, 2);
}

int main() {
  Result *results;
  SUCCEEDS(cudaMallocManaged(&results, 8 * sizeof *results));
  instructions<<<1, 32 * warps>>>(results);
  SUCCEEDS(cudaDeviceSynchronize());
  const Result *next = results;
#define CHECK(rows, depth, of_a, of_b, name, operands) check(name, *next++, rows, 8, depth, 1, of_a, of_b);
  INSTRUCTIONS(CHECK)

  quads<<<1, 32 * warps>>>(results);
  SUCCEEDS(cudaDeviceSynchronize());
  check("m8n8k4 with floats", results[0], 8, 8, 4, 1);
  check("m8n8k4 with halves", results[1], 8, 8, 4, 1);

  auto out = reinterpret_cast<unsigned (*)[32]>(results);
  tiles<<<1, 64>>>(out);
  SUCCEEDS(cudaDeviceSynchronize());
  auto element = [](unsigned tile, unsigned row, unsigned column) { return (31 - 8 * tile - row) * 8 + column; };
  for (unsigned lane = 0; lane < 32; lane++) {
    const unsigned major = lane / 4, minor = lane % 4 * 2;
    for (int i = 0; i < 4; i++) EXPECT(out[i][lane] == (element(i, major, minor) | element(i, major, minor + 1) << 16));
    for (int i = 0; i < 2; i++)
      EXPECT(out[4 + i][lane] == (element(i, minor, major) | element(i, minor + 1, major) << 16));
    EXPECT(out[6][lane] == out[4][lane]);
  }

  check_fragments<16, 16, 16, half, float, row_major, col_major>("half", results);
  check_fragments<8, 32, 16, half, half, col_major, row_major>("half sums", results);
  check_fragments<32, 8, 16, __nv_bfloat16, float, col_major, row_major>("bfloat16", results, results + 1);
  check_fragments<16, 16, 8, wmma::precision::tf32, float, row_major, row_major, float>("tf32", results);
  check_fragments<16, 16, 16, signed char, int, col_major, col_major>("int8", results);
  check_fragments<8, 8, 4, double, double, row_major, col_major>("double", results);

  // Each nibble is the number of its row.
  auto small = reinterpret_cast<int (*)[64]>(results + 1);
  for (int i = 0; i < 32; i++) out[0][i] = i / 4 * 0x11111111;
  small_fragments<<<1, 32>>>(small, out[0]);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int i = 0; i < 64; i++) {
    EXPECT(small[0][i] == -0x7fffff00 - 64 * (i / 8 < 4 ? i / 8 : 4));
    EXPECT(small[1][i] == 32 * __builtin_popcount(i / 8 ^ i % 8));
  }
  puts("PASS");
}
