// Arithmetic on half and bfloat16 is correctly rounded, comparisons treat NaN as documented, and the mathematical
// functions are within one step of the true value. The same for pairs, on the host and on the device.
#include <random>

#include "reference.h"

struct Operands {
  unsigned short a, b, c;
};

enum { EXACT = 12, APPROXIMATE = 11, RELATIONS = 12 };

template <class One, class Two>
struct Results {
  One exact[EXACT], approximate[APPROXIMATE];
  bool relations[RELATIONS], pairs_agree;

  __host__ __device__ static bool same(Two pair, One low, One high) {
    return (__heq(pair.x, low) || __hisnan(low)) && (__heq(pair.y, high) || __hisnan(high));
  }

  Results() = default;
  __host__ __device__ Results(One a, One b, One c)
      : exact{
            a + b,     a - b,    a * b,    a / b,    __hfma(a, b, c), __hadd_sat(a, b), __hmax(a, b), __hmin_nan(a, b),
            hfloor(a), hceil(a), hrint(a), htrunc(a)},
        approximate{hsqrt(a), hrsqrt(a), hrcp(a),   hexp(a), hexp2(a), hexp10(a),
                    hlog(a),  hlog2(a),  hlog10(a), hsin(a), hcos(a)},
        relations{a == b, __hne(a, b),  a<b, a <= b, a> b, a >= b,       __hequ(a, b),
                  a != b, __hltu(a, b), __hleu(a, b),      __hgtu(a, b), __hgeu(a, b)} {
    const Two ab(a, b), bc(b, c);
    pairs_agree = same(ab * bc, __hmul(a, b), __hmul(b, c)) && same(__hsub2(ab, bc), a - b, b - c) &&
                  same(__hfma2(ab, bc, -ab), __hfma(a, b, -a), __hfma(b, c, -b)) &&
                  same(h2floor(ab), hfloor(a), hfloor(b)) && same(__hlt2(ab, bc), a < b, b < c) &&
                  __hbgt2(ab, bc) == (a > b && b > c) &&
                  __hge2_mask(ab, bc) == (a >= b) * 0xffffu + (b >= c) * 0xffff0000u;
  }
  __host__ __device__ explicit Results(Operands in)
      : Results(bits_as<One>(in.a), bits_as<One>(in.b), bits_as<One>(in.c)) {}
};

double nearest(const Format &format, long double x) {
  return std::isfinite(x) ? format.rounded(x, NEAREST) : double(x);
}

// A sum that is inexact in long double is moved off any tie, toward the true sum.
long double fused(long double product, long double c) {
  const long double sum = product + c,
                    lost = std::fabs(product) > std::fabs(c) ? c - (sum - product) : product - (sum - c);
  return std::isfinite(sum) && lost != 0 ? std::nextafter(sum, lost * INFINITY) : sum;
}

template <class One, class Two>
void check_format(const Format &format, const std::vector<Operands> &operands) {
  on_both_sides<Results<One, Two>>(operands, [&](size_t i, Operands in, const Results<One, Two> &got) {
    const long double a = format.value(in.a), b = format.value(in.b), c = format.value(in.c);
    const bool unordered = std::isunordered(a, b);
    const long double exact[EXACT] = {a + b,
                                      a - b,
                                      a * b,
                                      a / b,
                                      fused(a * b, c),
                                      a + b > 0 ? std::min(a + b, 1.0L) : 0,
                                      a == b && std::signbit(a) ? b
                                      : a == b                  ? a
                                                                : std::fmax(a, b),
                                      unordered                              ? NAN
                                      : a < b || (a == b && std::signbit(a)) ? a
                                                                             : b,
                                      std::floor(a),
                                      std::ceil(a),
                                      std::nearbyint(a),
                                      std::trunc(a)};
    for (int k = 0; k < EXACT; k++)
      CHECK_EQ_AT(i * 100 + k, identical(float(got.exact[k]), nearest(format, exact[k])), true);

    const double x = a;
    const double approximate[APPROXIMATE] = {sqrt(x), 1 / sqrt(x), 1 / x,    exp(x), exp2(x), exp10(x),
                                             log(x),  log2(x),     log10(x), sin(x), cos(x)};
    for (int k = 0; k < APPROXIMATE; k++) {
      const double want = approximate[k], result = float(got.approximate[k]);
      const bool near = std::isfinite(want) ? format.rounded(want, DOWN) <= result && result <= format.rounded(want, UP)
                                            : identical(result, want);
      CHECK_EQ_AT(i * 100 + k, near, true);
    }

    const bool relations[RELATIONS / 2] = {a == b, std::islessgreater(a, b), a<b, a <= b, a> b, a >= b};
    for (int k = 0; k < RELATIONS; k++)
      CHECK_EQ_AT(i * 100 + k, got.relations[k], relations[k % 6] || (k >= 6 && unordered));
    CHECK_EQ_AT(i, got.pairs_agree, true);
  });
}

// Each triple of special values, then random finite ones with magnitudes in the given range of codes.
std::vector<Operands> operands(const Format &format, unsigned short one, unsigned least, unsigned most) {
  const unsigned short infinity = format.overflow;
  const unsigned short specials[] = {
      0, 0x8000, one, (unsigned short)(one | 0x8000), infinity, (unsigned short)(infinity | 0x8000), 0x7fff};
  std::vector<Operands> all;
  for (auto a : specials)
    for (auto b : specials)
      for (auto c : specials) all.push_back({a, b, c});
  std::mt19937 random(1);
  const auto pick = [&] { return (unsigned short)((least + random() % (most - least + 1)) | (random() & 0x8000)); };
  for (int i = 0; i < 50000; i++) all.push_back({pick(), pick(), pick()});
  return all;
}

int main() {
  check_format<__half, __half2>(HALF, operands(HALF, 0x3c00, 0, 0x7bff));
  // These keep clear of float's denormals, which some devices flush.
  check_format<__hip_bfloat16, __hip_bfloat162>(BFLOAT16, operands(BFLOAT16, 0x3f80, 0x3000, 0x41ff));
  return pass();
}
