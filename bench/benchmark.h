// What a benchmark is written with. The same sources build with hipspv-cc and with nvcc.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#ifdef __NVCC__
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#endif

struct Argument {
  template <class T>
  Argument(const std::vector<T> &array) : data(array.data()), size(array.size() * sizeof(T)), is_array(true) {}
  template <class T>
  Argument(const T &value) : data(&value), size(sizeof value), is_array(false) {}

  const void *data;
  size_t size;
  bool is_array;
};

// A kernel's launch. Its first argument is the array that it writes.
struct Launch {
  std::string name, file;
  const void *kernel;
  dim3 grid, block;
  std::vector<Argument> arguments;
  // Takes a copy of the output, and tells whether it is right.
  std::function<bool(const void *)> is_right;
};

class Benchmark {
 public:
  Benchmark(const char *name, const char *file, void (*body)(Benchmark &));

  // A problem's size, such that a launch takes about a millisecond.
  int size(int on_cpu, int on_gpu) const;

  // Times a kernel whose output should hold expected(index), within a tolerance relative to 1 + |expected|.
  template <class Output, class... Rest, class Expected>
  void race(void (*kernel)(Output *, Rest...), dim3 grid, dim3 block, std::vector<Argument> arguments,
            Expected expected, double tolerance = 0) {
    size_t count = arguments[0].size / sizeof(Output);
    auto is_right = [&](const void *output) {
      return matches(count, tolerance, expected,
                     [=](size_t i) { return number(static_cast<const Output *>(output)[i]); });
    };
    race({name, file, reinterpret_cast<const void *>(kernel), grid, block, arguments, is_right});
  }

  const char *name, *file;
  void (*body)(Benchmark &);

 private:
  using Sequence = std::function<double(size_t)>;

  template <class T>
  static double number(T value) {
    return static_cast<std::conditional_t<std::is_integral_v<T>, double, float>>(value);
  }
  static bool matches(size_t count, double tolerance, const Sequence &expected, const Sequence &got);
  void race(const Launch &launch);
};

// Its twin in OpenCL C is the kernel of this name in the .cl file beside the source.
#define BENCHMARK(name)                                            \
  static void name##_body(Benchmark &);                            \
  static Benchmark name##_benchmark(#name, __FILE__, name##_body); \
  static void name##_body(Benchmark &bench)

// Multiples of 1/1024 of `limit`, from 0 up to just below it; the same in every run.
template <class T>
std::vector<T> random_array(size_t count, float limit = 1) {
  static uint32_t state = 1;
  std::vector<T> array(count);
  for (T &element : array) {
    state = state * 1664525 + 1013904223;
    element = static_cast<T>(static_cast<float>(state >> 22) / 1024 * limit);
  }
  return array;
}

inline unsigned blocks(int threads, int block) { return (threads + block - 1) / block; }
