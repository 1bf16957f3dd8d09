// The sum over each row of 32 threads. `partial` has a word for each thread of the group.
#if defined(SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
#define BY_WARPS __attribute__((intel_reqd_sub_group_size(32)))
float sum_of_warp(local float *partial, float value) { return sub_group_reduce_add(value); }
#else
#define BY_WARPS
float sum_of_warp(local float *partial, float value) {
  index_t thread = get_local_id(1) * get_local_size(0) + get_local_id(0);
  SYNC();
  partial[thread] = value;
  SYNC();
  for (index_t step = 16; step > 0; step >>= 1) {
    if ((thread & 31) < step) partial[thread] += partial[thread + step];
    SYNC();
  }
  return partial[thread & ~31];
}
#endif

KERNEL(32, 4) BY_WARPS quantised_product(OUT(float) out, IN(int) weights, IN(float) scales, IN(int) vector, int words) {
  local float partial[128];
  index_t row = global_index(1) + get_group_id(0) * 4;
  float sum = 0;
  for (index_t i = get_local_id(0); i < words; i += 32) {
    int x = weights[row * words + i], y = vector[i], product = 0;
    for (int shift = 0; shift < 32; shift += 8) product += (char)(x >> shift) * (char)(y >> shift);
    sum += scales[(row * words + i) / 8] * product;
  }
  sum = sum_of_warp(partial, sum);
  if (get_local_id(0) == 0) out[row] = sum;
}

KERNEL(256, 1) dequantise(OUT(float) out, IN(uchar) nibbles, IN(float) scales) {
  index_t i = global_index(0), group = i / 16, place = group * 32 + i % 16;
  out[place] = ((nibbles[i] & 15) - 8) * scales[group];
  out[place + 16] = ((nibbles[i] >> 4) - 8) * scales[group];
}

KERNEL(256, 1) BY_WARPS rms_norm(OUT(float) out, IN(float) in, IN(float) gains, int width) {
  local float partial[256], sums[8];
  index_t thread = get_local_id(0);
  in += get_group_id(0) * width, out += get_group_id(0) * width;
  float sum = 0;
  for (index_t i = thread; i < width; i += 256) sum += in[i] * in[i];
  sum = sum_of_warp(partial, sum);
  if (thread % 32 == 0) sums[thread / 32] = sum;
  SYNC();
  sum = sum_of_warp(partial, thread % 32 < 8 ? sums[thread % 32] : 0);
  float scale = rsqrt(sum / width + 1e-5f);
  for (index_t i = thread; i < width; i += 256) out[i] = in[i] * scale * gains[i];
}

KERNEL(256, 1) rotary_embedding(OUT(float) out, IN(float) in, int heads) {
  index_t i = global_index(0);
  int pair = i % 32, position = (int)(i / 32) / heads;
  float angle = position * pow(0.75f, pair), sine = sin(angle), cosine = cos(angle);
  out[2 * i] = in[2 * i] * cosine - in[2 * i + 1] * sine;
  out[2 * i + 1] = in[2 * i] * sine + in[2 * i + 1] * cosine;
}

KERNEL(256, 1) gated_activation(OUT(float) out, IN(float) in, int width, int n) {
  index_t i = global_index(0);
  if (i >= n) return;
  global const float *pair = in + i / width * 2 * width + i % width;
  out[i] = pair[0] / (1 + exp(-pair[0])) * pair[width];
}

KERNEL(32, 4) BY_WARPS attention(OUT(float) out, IN(float) queries, IN(float) keys, IN(float) values, int length) {
  local float partial[128];
  index_t head = global_index(1) + get_group_id(0) * 4, own = head * 64 + get_local_id(0);
  float most = -INFINITY, total = 0, low = 0, high = 0;
  for (index_t k = 0; k < length; k++) {
    index_t at = (head * length + k) * 64 + get_local_id(0);
    float score = sum_of_warp(partial, queries[own] * keys[at] + queries[own + 32] * keys[at + 32]);
    float next = fmax(most, score), fade = exp(most - next), weight = exp(score - next);
    low = low * fade + weight * values[at];
    high = high * fade + weight * values[at + 32];
    total = total * fade + weight;
    most = next;
  }
  out[own] = low / total;
  out[own + 32] = high / total;
}
