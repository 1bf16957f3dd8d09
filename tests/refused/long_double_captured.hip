// A lambda is a struct of what it captures.
// EXPECT: long_double_captured.hip:9
// EXPECT: cannot take a long double
#include <hip/hip_runtime.h>

#include <complex>

template <class Function>
__global__ void run(Function function) {
  function();
}

void launch(double *out, std::complex<long double> z) {
  run<<<1, 1>>>([=] __device__ { *out = z.imag(); });
}

int main() {}
