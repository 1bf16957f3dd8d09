typedef struct {
  int channels, plane;
  float mean[4], scale[4];
} Layout;

KERNEL(256, 1) triad(OUT(float) a, IN(float) b, IN(float) c, float scale, int n) {
  index_t i = global_index(0);
  if (i < n) a[i] = b[i] + scale * c[i];
}

KERNEL(256, 1) grid_stride(OUT(float) squares, IN(float) x, ulong n) {
  index_t stride = get_global_size(0);
  for (index_t i = global_index(0); i < (index_t)n; i += stride) squares[i] = x[i] * x[i];
}

KERNEL(256, 1) vector_add(OUT(float4) sums, IN(float4) x, IN(float4) y, int n) {
  index_t i = global_index(0);
  if (i < n) sums[i] = x[i] + y[i];
}

KERNEL(256, 1) half_axpy(OUT(half) z, IN(half) x, IN(half) y, float a, int n) {
  index_t i = global_index(0);
#if defined(cl_khr_fp16) && IDIOM != 2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
  if (i < n) z[i] = a * x[i] + y[i];
#else
  if (i < n) vstore_half(a * vload_half(i, x) + vload_half(i, y), i, z);
#endif
}

KERNEL(256, 1) struct_argument(OUT(float) out, IN(float) in, Layout layout, int n) {
  index_t i = global_index(0);
  if (i >= n) return;
  int channel = (int)i / layout.plane % layout.channels;
  out[i] = (in[i] - layout.mean[channel]) * layout.scale[channel];
}
