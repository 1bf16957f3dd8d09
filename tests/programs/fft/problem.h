// Plans a transform of noise, and checks its result and that nothing else was written.
#pragma once

#include <hipfft/hipfftXt.h>

#include <algorithm>

#include "check.h"
#include "reference.h"

// Without an embedding it is the basic layout.
struct Layout {
  std::vector<long long> embedding;
  long long stride = 1, distance = 0;
};

enum Placement { OUT_OF_PLACE = 1, IN_PLACE = 2, BOTH = 3 };

struct Problem {
  hipfftType type;
  std::vector<long long> dimensions;
  long long batch = 1;
  Placement placements = BOTH;
  Layout input, output;
  // A real array starts at an odd index.
  bool is_skewed = false;
  double scale = 1;

  bool reads_reals() const { return type == HIPFFT_R2C || type == HIPFFT_D2Z; }
  bool writes_reals() const { return type == HIPFFT_C2R || type == HIPFFT_Z2D; }
  bool is_real() const { return reads_reals() || writes_reals(); }
};

// Where one side's elements lie, counted in reals.
struct Side {
  int width;
  std::vector<size_t> places;

  Side(const Problem &problem, Layout layout, bool is_real, bool is_in_place) : width(is_real ? 1 : 2) {
    std::vector<long long> lengths = problem.dimensions;
    const long long half = lengths.back() / 2 + 1;
    if (problem.is_real() && !is_real) lengths.back() = half;
    if (layout.embedding.empty()) {
      layout = {lengths, 1, 1};
      if (is_real && is_in_place) layout.embedding.back() = 2 * half;
      for (long long length : layout.embedding) layout.distance *= length;
    }
    size_t count = 1;
    for (long long length : lengths) count *= length;
    for (size_t i = 0; i < count * problem.batch; i++) {
      size_t place = i / count * layout.distance, rest = i % count, stride = layout.stride;
      for (int axis = lengths.size(); axis--; rest /= lengths[axis], stride *= layout.embedding[axis]) {
        place += rest % lengths[axis] * stride;
      }
      places.push_back(place * width + (is_real && problem.is_skewed));
    }
  }

  size_t span() const { return *std::max_element(places.begin(), places.end()) + width; }
};

// Device memory with a margin on each side, and the host's view of it.
template <class Real>
struct Buffer {
  static constexpr size_t MARGIN = 1024;
  static constexpr Real UNTOUCHED = 12345;
  std::vector<Real> host;
  Real *device;

  explicit Buffer(size_t count) : host(count + 2 * MARGIN, UNTOUCHED) {
    CHECK(hipMalloc(&device, host.size() * sizeof(Real)));
    upload();
  }
  ~Buffer() { CHECK(hipFree(device)); }

  Real *start() { return device + MARGIN; }
  void upload() { CHECK(hipMemcpy(device, host.data(), host.size() * sizeof(Real), hipMemcpyHostToDevice)); }
  void download() { CHECK(hipMemcpy(host.data(), device, host.size() * sizeof(Real), hipMemcpyDeviceToHost)); }

  void put(const Side &side, const Numbers &numbers) {
    for (size_t i = 0; i < numbers.size(); i++) {
      host[MARGIN + side.places[i]] = numbers[i].real();
      if (side.width == 2) host[MARGIN + side.places[i] + 1] = numbers[i].imag();
    }
  }

  Numbers get(const Side &side) const {
    Numbers numbers;
    for (size_t at : side.places) numbers.emplace_back(host[MARGIN + at], side.width == 2 ? host[MARGIN + at + 1] : 0);
    return numbers;
  }

  void forget(const Side &side) { put(side, Numbers(side.places.size(), {UNTOUCHED, UNTOUCHED})); }
  bool is_untouched() const { return size_t(std::count(host.begin(), host.end(), UNTOUCHED)) == host.size(); }
};

// The columns that a real transform keeps.
inline Numbers hermitian_half(const Numbers &spectrum, size_t row) {
  Numbers half;
  for (size_t i = 0; i < spectrum.size(); i++) {
    if (i % row <= row / 2) half.push_back(spectrum[i]);
  }
  return half;
}

