// Leaves the result in partial[0].
#define TREE(partial, combine)                                                                \
  SYNC();                                                                                     \
  for (index_t step = 128; step > 0; step >>= 1) {                                            \
    if (thread < step) partial[thread] = combine(partial[thread], partial[thread + step]);    \
    SYNC();                                                                                   \
  }
#define ADD(x, y) ((x) + (y))

// Hillis and Steele's scan, within segments.
#define SCAN(sums, segment)                                                     \
  SYNC();                                                                       \
  for (index_t distance = 1; distance < segment; distance *= 2) {               \
    int earlier = (thread & segment - 1) >= distance ? sums[thread - distance] : 0; \
    SYNC();                                                                     \
    sums[thread] += earlier;                                                    \
    SYNC();                                                                     \
  }

KERNEL(256, 1) tree_reduction(OUT(int) sums, IN(int) in) {
  local int partial[256];
  index_t thread = get_local_id(0);
  partial[thread] = in[global_index(0)];
  TREE(partial, ADD)
  if (thread == 0) sums[get_group_id(0)] = partial[0];
}

KERNEL(256, 1) shuffle_reduction(OUT(int) sums, IN(int) in) {
  local int partial[256];
  index_t thread = get_local_id(0);
#ifdef SUB_GROUPS
  int sum = sub_group_reduce_add(in[global_index(0)]);
  if (get_sub_group_local_id() == 0) partial[get_sub_group_id()] = sum;
  SYNC();
  for (uint group = 1; thread == 0 && group < get_num_sub_groups(); group++) partial[0] += partial[group];
#else
  partial[thread] = in[global_index(0)];
  TREE(partial, ADD)
#endif
  if (thread == 0) sums[get_group_id(0)] = partial[0];
}

KERNEL(256, 1) block_scan(OUT(int) out, IN(int) in) {
  local int sums[256];
  index_t thread = get_local_id(0), i = global_index(0);
  sums[thread] = in[i];
  SCAN(sums, 256)
  out[i] = sums[thread];
}

KERNEL(256, 1)
#if defined(SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
__attribute__((intel_reqd_sub_group_size(32))) warp_scan(OUT(int) out, IN(int) in) {
  out[global_index(0)] = sub_group_scan_inclusive_add(in[global_index(0)]);
}
#else
warp_scan(OUT(int) out, IN(int) in) {
  local int sums[256];
  index_t thread = get_local_id(0), i = global_index(0);
  sums[thread] = in[i];
  SCAN(sums, 32)
  out[i] = sums[thread];
}
#endif

KERNEL(256, 1) histogram(OUT(uint) counts, IN(uchar) bytes, int n) {
  local uint own[256];
  index_t thread = get_local_id(0), stride = get_global_size(0);
  own[thread] = 0;
  SYNC();
  for (index_t i = global_index(0); i < n; i += stride) atomic_inc(&own[bytes[i]]);
  SYNC();
  atomic_add(&counts[thread], own[thread]);
}

KERNEL(256, 1) softmax(OUT(float) out, IN(float) in, int width) {
  local float largest[256], sums[256];
  index_t thread = get_local_id(0);
  in += get_group_id(0) * width;
  out += get_group_id(0) * width;
  float most = -INFINITY, sum = 0;
  for (index_t i = thread; i < width; i += 256) most = fmax(most, in[i]);
  largest[thread] = most;
  TREE(largest, fmax)
  most = largest[0];
  for (index_t i = thread; i < width; i += 256) sum += exp(in[i] - most);
  sums[thread] = sum;
  TREE(sums, ADD)
  float scale = 1 / sums[0];
  for (index_t i = thread; i < width; i += 256) out[i] = exp(in[i] - most) * scale;
}
