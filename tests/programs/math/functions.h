// Every math function, with its reference and its bounds.
#pragma once

// X(call, reference, inputs, bound)
//   call       in x, y, z, w and the int n; it may store into `part` and `n`. F gives a name its suffix.
//   reference  in the same values, as long double.
//   bound      in ULP: the figure in HIP's math reference, or ours where that has none.
// BY picks the first for float and the second for double.
// clang-format off
#define STANDARD_FUNCTIONS(X, F, BY)                                                                               \
  X(F(acos)(x), acosl(x), around(-1, 1), hips(1))                                                                  \
  X(F(acosh)(x), acoshl(x), around(1, 100), hips(1))                                                               \
  X(F(asin)(x), asinl(x), around(-1, 1), hips(BY(2, 1)))                                                           \
  X(F(asinh)(x), asinhl(x), around(-10, 10), hips(1))                                                              \
  X(F(atan)(x), atanl(x), around(-10, 10), hips(BY(2, 1)))                                                         \
  X(F(atan2)(x, y), atan2l(x, y), around(-4, 4), hips(1))                                                          \
  X(F(atanh)(x), atanhl(x), around(-1, 1), hips(1))                                                                \
  X(F(cbrt)(x), cbrtl(x), around(-100, 100), hips(BY(2, 1)))                                                       \
  X(F(ceil)(x), ceill(x), around(-4, 4), hips(0))                                                                  \
  X(F(copysign)(x, y), copysignl(x, y), around(-10, 10), hips(0))                                                  \
  X(F(cos)(x), cosl(x), around(-10, 10), hips(1))                                                                  \
  X(F(cosh)(x), coshl(x), around(-10, 10), hips(1))                                                                \
  X(F(erf)(x), erfl(x), around(-4, 4), hips(4))                                                                    \
  X(F(erfc)(x), erfcl(x), around(-4, BY(10, 27)), hips(2))                                                         \
  X(F(exp)(x), expl(x), around(BY(-104, -746), BY(89, 710)), hips(1).on_nvidia(BY(2, 1)))                          \
  X(F(exp2)(x), exp2l(x), around(BY(-150, -1075), BY(128, 1024)), hips(1).on_nvidia(BY(2, 1)))                     \
  X(F(expm1)(x), expm1l(x), around(-10, 10), hips(1))                                                              \
  X(F(fabs)(x), fabsl(x), around(-20, 20), hips(0))                                                                \
  X(F(fdim)(x, y), fdim(T(x), T(y)), around(-10, 10), hips(0))                                                     \
  X(F(floor)(x), floorl(x), around(-4, 4), hips(0))                                                                \
  X(F(fma)(x, y, z), fma(T(x), T(y), T(z)), around(-10, 10), hips(0))                                              \
  X(F(fmax)(x, y), fmaxl(x, y), around(-10, 10).either_zero(), hips(0))                                            \
  X(F(fmin)(x, y), fminl(x, y), around(-10, 10).either_zero(), hips(0))                                            \
  X(F(fmod)(x, y), fmodl(x, y), around(-10, 10), hips(0))                                                          \
  X(F(frexp)(x, &n), frexpl(x, &n), around(-10, 10), hips(0))                                                      \
  X((F(frexp)(x, &n), n), (frexpl(x, &n), n), around(-10, 10), hips(0))                                            \
  X(F(hypot)(x, y), hypotl(x, y), around(-10, 10), hips(1))                                                        \
  X(F(ilogb)(x), ilogbl(x), around(0, 100), hips(0))                                                               \
  X(F(ldexp)(x, n), ldexpl(x, n), around(-10, 10).n_up_to(BY(300, 2200)), hips(0))                                 \
  X(F(lgamma)(x), lgammal(x), around(-20, 20).scale_at_least(1), hips(BY(4, 2)))                                   \
  X(F(llrint)(x), saturated(rintl(x)), around(-4, 4).without_nan(), hips(0))                                       \
  X(F(llround)(x), saturated(roundl(x)), around(-4, 4).without_nan(), hips(0))                                     \
  X(F(log)(x), logl(x), around(0, 4), hips(BY(2, 1)))                                                              \
  X(F(log10)(x), log10l(x), around(0, 4), hips(BY(2, 1)))                                                          \
  X(F(log1p)(x), log1pl(x), around(-1, 10), hips(1))                                                               \
  X(F(log2)(x), log2l(x), around(0, 4), hips(1))                                                                   \
  X(F(logb)(x), logbl(x), around(0, 100), hips(0))                                                                 \
  X(F(lrint)(x), saturated(rintl(x)), around(-4, 4).without_nan(), hips(0))                                        \
  X(F(lround)(x), saturated(roundl(x)), around(-4, 4).without_nan(), hips(0))                                      \
  X(F(modf)(x, &part), modfl(x, &w), around(-10, 10), hips(0))                                                     \
  X((F(modf)(x, &part), part), truncl(x), around(-10, 10), hips(0))                                                \
  X(F(nan)(""), NAN, around(0, 1), hips(0))                                                                        \
  X(F(nearbyint)(x), rintl(x), around(-4, 4), hips(0))                                                             \
  X(F(nextafter)(x, y), nextafter(T(x), T(y)), around(-10, 10), hips(0))                                           \
  X(F(pow)(x, y), power(x, y), around(-4, 20), hips(1).on_nvidia(BY(4, 1)))                                        \
  X(F(remainder)(x, y), remainderl(x, y), around(-10, 10), hips(0))                                                \
  X(F(remquo)(x, y, &n), remainderl(x, y), around(-10, 10), hips(0))                                               \
  X((F(remquo)(x, y, &n), n), (n = 0, remquol(x, y, &n), n % 8), around(-10, 10), hips(0))                         \
  X(F(rint)(x), rintl(x), around(-4, 4), hips(0))                                                                  \
  X(F(round)(x), roundl(x), around(-4, 4), hips(0))                                                                \
  X(F(scalbln)(x, long(n)), ldexpl(x, n), around(-10, 10).n_up_to(INT_MAX), hips(0))                               \
  X(F(scalbn)(x, n), ldexpl(x, n), around(-10, 10).n_up_to(BY(300, 2200)), hips(0))                                \
  X(F(sin)(x), sinl(x), around(-10, 10), hips(1))                                                                  \
  X(F(sinh)(x), sinhl(x), around(-10, 10), hips(1))                                                                \
  X(F(sqrt)(x), sqrt(T(x)), around(0, 100), hips(1).held_to(0))                                                    \
  X(F(tan)(x), tanl(x), around(-10, 10), hips(1).on_nvidia(BY(4, 1)))                                              \
  X(F(tanh)(x), tanhl(x), around(-5, 5), hips(BY(2, 1)))                                                           \
  X(F(tgamma)(x), tgammal(x), around(BY(-40, -180), BY(36, 172)), hips(6))                                         \
  X(F(trunc)(x), truncl(x), around(-4, 4), hips(0))                                                                \
  X(isfinite(x), isfinite(x), around(-1, 1), hips(0))                                                              \
  X(isinf(x), isinf(x), around(-1, 1), hips(0))                                                                    \
  X(isnan(x), isnan(x), around(-1, 1), hips(0))                                                                    \
  X(signbit(x), signbit(x), around(-1, 1), hips(0))                                                                \
  X(x / y, T(x) / T(y), around(-10, 10), ours(0))

