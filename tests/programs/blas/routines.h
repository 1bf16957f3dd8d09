// Every routine of levels 1 to 3 against plain arithmetic, by cuBLAS's names.
#pragma once

#include <cublas_v2.h>

#include "matrices.h"

template <class T>
struct Routines {
  using R = Real<T>;
  static constexpr double kRounding = sizeof(R) == 4 ? 2e-5 : 1e-13;
  // The operation that makes a Hermitian matrix of itself.
  static constexpr int kAdjoint = is_complex<T> ? 2 : 1;

  cublasHandle_t handle;
  const Number alpha = as<T>(2, -1), beta = as<T>(-3, 2);
  const T a_ = narrow<T>(alpha), b_ = narrow<T>(beta), zero = narrow<T>(0);
  const R real_alpha = 2, real_beta = -3;

  static cublasOperation_t op(int operation) { return cublasOperation_t(operation); }
  static cublasFillMode_t fill(bool upper) { return upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER; }
  static cublasSideMode_t side(bool left) { return left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT; }

  static Dense band(const Dense &a, int below, int above) {
    return Dense(a.rows, a.columns, [&](int i, int j) { return i - j <= below && j - i <= above ? a(i, j) : 0; });
  }
  static Dense mirrored(int n, int k, int operation) {
    const Dense a = band(random<T>(n, n), k, k);
    return a + a.after(operation);
  }
  // Its diagonal dominates.
  static Dense triangular(int n, int k, bool upper, bool unit) {
    const Dense a = band(random<T>(n, n), upper ? 0 : k, upper ? k : 0);
    return Dense(n, n, [&](int i, int j) { return i != j ? a(i, j) / 64.0 : unit ? 1 : as<T>(2, 1); });
  }

  enum Storage { kFull, kBand, kPacked };
  static Place triangle(Storage storage, int n, int k, bool upper, bool unit = false) {
    return within(upper ? 0 : k, upper ? k : 0, [=](int i, int j) -> long {
      if (unit && i == j) return -1;
      if (storage == kPacked) return upper ? i + j * (j + 1) / 2 : i + j * (2 * n - j - 1) / 2;
      return storage == kFull ? i + j * (n + 1) : (upper ? k : 0) + i - j + j * (k + 2);
    });
  }

