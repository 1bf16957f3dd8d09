// The twins of training.hip.

KERNEL(256, 1) adamw(OUT(float) out, IN(float) weights, IN(float) gradients, IN(float) means, IN(float) squares,
                     float rate, ulong n) {
  index_t i = global_index(0);
  if (i >= n) return;
  float mean = 0.9f * means[i] + 0.1f * gradients[i];
  float square = 0.999f * squares[i] + 0.001f * gradients[i] * gradients[i];
  out[i] = weights[i] - rate * (mean / (sqrt(square) + 1e-3f) + 0.1f * weights[i]);
}

KERNEL(32, 8) bias_gradient(OUT(float) out, IN(float) in, int rows, int width) {
  local float partial[8][32];
  index_t column = global_index(0), x = get_local_id(0), y = get_local_id(1);
  float sum = 0;
  for (index_t row = y; row < rows; row += 8) sum += in[row * width + column];
  partial[y][x] = sum;
  SYNC();
  if (y != 0) return;
  for (int warp = 1; warp < 8; warp++) sum += partial[warp][x];
  out[column] = sum;
}

KERNEL(256, 1) permute_heads(OUT(float) out, IN(float) in, int tokens, int heads, int channels, int n) {
  index_t i = global_index(0);
  if (i >= n) return;
  index_t channel = i % channels, token = i / channels % tokens, head = i / channels / tokens % heads;
  index_t batch = i / channels / tokens / heads;
  out[i] = in[((batch * tokens + token) * heads + head) * channels + channel];
}