#define EXTRA_FUNCTIONS(X, F, BY)                                                                                  \
  X(F(cospi)(x), cos_pi(x), around(-4, 4), hips(BY(1, 2)))                                                         \
  X(F(cyl_bessel_i0)(x), bessel_i(0, x), around(-30, 30), ours(8))                                                 \
  X(F(cyl_bessel_i1)(x), bessel_i(1, x), around(-30, 30), ours(8))                                                 \
  X(F(erfcinv)(x), inverse_erfc(x), around(0, 2), ours(6))                                                         \
  X(F(erfcx)(x), scaled_erfc(x), around(-10, 30), hips(5))                                                         \
  X(F(erfinv)(x), inverse_erf(x), around(-1, 1), ours(6))                                                          \
  X(F(exp10)(x), exp10l(x), around(BY(-46, -324), BY(39, 309)), hips(1).on_nvidia(BY(2, 1)))                       \
  X(F(j0)(x), j0l(x), around(-30, 30).scale_at_least(1), ours(4))                                                  \
  X(F(j1)(x), j1l(x), around(-30, 30).scale_at_least(1), ours(4))                                                  \
  X(F(jn)(n, x), n < 0 ? NAN : jnl(n, x), around(-60, 60).n_up_to(40).scale_at_least(1), ours(6))                  \
  X(F(norm)(4, xyzw), hypotl(hypotl(x, y), hypotl(z, w)), around(-10, 10), hips(1))                                \
  X(F(norm3d)(x, y, z), hypotl(hypotl(x, y), z), around(-10, 10), hips(1))                                         \
  X(F(norm4d)(x, y, z, w), hypotl(hypotl(x, y), hypotl(z, w)), around(-10, 10), hips(2))                           \
  X(F(normcdf)(x), erfcl(-x / sqrtl(2)) / 2, around(BY(-14, -38), 6), ours(8))                                     \
  X(F(normcdfinv)(x), -sqrtl(2) * inverse_erfc(2 * x), around(0, 1).either_zero(), ours(7))                        \
  X(F(powi)(x, n), powl(x, n), around(-10, 10).n_up_to(30), hips(1).on_nvidia(BY(4, 1)))                           \
  X(F(rcbrt)(x), 1 / cbrtl(x), around(-100, 100), hips(1))                                                         \
  X(F(rhypot)(x, y), 1 / hypotl(x, y), around(-10, 10), hips(1))                                                   \
  X(F(rnorm)(4, xyzw), 1 / hypotl(hypotl(x, y), hypotl(z, w)), around(-10, 10), hips(1))                           \
  X(F(rnorm3d)(x, y, z), 1 / hypotl(hypotl(x, y), z), around(-10, 10), hips(1))                                    \
  X(F(rnorm4d)(x, y, z, w), 1 / hypotl(hypotl(x, y), hypotl(z, w)), around(-10, 10), hips(BY(2, 1)))               \
  X(F(rsqrt)(x), 1 / sqrtl(x), around(0, 100), hips(1))                                                            \
  X((F(sincos)(x, &y, &z), y), sinl(x), around(-10, 10), hips(1))                                                  \
  X((F(sincos)(x, &y, &z), z), cosl(x), around(-10, 10), hips(1))                                                  \
  X((F(sincospi)(x, &y, &z), y), sin_pi(x), around(-4, 4), hips(2))                                                \
  X((F(sincospi)(x, &y, &z), z), cos_pi(x), around(-4, 4), hips(BY(1, 2)))                                         \
  X(F(sinpi)(x), sin_pi(x), around(-4, 4), hips(2))                                                                \
  X(F(y0)(x), y0l(x), around(0, 30).scale_at_least(1), ours(6))                                                    \
  X(F(y1)(x), y1l(x), around(0, 30).scale_at_least(1), ours(6))                                                    \
  X(F(yn)(n, x), n < 0 ? NAN : ynl(n, x), around(0, 60).n_up_to(20).scale_at_least(1), ours(24))

