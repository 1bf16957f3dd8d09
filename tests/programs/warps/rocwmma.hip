// rocWMMA's fragments, on small integers, whose products are exact. The matrices have odd strides.
// ALSO-FLAGS: -mwavefrontsize64
// SLOW-ON: pocl system source zink radeonsi neo mesa
#include <rocwmma/rocwmma.hpp>

#include "check.h"

using namespace rocwmma;

// C += A * B, in place, and a copy of A in the other layout.
template <int M, int K, class T, class Sum>
__global__ void multiply(const T *a, const T *b, Sum *c, T *copy) {
  fragment<matrix_a, M, M, K, T, row_major> x;
  fragment<matrix_a, M, M, K, T, col_major> same;
  fragment<matrix_b, M, M, K, T, row_major> y;
  fragment<accumulator, M, M, K, Sum> product;
  fragment<accumulator, M, M, K, Sum, col_major> z;
  load_matrix_sync(x, a, K + 1);
  load_matrix_sync(y, b, M + 1);
  fill_fragment(product, Sum(0));
  mma_sync(product, x, y, product);
  load_matrix_sync(z, c, M + 1);
  for (unsigned i = 0; i < z.num_elements; i++) z.x[i] += product[i];
  store_matrix_sync(c, z, M + 1, mem_col_major);
  for (unsigned i = 0; i < x.size(); i++) same[i] = x[i];
  store_matrix_sync(copy, same, M);
}

template <int M, int K, class T, class Sum>
void check(int scale = 1) {
  struct Data {
    T a[M][K + 1], b[K][M + 1], copy[K][M];
    Sum c[M][M + 1];
  } *data;
  CHECK(hipMallocManaged(&data, sizeof *data));
  auto a = [=](int row, int k) { return ((row * 5 + k * k) % 7 - 3) * scale; };
  auto b = [](int k, int column) { return (k * 3 + column * column) % 5 - 2; };
  for (int i = 0; i < M; i++) {
    for (int k = 0; k < K; k++) data->a[i][k] = T(float(a(i, k))), data->b[k][i] = T(float(b(k, i)));
    for (int j = 0; j < M; j++) data->c[j][i] = Sum(i - 2 * j);
  }
  multiply<M, K><<<1, Constants::AMDGCN_WAVE_SIZE>>>(data->a[0], data->b[0], data->c[0], data->copy[0]);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < M * M; i++) {
    int sum = i / M - 2 * (i % M);
    for (int k = 0; k < K; k++) sum += a(i / M, k) * b(k, i % M);
    CHECK_EQ_AT(i, int(data->c[i % M][i / M]), sum);
  }
  for (int i = 0; i < M * K; i++) CHECK_EQ_AT(i, int(float(data->copy[i % K][i / K])), a(i / K, i % K));
  CHECK(hipFree(data));
}

int main() {
  check<16, 16, float16_t, float32_t>();
  check<16, 32, int8_t, int32_t>();
  // These need more bits than tf32 has.
  check<16, 4, float32_t, float32_t>(100001);
  return pass();
}
