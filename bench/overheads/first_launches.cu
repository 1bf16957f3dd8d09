// Launches 100 different kernels once each, and prints the milliseconds that this took.
#include <cuda_runtime.h>

#include <chrono>
#include <cstdio>
#include <utility>

template <int kStep>
__global__ void step(float *values, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] = sinf(values[i]) + kStep;
}

template <int... kSteps>
void launch(float *values, int count, std::integer_sequence<int, kSteps...>) {
  const int launched[] = {(step<kSteps><<<1, 256>>>(values, count), 0)...};
  (void)launched;
}

int main() {
  const int count = 1 << 12;
  float *values, last = 0;
  if (cudaMalloc(&values, count * sizeof *values) || cudaMemset(values, 0, count * sizeof *values)) return 1;
  const auto start = std::chrono::steady_clock::now();
  launch(values, count, std::make_integer_sequence<int, 100>());
  if (cudaMemcpy(&last, values, sizeof last, cudaMemcpyDeviceToHost) || last < 98 || last > 100) return 1;
  printf("%f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}