template <class Real>
void check_execution(const Problem &problem, hipfftHandle plan, bool is_in_place, int direction) {
  const Side from(problem, problem.input, problem.reads_reals(), is_in_place);
  const Side to(problem, problem.output, problem.writes_reals(), is_in_place);
  Buffer<Real> input(std::max(from.span(), to.span())), other(to.span()), &output = is_in_place ? input : other;
  Numbers want;
  if (problem.writes_reals()) {
    want = noise(to.places.size(), false);
    input.put(from, hermitian_half(transformed(want, problem.dimensions, -1), problem.dimensions.back()));
    for (Number &number : want) number *= want.size() / problem.batch;
  } else {
    // Read back, as batches may overlap.
    input.put(from, noise(from.places.size(), !problem.reads_reals()));
    want = transformed(input.get(from), problem.dimensions, direction);
    if (problem.reads_reals()) want = hermitian_half(want, problem.dimensions.back());
  }
  for (Number &number : want) number *= problem.scale;
  input.upload();
  const std::vector<Real> given = input.host;

  CHECK(hipfftXtExec(plan, input.start() + from.places[0], output.start() + to.places[0], direction));
  input.download();
  other.download();
  const double error = error_of(output.get(to), want), tolerance = sizeof(Real) == 4 ? 2e-5 : 1e-13;
  printf("  in place %d, direction %d: error %.1e\n", is_in_place, direction, error);
  CHECK_THAT(error < tolerance);
  if (!is_in_place && !problem.writes_reals()) CHECK_THAT(input.host == given);
  input.forget(from);
  output.forget(to);
  CHECK_THAT(input.is_untouched() && output.is_untouched());
}

template <class Real>
void check_as(Problem problem) {
  const hipDataType real = sizeof(Real) == 4 ? HIP_R_32F : HIP_R_64F;
  const hipDataType complex = sizeof(Real) == 4 ? HIP_C_32F : HIP_C_64F;
  auto embedding = [](Layout &layout) { return layout.embedding.empty() ? nullptr : layout.embedding.data(); };
  Layout &in = problem.input, &out = problem.output;
  hipfftHandle plan;
  size_t bytes;
  CHECK(hipfftCreate(&plan));
  CHECK(hipfftSetAutoAllocation(plan, 0));
  CHECK(hipfftExtPlanScaleFactor(plan, problem.scale));
  CHECK(hipfftXtMakePlanMany(plan, problem.dimensions.size(), problem.dimensions.data(), embedding(in), in.stride,
                             in.distance, problem.reads_reals() ? real : complex, embedding(out), out.stride,
                             out.distance, problem.writes_reals() ? real : complex, problem.batch, &bytes, complex));
  Buffer<Real> work(bytes / sizeof(Real));
  CHECK(hipfftSetWorkArea(plan, work.start()));
  for (Placement placement : {OUT_OF_PLACE, IN_PLACE}) {
    if (!(problem.placements & placement)) continue;
    if (!problem.writes_reals()) check_execution<Real>(problem, plan, placement == IN_PLACE, HIPFFT_FORWARD);
    if (!problem.reads_reals()) check_execution<Real>(problem, plan, placement == IN_PLACE, HIPFFT_BACKWARD);
  }
  work.download();
  std::fill_n(&work.host[work.MARGIN], bytes / sizeof(Real), work.UNTOUCHED);
  CHECK_THAT(work.is_untouched());
  CHECK(hipfftDestroy(plan));
}

inline void check_problem(const Problem &problem) {
  printf("type %#x, %lld of", problem.type, problem.batch);
  for (long long length : problem.dimensions) printf(" %lld", length);
  puts("");
  const bool is_double = problem.type == HIPFFT_Z2Z || problem.type == HIPFFT_D2Z || problem.type == HIPFFT_Z2D;
  is_double ? check_as<double>(problem) : check_as<float>(problem);
}

inline int check_problems(std::initializer_list<Problem> problems) {
  for (const Problem &problem : problems) check_problem(problem);
  return pass();
}