// These are approximations, and HIP's figures hold for narrower ranges. The limits are what a program tuned on a GPU
// can bear.
#define FAST_FUNCTIONS(X, F, BY)                                                                                   \
  X(__cosf(x), cosl(x), within(-3.2, 3.2).scale_at_least(1), hips(4).held_to(16))                                  \
  X(__exp10f(x), exp10l(x), within(-4, 4), hips(18).held_to(32))                                                   \
  X(__exp2f(x), exp2l(x), within(-10, 10), ours(16))                                                               \
  X(__expf(x), expl(x), within(-10, 10), hips(6).held_to(32))                                                      \
  X(__fdividef(x, y), x / y, within(-100, 100), ours(2))                                                           \
  X(__frsqrt_rn(x), 1 / sqrtl(x), around(0, 100), hips(1).held_to(0))                                              \
  X(__log10f(x), log10l(x), within(0, 100).scale_at_least(1), hips(2).held_to(16))                                 \
  X(__log2f(x), log2l(x), within(0, 100).scale_at_least(1), hips(1).held_to(16))                                   \
  X(__logf(x), logl(x), within(0, 100).scale_at_least(1), hips(2).held_to(16))                                     \
  X(__powf(x, y), powl(x, y), within(-2, 4), hips(1).held_to(128))                                                 \
  X(__saturatef(x), fminl(fmaxl(x, 0), 1), around(-2, 3).either_zero(), hips(0))                                   \
  X((__sincosf(x, &y, &z), y), sinl(x), within(-3.2, 3.2).scale_at_least(1), hips(18).held_to(16))                 \
  X((__sincosf(x, &y, &z), z), cosl(x), within(-3.2, 3.2).scale_at_least(1), hips(4).held_to(16))                  \
  X(__sinf(x), sinl(x), within(-3.2, 3.2).scale_at_least(1), hips(18).held_to(16))                                 \
  X(__tanf(x), tanl(x), within(-1.4, 1.4).scale_at_least(1), hips(1).held_to(128))                                 \
  X(fdividef(x, y), T(x) / T(y), around(-100, 100), hips(0))
// clang-format on
