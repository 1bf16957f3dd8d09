// rocPRIM's reduction, scans and selection, over more blocks than a warp has lanes, with a ragged last one.
// ALSO-FLAGS: -mwavefrontsize64
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
// CHECK-FINDS: unwritten, as the look-back reads its padding
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_select.hpp>

#include "primitives.h"

// x -> scale * x + shift. Composition does not commute, and the value is too wide to share a word with a block's flag.
struct Affine {
  unsigned long long scale, shift;
};

struct Compose {
  __host__ __device__ Affine operator()(Affine f, Affine g) const {
    return {g.scale * f.scale, g.scale * f.shift + g.shift};
  }
};

int main() {
  constexpr size_t count = 300007;
  unsigned *in = scrambled(count), *out = managed<unsigned>(count), *kept = managed<unsigned>(1);

  for (size_t size : {size_t(0), size_t(1), count}) {
    with_storage([&](void *storage, size_t &bytes) { return rocprim::reduce(storage, bytes, in, out, 7u, size); });
    CHECK_EQ(*out, std::accumulate(in, in + size, 7u));
  }

  with_storage(
      [&](void *storage, size_t &bytes) { return rocprim::exclusive_scan(storage, bytes, in, out, 5u, count); });
  for (unsigned i = 0, sum = 5; i < count; sum += in[i++]) CHECK_EQ_AT(i, out[i], sum);

  Affine *steps = managed<Affine>(count), *composed = managed<Affine>(count), want = {1, 0};
  for (size_t i = 0; i < count; i++) steps[i] = {in[i] | 1, i};
  with_storage([&](void *storage, size_t &bytes) {
    return rocprim::inclusive_scan(storage, bytes, steps, composed, count, Compose());
  });
  for (size_t i = 0; i < count; i++) {
    want = Compose()(want, steps[i]);
    CHECK_EQ_AT(i, composed[i].scale, want.scale);
    CHECK_EQ_AT(i, composed[i].shift, want.shift);
  }

  auto is_kept = [] __host__ __device__(unsigned x) { return x % 3 == 0; };
  with_storage(
      [&](void *storage, size_t &bytes) { return rocprim::select(storage, bytes, in, out, kept, count, is_kept); });
  CHECK_EQ(*kept, std::remove_if(in, in + count, std::not_fn(is_kept)) - in);
  for (size_t i = 0; i < *kept; i++) CHECK_EQ_AT(i, out[i], in[i]);
  return pass();
}