  void level1(int n, int incx, int incy) {
    Dense x = random<T>(n), y = random<T>(n);
    Stored<T> dx(x, spaced(n, incx)), dy(y, spaced(n, incy));
    CHECK(TYPED(axpy)(handle, n, &a_, dx, incx, dy, incy));
    dy.expect(y = y + x * alpha);
    T dot;
    CHECK(EITHER(dot, dotu)(handle, n, dx, incx, dy, incy, &dot));
    CHECK_THAT(widen(dot) == (x.after(1) * y)(0));
    CHECK(EITHER(dot_64, dotc_64)(handle, n, dx, incx, dy, incy, &dot));
    CHECK_THAT(widen(dot) == (x.after(2) * y)(0));
    CHECK(TYPED(swap)(handle, n, dx, incx, dy, incy));
    std::swap(x, y);
    dx.expect(x), dy.expect(y);
    CHECK(TYPED(rot)(handle, n, dx, incx, dy, incy, &real_alpha, &b_));
    std::tie(x, y) = std::pair(x * 2 + y * beta, y * 2 + x * -std::conj(beta));
    dx.expect(x), dy.expect(y);
    if constexpr (!is_complex<T>) {
      const T param[5] = {1, 2, NAN, NAN, -3};
      CHECK(EITHER(rotm, rot)(handle, n, dx, incx, dy, incy, param));
      std::tie(x, y) = std::pair(x * 2 + y, x * -1 + y * -3);
      dx.expect(x), dy.expect(y);
    }
    CHECK(TYPED(copy)(handle, n, dx, incx, dy, incy));
    dy.expect(x);
    if (incx < 0) return;

    CHECK(TYPED(scal)(handle, n, &a_, dx, incx));
    dx.expect(x = x * alpha);
    CHECK(for_type<T>(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal)(handle, n, &real_beta, dx, incx));
    dx.expect(x = x * -3);
    auto size = [&](int i) { return std::abs(x(i).real()) + std::abs(x(i).imag()); };
    double sum = 0;
    int largest = 0, smallest = 0, found;
    for (int i = 0; i < n; i++)
      sum += size(i), largest = size(i) > size(largest) ? i : largest,
                      smallest = size(i) < size(smallest) ? i : smallest;
    R result;
    CHECK(for_type<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, dx, incx, &result));
    CHECK_EQ(result, sum);
    CHECK(for_type<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(handle, n, dx, incx, &found));
    CHECK_EQ(found, largest + 1);
    int64_t wide = -1;
    CHECK(for_type<T>(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64, cublasIzamin_64)(handle, n, dx, incx, &wide));
    CHECK_EQ(wide, smallest + 1);
    // The squares of the outer two are out of range.
    for (int exponent : {-1, 0, 1}) {
      const double scale = std::ldexp(1, exponent * (sizeof(R) == 4 ? 90 : 900));
      Stored<T> scaled(x * scale, spaced(n, incx));
      CHECK(for_type<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(handle, n, scaled, incx, &result));
      const double norm = std::sqrt((x.after(2) * x)(0).real());
      CHECK_THAT(std::abs(result / scale - norm) <= kRounding * norm);
    }
  }

  // Each must clear the second element, and keep the length.
  void rotations() {
    const Number f = as<T>(3, -12), g = as<T>(-4, 0);
    T a = narrow<T>(f), b = narrow<T>(g), s;
    R c;
    CHECK(TYPED(rotg)(handle, &a, &b, &c, &s));
    CHECK_THAT(std::abs(double(c) * f + widen(s) * g - widen(a)) < 10 * kRounding);
    CHECK_THAT(std::abs(double(c) * g - std::conj(widen(s)) * f) < 10 * kRounding);
    CHECK_THAT(std::abs(std::norm(widen(a)) - std::norm(f) - std::norm(g)) < 200 * kRounding);
    if constexpr (!is_complex<T>) {
      for (T weight : {T(0.25), T(9), T(1e9)}) {
        T d1 = 2, d2 = weight, x = 3, y = 4, h[5] = {0, 1, -1, 1, 1};
        CHECK(EITHER(rotmg, rotg)(handle, &d1, &d2, &x, &y, h));
        CHECK_THAT(std::abs(h[1] * 3 + h[3] * 4 - x) <= kRounding * x && std::abs(h[2] * 3 + h[4] * 4) < kRounding);
        CHECK_THAT(std::abs(d1 * x * x / (18 + weight * 16) - 1) < kRounding);
      }
    }
  }

  void general(int m, int n, int incx, int incy) {
    const Dense a = random<T>(m, n), narrow_a = band(a, 3, 5);
    const int ld = m + 4;
    Stored<T> da(a, by_columns(ld)), banded(a, within(3, 5, by_columns(10 - 1, 5)));
    for (int operation = 0; operation < 3; operation++) {
      const int rows = operation ? n : m, columns = operation ? m : n;
      const Dense x = random<T>(columns), y = a.after(operation) * x * alpha;
      Stored<T> dx(x, spaced(columns, incx)), dy(y, spaced(rows, incy), true);
      CHECK(TYPED(gemv)(handle, op(operation), m, n, &a_, da, ld, dx, incx, &zero, dy, incy));
      dy.expect(y);
      CHECK(TYPED(gbmv)(handle, op(operation), m, n, 3, 5, &a_, banded, 10, dx, incx, &b_, dy, incy));
      dy.expect(narrow_a.after(operation) * x * alpha + y * beta);
    }
    const Dense x = random<T>(m), y = random<T>(n);
    Stored<T> dx(x, spaced(m, incx)), dy(y, spaced(n, incy)), dc(a, by_columns(m + 1), true);
    CHECK(TYPED(dgmm)(handle, CUBLAS_SIDE_LEFT, m, n, da, ld, dx, incx, dc, m + 1));
    dc.expect(Dense(m, n, [&](int i, int j) { return x(i) * a(i, j); }));
    CHECK(TYPED(dgmm)(handle, CUBLAS_SIDE_RIGHT, m, n, da, ld, dy, incy, dc, m + 1));
    dc.expect(Dense(m, n, [&](int i, int j) { return a(i, j) * y(j); }));
    const Dense b = random<T>(n, m);
    CHECK(TYPED(geam)(handle, CUBLAS_OP_N, CUBLAS_OP_C, m, n, &a_, da, ld, &b_, Stored<T>(b), n, dc, m + 1));
    dc.expect(a * alpha + b.after(2) * beta);
    CHECK(EITHER(ger, geru)(handle, m, n, &a_, dx, incx, dy, incy, da, ld));
    CHECK(EITHER(ger, gerc)(handle, m, n, &b_, dx, incx, dy, incy, da, ld));
    da.expect(a + x * y.after(1) * alpha + x * y.after(2) * beta);
  }

  void square(int n, Storage storage, bool upper, int incx, int incy) {
    const int k = storage == kBand ? 5 : n, ld = storage == kBand ? k + 2 : n + 1;
    const auto uplo = fill(upper);
    const Dense a = mirrored(n, k, kAdjoint), x = random<T>(n), y = a * x * alpha + x * beta;
    Stored<T> da(a, triangle(storage, n, k, upper)), dx(x, spaced(n, incx)), dy(x, spaced(n, incy));
    if (storage == kFull) CHECK(EITHER(symv, hemv)(handle, uplo, n, &a_, da, ld, dx, incx, &b_, dy, incy));
    if (storage == kBand) CHECK(EITHER(sbmv, hbmv)(handle, uplo, n, k, &a_, da, ld, dx, incx, &b_, dy, incy));
    if (storage == kPacked) CHECK(EITHER(spmv, hpmv)(handle, uplo, n, &a_, da, dx, incx, &b_, dy, incy));
    dy.expect(y);
    if (storage == kFull) {
      CHECK(EITHER(syr, her)(handle, uplo, n, &real_beta, dx, incx, da, ld));
      CHECK(EITHER(syr2, her2)(handle, uplo, n, &a_, dx, incx, dy, incy, da, ld));
    } else if (storage == kPacked) {
      CHECK(EITHER(spr, hpr)(handle, uplo, n, &real_beta, dx, incx, da));
      CHECK(EITHER(spr2, hpr2)(handle, uplo, n, &a_, dx, incx, dy, incy, da));
    }
    const Dense outer = x * y.after(2) * alpha;
    if (storage != kBand) da.expect(a + x * x.after(2) * -3 + outer + outer.after(2));

    if (storage == kFull) {
      const Dense s = mirrored(n, n, 1), twice = x * y.after(1) * alpha,
                  sum = s + x * x.after(1) * beta + twice + twice.after(1);
      Stored<T> ds(s, triangle(kFull, n, n, upper)), packed(s, triangle(kPacked, n, n, upper), true);
      CHECK(TYPED(trttp)(handle, uplo, n, ds, ld, packed));
      packed.expect(s);
      CHECK(TYPED(syr)(handle, uplo, n, &b_, dx, incx, ds, ld));
      CHECK(TYPED(syr2)(handle, uplo, n, &a_, dx, incx, dy, incy, ds, ld));
      ds.expect(sum);
      CHECK(TYPED(tpttr)(handle, uplo, n, packed, ds, ld));
      CHECK(TYPED(symv)(handle, uplo, n, &a_, ds, ld, dx, incx, &zero, dy, incy));
      dy.expect(s * x * alpha);
    }

    for (int operation = 0; operation < 3; operation++) {
      const bool unit = (operation + upper) % 2;
      const auto diag = cublasDiagType_t(unit);
      const Dense t = triangular(n, k, upper, unit);
      Stored<T> dt(t, triangle(storage, n, k, upper, unit)), v(x, spaced(n, incx));
      if (storage == kFull) CHECK(TYPED(trmv)(handle, uplo, op(operation), diag, n, dt, ld, v, incx));
      if (storage == kBand) CHECK(TYPED(tbmv)(handle, uplo, op(operation), diag, n, k, dt, ld, v, incx));
      if (storage == kPacked) CHECK(TYPED(tpmv)(handle, uplo, op(operation), diag, n, dt, v, incx));
      v.expect(t.after(operation) * x);
      if (storage == kFull) CHECK(TYPED(trsv)(handle, uplo, op(operation), diag, n, dt, ld, v, incx));
      if (storage == kBand) CHECK(TYPED(tbsv)(handle, uplo, op(operation), diag, n, k, dt, ld, v, incx));
      if (storage == kPacked) CHECK(TYPED(tpsv)(handle, uplo, op(operation), diag, n, dt, v, incx));
      v.expect(x, kRounding);
    }
  }

  void gemm(int m, int n, int k) {
    const Dense a = random<T>(m, k), b = random<T>(k, n), c = random<T>(m, n), want = a * b * alpha + c * beta;
    for (int left = 0; left < 3; left++) {
      for (int right = 0; right < 3; right++) {
        const int lda = (left ? k : m) + 1, ldb = (right ? n : k) + 2;
        Stored<T> da(a.after(left), by_columns(lda)), db(b.after(right), by_columns(ldb)), dc(c, by_columns(m + 3));
        CHECK(TYPED(gemm)(handle, op(left), op(right), m, n, k, &a_, da, lda, db, ldb, &b_, dc, m + 3));
        dc.expect(want);
      }
    }
  }

  void sided(int m, int n, bool left, bool upper) {
    const int size = left ? m : n, ld = size + 1;
    const Dense b = random<T>(m, n), h = mirrored(size, size, 2), s = mirrored(size, size, 1);
    auto times = [&](const Dense &a, const Dense &x) { return left ? a * x : x * a; };
    const Place place = triangle(kFull, size, size, upper);
    Stored<T> db(b), dc(b, by_columns(m + 1), true);
    CHECK(TYPED(symm)(handle, side(left), fill(upper), m, n, &a_, Stored<T>(s, place), ld, db, m, &zero, dc, m + 1));
    CHECK(
        EITHER(symm, hemm)(handle, side(left), fill(upper), m, n, &a_, Stored<T>(h, place), ld, db, m, &b_, dc, m + 1));
    dc.expect((times(h, b) + times(s, b) * beta) * alpha);
    for (int operation = 0; operation < 3; operation++) {
      const bool unit = (operation + left) % 2;
      const auto diag = cublasDiagType_t(unit);
      const Dense t = triangular(size, size, upper, unit);
      Stored<T> dt(t, triangle(kFull, size, size, upper, unit)), in_place(b, by_columns(m + 1));
      const Stored<T> &out = upper ? in_place : dc;
      CHECK(TYPED(trmm)(handle, side(left), fill(upper), op(operation), diag, m, n, &a_, dt, ld, in_place, m + 1, out,
                        m + 1));
      out.expect(times(t.after(operation), b) * alpha);
      CHECK(TYPED(trsm)(handle, side(left), fill(upper), op(operation), diag, m, n, &b_, dt, ld, out, m + 1));
      out.expect(b * (alpha * beta), 10 * kRounding);
    }
  }

  void updates(int n, int k, bool upper, bool turned) {
    const Dense a = random<T>(n, k), b = random<T>(n, k);
    const int ld = turned ? k : n;
    const auto uplo = fill(upper);
    for (int mirror : {1, 2}) {
      const auto trans = op(turned ? mirror : 0);
      Dense c = mirrored(n, n, mirror);
      Stored<T> da(a.after(trans)), db(b.after(trans)), dc(c, triangle(kFull, n, n, upper));
      const Dense square = a * a.after(mirror), mixed = a * b.after(mirror) * alpha;
      if (mirror == 1) {
        CHECK(TYPED(syrk)(handle, uplo, trans, n, k, &a_, da, ld, &b_, dc, n + 1));
        CHECK(TYPED(syr2k)(handle, uplo, trans, n, k, &a_, da, ld, db, ld, &b_, dc, n + 1));
        dc.expect(c = (square * alpha + c * beta) * beta + mixed + mixed.after(1));
        CHECK(TYPED(syrkx)(handle, uplo, trans, n, k, &a_, da, ld, db, ld, &b_, dc, n + 1));
        dc.expect(c * beta + mixed);
      } else {
        CHECK(EITHER(syrk, herk)(handle, uplo, trans, n, k, &real_alpha, da, ld, &real_beta, dc, n + 1));
        CHECK(EITHER(syr2k, her2k)(handle, uplo, trans, n, k, &a_, da, ld, db, ld, &real_beta, dc, n + 1));
        dc.expect(c = (square * 2 + c * -3) * -3 + mixed + mixed.after(2));
        const T two = narrow<T>(2);
        CHECK(EITHER(syrkx, herkx)(handle, uplo, trans, n, k, &two, da, ld, da, ld, &real_beta, dc, n + 1));
        dc.expect(c * -3 + square * 2);
      }
    }
  }

  void factorisations(int n, int count) {
    const int columns = 3, m = n + 9;
    // The large element of each column is off the diagonal, so rows must be exchanged.
    auto regular = [&](int rows) {
      return batch_of(count, [&](int) {
        return random<T>(rows, n) + Dense(rows, n, [&](int i, int j) { return i == (j + 2) % n ? 3.0 * n : 0; });
      });
    };
    const Dense a = regular(n), x = random<T>(n, columns * count);
    auto times_x = [&](const Dense &all, int operation) {
      return batch_of(count, [&](int i) { return member(all, i, count).after(operation) * member(x, i, count); });
    };
    const Dense none(count, 1, [](int, int) { return 0; }),
        identities(n, n * count, [&](int i, int j) { return i == j % n; });
    Stored<T> da(a), inverses(a, by_columns(n), true);
    Stored<int> pivots(random<int>(n * count)), infos(none, by_columns(count), true);
    Pointers<T> pa(da, n * n, count), pc(inverses, n * n, count);
    auto expect_inverses = [&] {
      const Dense got = inverses.read(n, n * count);
      Stored<T>(batch_of(count, [&](int i) {
        return member(got, i, count) * member(a, i, count);
      })).expect(identities, kRounding);
      infos.expect(none);
    };
    if (n <= 32) CHECK(TYPED(matinvBatched)(handle, n, pa, n, pc, n, infos, count)), expect_inverses();
    CHECK(TYPED(getrfBatched)(handle, n, pa, n, pivots, infos, count));
    infos.expect(none);
    CHECK_EQ(pivots.download()[0], 3);
    CHECK(TYPED(getriBatched)(handle, n, pa, n, pivots, pc, n, infos, count));
    expect_inverses();
    int info = 1;
    for (int operation = 0; operation < 3; operation++) {
      Stored<T> b(times_x(a, operation));
      CHECK(TYPED(getrsBatched)(handle, op(operation), n, columns, pa, n, pivots, Pointers<T>(b, n * columns, count), n,
                                &info, count));
      b.expect(x, kRounding);
      CHECK_EQ(info, 0);
    }

    Stored<T> singular(Dense(n, n, [&](int i, int j) { return j == 2 ? 0 : a(i, j); }));
    CHECK(TYPED(getrfBatched)(handle, n, Pointers<T>(singular, 0, 1), n, pivots, infos, 1));
    CHECK_EQ(infos.download()[0], 3);

    const Dense tall = regular(m);
    Stored<T> dt(tall), b(times_x(tall, 0)), qr(tall), taus(random<T>(n, count));
    CHECK(TYPED(gelsBatched)(handle, CUBLAS_OP_N, m, n, columns, Pointers<T>(dt, m * n, count), m,
                             Pointers<T>(b, m * columns, count), m, &info, infos, count));
    Stored<T>(b.read(n, columns * count)).expect(x, kRounding);
    infos.expect(none);
    // The reflections, applied to R, give A again.
    CHECK(
        TYPED(geqrfBatched)(handle, m, n, Pointers<T>(qr, m * n, count), m, Pointers<T>(taus, n, count), &info, count));
    const Dense factors = qr.read(m, n), tau = taus.read(n, 1);
    Dense rebuilt = band(factors, 0, n);
    for (int k = n - 1; k >= 0; k--) {
      const Dense v(m, 1, [&](int i, int) { return i > k ? factors(i, k) : Number(i == k); });
      rebuilt = rebuilt + v * (v.after(2) * rebuilt) * -tau(k);
    }
    Stored<T>(rebuilt).expect(member(tall, 0, count), n * kRounding);
  }

  explicit Routines(const char *route) {
    setenv("HIPSPV_BLAS", route, 1);
    CHECK(cublasCreate(&handle));
    level1(5003, 1, 1), level1(70, 3, -2), level1(1, -1, 2), rotations();
    general(68, 147, 1, 1), general(13, 6, -2, 3);
    gemm(67, 70, 19), gemm(1, 5, 3), gemm(5, 3, 0);
    for (bool upper : {false, true}) {
      for (Storage storage : {kFull, kBand, kPacked}) square(71, storage, upper, upper ? 1 : -2, upper ? -1 : 3);
      sided(71, 9, true, upper), sided(10, 67, false, upper);
      updates(70, 5, upper, upper), updates(3, 9, upper, !upper);
    }
    factorisations(5, 3), factorisations(37, 2);
    CHECK(cublasDestroy(handle));
  }
};
