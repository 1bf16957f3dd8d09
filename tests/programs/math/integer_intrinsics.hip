// Integer intrinsics, bit casts, min and max, and hinted loads and stores agree with plain code on the host.
#include "check.h"

#include <bitset>
#include <random>
#include <vector>

using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;

template <class To, class From>
__host__ __device__ To as(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

u64 field(u64 word, u32 offset, u32 width) { return width ? word >> offset << (64 - width) >> (64 - width) : 0; }
i64 signed_field(u64 word, u32 offset, u32 width) { return i64(word >> offset << (64 - width)) >> (64 - width); }

u64 reversed(u64 word, int width) {
  u64 result = 0;
  for (int i = 0; i < width; ++i) result |= field(word, i, 1) << (width - 1 - i);
  return result;
}

u32 picked(u64 bytes, u32 selectors) {
  u32 result = 0;
  for (int i = 0; i < 32; i += 8) {
    u32 selector = field(selectors, i, 8);
    bool is_full = selector < 12 ? field(bytes, selector % 4 * 16 + 15, 1) : selector > 12;
    result |= (selector < 8 ? field(bytes, selector * 8, 8) : is_full * 0xffu) << i;
  }
  return result;
}

int trailing_zeros(u64 word, int width) {
  int count = 0;
  while (count < width && !field(word, count, 1)) ++count;
  return count;
}

u32 permuted(u64 bytes, u32 selector) {
  u32 result = 0;
  for (int i = 0; i < 4; ++i) result |= field(bytes, 8 * field(selector, 4 * i, 3), 8) << 8 * i;
  return result;
}

u32 nth_set_bit(u64 mask, int base, int offset) {
  std::vector<u32> found;
  for (int place = 0; place < 64; ++place)
    if (field(mask, place, 1) && (offset > 0 ? place >= base : offset < 0 ? place <= base : place == base))
      found.push_back(place);
  if (int(found.size()) < std::max(abs(offset), 1)) return ~0u;
  return found[offset > 0 ? offset - 1 : offset < 0 ? found.size() + offset : 0];
}

u64 inserted(u64 word, u64 bits, u32 offset, u32 width) {
  std::bitset<128> result = word;
  for (u32 i = 0; i < width; ++i) result[offset + i] = field(bits, i, 1);
  return (result & std::bitset<128>(~0ull)).to_ullong();
}

template <class Read>
i64 dot(Read read, u32 a, u32 b, int width) {
  i64 sum = 0;
  for (int offset = 0; offset < 32; offset += width) sum += read(a, offset, width) * read(b, offset, width);
  return sum;
}

// X(on the device, on the host), of u32 a, b and c, the same as int i and j, and u64 p and q.
// clang-format off
#define CASES(X)                                                                                          \
  X(__popc(a), std::bitset<32>(a).count())                                                                \
  X(__popcll(p), std::bitset<64>(p).count())                                                              \
  X(__clz(i), trailing_zeros(reversed(a, 32), 32))                                                        \
  X(__clzll(p), trailing_zeros(reversed(p, 64), 64))                                                      \
  X(__ffs(i), (trailing_zeros(a, 32) + 1) % 33)                                                           \
  X(__ffsll(p), (trailing_zeros(p, 64) + 1) % 65)                                                         \
  X(__lastbit_u32_u32(a), a ? trailing_zeros(a, 32) : ~0u)                                                \
  X(__lastbit_u32_u64(p), p ? trailing_zeros(p, 64) : ~0u)                                                \
  X(__brev(a), reversed(a, 32))                                                                           \
  X(__brevll(p), reversed(p, 64))                                                                         \
  X(__byte_perm(a, b, c), permuted(u64(b) << 32 | a, c))                                                  \
  X(__builtin_amdgcn_perm(a, b, c & 0x0f0f1f0f), picked(u64(a) << 32 | b, c & 0x0f0f1f0f))                \
  X(__mul24(i, j), int(signed_field(a, 0, 24) * signed_field(b, 0, 24)))                                  \
  X(__umul24(a, b), u32(field(a, 0, 24) * field(b, 0, 24)))                                               \
  X(__mulhi(i, j), signed_field(i64(i) * j, 32, 32))                                                      \
  X(__umulhi(a, b), field(u64(a) * b, 32, 32))                                                            \
  X(__mul64hi(p, q), __int128(i64(p)) * i64(q) >> 64)                                                     \
  X(__umul64hi(p, q), (unsigned __int128)p * q >> 64)                                                     \
  X(__hadd(i, j), (i64(i) + j) >> 1)                                                                      \
  X(__rhadd(i, j), (i64(i) + j + 1) >> 1)                                                                 \
  X(__uhadd(a, b), (u64(a) + b) / 2)                                                                      \
  X(__urhadd(a, b), (u64(a) + b + 1) / 2)                                                                 \
  X(__sad(i, j, c), u32(llabs(i64(i) - j) + c))                                                           \
  X(__usad(a, b, c), u32(llabs(i64(a) - b) + c))                                                          \
  X(__funnelshift_l(a, b, c), field(u64(b) << 32 | a, 32 - c % 32, 32))                                   \
  X(__funnelshift_lc(a, b, c % 40), field(u64(b) << 32 | a, 32 - std::min(c % 40, 32u), 32))              \
  X(__funnelshift_r(a, b, c), field(u64(b) << 32 | a, c % 32, 32))                                        \
  X(__funnelshift_rc(a, b, c % 40), field(u64(b) << 32 | a, std::min(c % 40, 32u), 32))                   \
  X(__fns(a, b % 32, j % 9), nth_set_bit(a, b % 32, j % 9))                                               \
  X(__fns32(a, c % 32, j % 9), nth_set_bit(a, c % 32, j % 9))                                             \
  X(__fns64(p, c % 64, j % 9), nth_set_bit(p, c % 64, j % 9))                                             \
  X(__bitextract_u32(a, b, c), field(a, b % 32, c % 32))                                                  \
  X(__bitextract_u64(p, b, c), field(p, b % 64, c % 64))                                                  \
  X(__bitinsert_u32(a, q, b, c), u32(inserted(a, q, b % 32, c % 32)))                                     \
  X(__bitinsert_u64(p, q, b, c), inserted(p, q, b % 64, c % 64))                                          \
  X(__dp4a(i, j, int(c)), int(dot(signed_field, a, b, 8) + c))                                            \
  X(__dp4a(a, b, c), u32(dot(field, a, b, 8) + c))                                                        \
  X(__builtin_amdgcn_sdot4(i, j, int(c), false), int(dot(signed_field, a, b, 8) + c))                     \
  X(__builtin_amdgcn_udot8(a, b, c, true), std::min<i64>(dot(field, a, b, 4) + c, UINT_MAX))              \
  X(amd_mixed_dot(as<short2>(a), as<short2>(b), j, true),                                                 \
    std::clamp<i64>(dot(signed_field, a, b, 16) + j, INT_MIN, INT_MAX))                                   \
  X(amd_mixed_dot(as<uchar4>(a), as<uchar4>(b), c, false), u32(dot(field, a, b, 8) + c))                  \
  X(abs(i | 1), llabs(i | 1))                                                                             \
  X(labs(long(p) / 4) + llabs(long(q) / 4), labs(long(p) / 4) + llabs(long(q) / 4))                                        \
  X(min(i, j), std::min(i, j))                                                                            \
  X(max(a, j), std::max(a, b))                                                                            \
  X(min(p, size_t(q)), std::min(p, q))                                                                    \
  X(max(short(i), i64(q)), std::max<i64>(short(i), q))                                                    \
  X(umin(a, b) ^ ullmax(p, q) ^ llmin(p, q), std::min(a, b) ^ std::max(p, q) ^ std::min<i64>(p, q))       \
  X(__float_as_int(min(float(i), NAN)), as<int>(float(i)))                                                \
  X(__isnanf(as<float>(a | 0x7f000000)), std::isnan(as<float>(a | 0x7f000000)))                           \
  X(__finite(as<double>(p | 0x7fe0ull << 48)), std::isfinite(as<double>(p | 0x7fe0ull << 48)))            \
  X(__float_as_uint(max(NAN, float(i))), as<u32>(float(i)))                                               \
  X(as<u32>(__int_as_float(i)) + as<u32>(__uint_as_float(b)), a + b)                                      \
  X(__double_as_longlong(__int2double_rn(i)), as<i64>(double(i)))                                         \
  X(__double2hiint(__uint2double_rn(a)), as<i64>(double(a)) >> 32)                                        \
  X(__double2loint(__longlong_as_double(p)), int(p))                                                      \
  X(as<u64>(__hiloint2double(i, j)), u64(a) << 32 | b)                                                    \
  X(__ldg(&s.p) + __ldca(&s.q) + __ldcs(&s.c) + __ldlu(&s.c), p + q + c + c)                              \
  X(__ldcg(&s.p) + __ldcv(&s.c), p + c)                                                                   \
  X((__stwb(&s.stored[0], a), __stcg(&s.stored[1], b), s.stored[0] - s.stored[1]), a - b)                 \
  X((__stcs(&s.stored[0], b), __stwt(&s.stored[1], c), s.stored[0] - s.stored[1]), b - c)
// clang-format on

#define NAME(call, ...) #call,
const char *const NAMES[] = {CASES(NAME)};

struct Sample {
  u64 p, q;
  u32 c, stored[2];
  u64 results[std::size(NAMES)];
};

#define OPERANDS             \
  u64 p = s.p, q = s.q;      \
  u32 a = p, b = q, c = s.c; \
  int i = a, j = b, index = 0
#define ON_DEVICE(call, ...) s.results[index++] = call;
#define ON_HOST(call, ...)                                                                      \
  if (s.results[index++] != u64(__VA_ARGS__)) {                                                 \
    printf("%s with p=%#llx q=%#llx c=%#x: got %#llx\n", #call, p, q, c, s.results[index - 1]); \
    return false;                                                                               \
  }

__global__ void compute(Sample *samples) {
  Sample &s = samples[blockIdx.x * blockDim.x + threadIdx.x];
  OPERANDS;
  CASES(ON_DEVICE)
}

bool is_right(const Sample &s) {
  OPERANDS;
  CASES(ON_HOST)
  return true;
}

int main() {
  const u64 edges[] = {0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0x80008000, 1ull << 63, ~0ull};
  std::mt19937_64 random(3);
  std::vector<Sample> samples;
  for (u64 p : edges)
    for (u64 q : edges) samples.push_back({p, q, u32(edges[random() % 8])});
  while (samples.size() < 1024) samples.push_back({random() >> random() % 64, random(), u32(random())});

  const size_t bytes = samples.size() * sizeof(Sample);
  Sample *on_device;
  CHECK(hipMalloc(&on_device, bytes));
  CHECK(hipMemcpy(on_device, samples.data(), bytes, hipMemcpyHostToDevice));
  compute<<<samples.size() / 64, 64>>>(on_device);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(samples.data(), on_device, bytes, hipMemcpyDeviceToHost));
  for (const Sample &sample : samples) CHECK_THAT(is_right(sample));
  return pass();
}
