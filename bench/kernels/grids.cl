constant float weights[25] = {1, 4, 6, 4, 1, 4, 16, 24, 16, 4, 6, 24, 36, 24, 6, 4, 16, 24, 16, 4, 1, 4, 6, 4, 1};

KERNEL(32, 8) stencil(OUT(float) out, IN(float) in, int width, int height) {
  index_t x = global_index(0), y = global_index(1);
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  index_t i = y * width + x;
  out[i] = in[i - width] + in[i - 1] - 4 * in[i] + in[i + 1] + in[i + width];
}

KERNEL(32, 8) constant_table(OUT(float) out, IN(float) in, int width) {
  index_t x = global_index(0), y = global_index(1);
  float sum = 0;
  for (int dy = 0; dy < 5; dy++) {
    for (int dx = 0; dx < 5; dx++) sum += weights[dy * 5 + dx] * in[(y + dy) * (width + 4) + x + dx];
  }
  out[y * width + x] = sum;
}

KERNEL(32, 8) transpose(OUT(float) out, IN(float) in, int n) {
  local float tile[32][33];
  index_t x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
  for (int row = 0; row < 32; row += 8) tile[y + row][x] = in[(top + y + row) * n + left + x];
  SYNC();
  for (int row = 0; row < 32; row += 8) out[(left + y + row) * n + top + x] = tile[x][y + row];
}

KERNEL(16, 16) naive_product(OUT(float) c, IN(float) a, IN(float) b, int n) {
  index_t column = global_index(0), row = global_index(1);
  if (row >= n || column >= n) return;
  float sum = 0;
  for (index_t k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

KERNEL(16, 16) tiled_product(OUT(float) c, IN(float) a, IN(float) b, int n) {
  local float a_tile[16][16], b_tile[16][16];
  index_t x = get_local_id(0), y = get_local_id(1), column = global_index(0), row = global_index(1);
  float sum = 0;
  for (index_t start = 0; start < n; start += 16) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    SYNC();
    for (int k = 0; k < 16; k++) sum += a_tile[y][k] * b_tile[k][x];
    SYNC();
  }
  c[row * n + column] = sum;
}

KERNEL(128, 1) sparse_product(OUT(float) y, IN(int) starts, IN(int) columns, IN(float) values, IN(float) x, int rows) {
  index_t row = global_index(0);
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row], end = starts[row + 1]; k < end; k++) sum += values[k] * x[columns[k]];
  y[row] = sum;
}
