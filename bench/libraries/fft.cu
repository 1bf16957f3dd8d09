// Forward transforms out of place. Build with -lcufft.
// With --plan-only it makes the plans of a large GPU and runs none, to fill the kernel cache: see docs/fft.md.
#include <cuda_runtime.h>
#include <cufft.h>

#include <cmath>
#include <cstring>
#include <string>
#include <vector>

#include "../cuda/timing.h"

void check(cufftResult status) { require(status == CUFFT_SUCCESS, "a call of cuFFT failed"); }

struct Shape {
  cufftType type;
  std::vector<int> dimensions;
};

template <class Real>
void measure(Shape shape, size_t elements, bool plans_only) {
  const bool is_real = shape.type == CUFFT_R2C;
  std::string name = is_real ? "fft-r2c" : shape.type == CUFFT_C2C ? "fft-c2c" : "fft-z2z";
  size_t points = 1;
  for (int length : shape.dimensions) {
    name += (points == 1 ? "-" : "x") + std::to_string(length);
    points *= length;
  }
  if (points > elements) return;
  const size_t batch = elements / points, row = shape.dimensions.back(), bins = is_real ? row / 2 + 1 : row;
  cufftHandle plan;
  check(cufftPlanMany(&plan, shape.dimensions.size(), shape.dimensions.data(), nullptr, 1, 0, nullptr, 1, 0, shape.type,
                      batch));
  if (plans_only) return check(cufftDestroy(plan));

  // The last input has an impulse at its second element, and so a root of unity in each bin.
  const size_t width = is_real ? 1 : 2, outputs = points / row * bins;
  Real *in, *out, one = 1;
  check(cudaMalloc(&in, batch * points * width * sizeof(Real)));
  check(cudaMalloc(&out, batch * outputs * 2 * sizeof(Real)));
  check(cudaMemset(in, 0, batch * points * width * sizeof(Real)));
  check(cudaMemcpy(in + ((batch - 1) * points + 1) * width, &one, sizeof one, cudaMemcpyHostToDevice));
  auto work = [&] {
    if constexpr (sizeof(Real) == 8) {
      check(cufftExecZ2Z(plan, (cufftDoubleComplex *)in, (cufftDoubleComplex *)out, CUFFT_FORWARD));
    } else if (is_real) {
      check(cufftExecR2C(plan, in, (cufftComplex *)out));
    } else {
      check(cufftExecC2C(plan, (cufftComplex *)in, (cufftComplex *)out, CUFFT_FORWARD));
    }
  };
  report(name.c_str(), work, [&] {
    std::vector<Real> last(2 * outputs);
    check(cudaMemcpy(last.data(), out + (batch - 1) * last.size(), last.size() * sizeof(Real), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < outputs; i++) {
      const double angle = -2 * M_PI * (i % bins) / row;
      require(std::hypot(last[2 * i] - std::cos(angle), last[2 * i + 1] - std::sin(angle)) < 1e-4, "a wrong transform");
    }
  });
  check(cufftDestroy(plan));
  check(cudaFree(in));
  check(cudaFree(out));
}

int main(int count, char **arguments) {
  const bool plans_only = count > 1 && !strcmp(arguments[1], "--plan-only");
  const size_t elements = plans_only || is_large_gpu() ? 1 << 26 : 1 << 20;
  const Shape shapes[] = {
      {CUFFT_C2C, {256}},           {CUFFT_C2C, {1000}},          {CUFFT_C2C, {1009}},          {CUFFT_C2C, {4096}},
      {CUFFT_C2C, {1 << 20}},       {CUFFT_C2C, {1024, 1024}},    {CUFFT_C2C, {256, 256, 256}}, {CUFFT_R2C, {4096}},
      {CUFFT_R2C, {1024, 1024}},    {CUFFT_R2C, {256, 256, 256}}, {CUFFT_Z2Z, {1024}},          {CUFFT_Z2Z, {1 << 20}},
      {CUFFT_Z2Z, {256, 256, 256}},
  };
  for (const Shape &shape : shapes)
    (shape.type == CUFFT_Z2Z ? measure<double> : measure<float>)(shape, elements, plans_only);
}
