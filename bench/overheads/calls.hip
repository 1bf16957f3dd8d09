// Times the runtime's small calls. Prints, with tabs: what, our microseconds, the yardstick, its microseconds.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include "bare.h"

constexpr int kRounds = 31, kCalls = 500;

__global__ void add(int *sum, int term) { *sum += term; }
// Its loop keeps it out of the calling thread.
__global__ void add_each(int *sum, int term) {
  do *sum += term;
  while (term >>= 12);
}
__global__ void chase(int **sum, int term) { **sum += term; }

// A call, and what waits for a batch of them.
struct Work {
  std::function<void(int)> call;
  std::function<void()> finish = [] { require(hipStreamSynchronize(nullptr)); };

  double microseconds() const {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < kCalls; i++) call(i);
    finish();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / kCalls;
  }
};

// Gives the median of each, whose rounds take turns.
void compare(const char *what, std::function<double()> ours, const char *yardstick, std::function<double()> theirs) {
  std::vector<double> times[2];
  for (int round = 0; round < kRounds; round++) {
    times[0].push_back(ours());
    times[1].push_back(theirs());
  }
  for (auto &it : times) std::sort(it.begin(), it.end());
  printf("%s, us\t%.2f\t%s\t%.2f\n", what, times[0][kRounds / 2], yardstick, times[1][kRounds / 2]);
}

void compare(const char *what, const Work &ours, const char *yardstick, const Work &theirs) {
  compare(what, [&] { return ours.microseconds(); }, yardstick, [&] { return theirs.microseconds(); });
}

int main() {
  const Bare bare;
  cl_kernel bare_add = bare.build(bare.from_source("kernel void add(global int *s, int t) { *s += t; }"), "add");
  cl_kernel bare_add_each = bare.build(
      bare.from_source("kernel void add_each(global int *s, int t) { do *s += t; while (t >>= 12); }"), "add_each");
  cl_mem bare_sum = bare.buffer(sizeof(int));
  int *sum, **pointer, value = 0;
  require(hipMalloc(&sum, sizeof value));
  require(hipMalloc(&pointer, sizeof sum));
  require(hipMemcpy(pointer, &sum, sizeof sum, hipMemcpyHostToDevice));
  require(hipMemset(sum, 0, sizeof value));
  bare.write(bare_sum, &value, sizeof value);

  const Work launch{[&](int i) { add<<<1, 1>>>(sum, i); }};
  const Work bare_launch{[&](int i) { bare.launch(bare_add, 1, 1, bare_sum, i); }, [&] { bare.finish(); }};
  auto waited = [](const Work &work) { return Work{[&](int i) { work.call(i), work.finish(); }}; };
  compare("launch", launch, "OpenCL", bare_launch);
  compare("launch and wait", waited(launch), "OpenCL", waited(bare_launch));
  const Work looping{[&](int i) { add_each<<<1, 1>>>(sum, i); }};
  const Work bare_looping{[&](int i) { bare.launch(bare_add_each, 1, 1, bare_sum, i); }, bare_launch.finish};
  compare("launch with a loop", looping, "OpenCL", bare_looping);
  compare("launch with a loop, and wait", waited(looping), "OpenCL", waited(bare_looping));

  int bare_value;
  compare("copy 4 bytes from the device", {[&](int) { require(hipMemcpy(&value, sum, 4, hipMemcpyDeviceToHost)); }},
          "OpenCL", {[&](int) { bare.read(&bare_value, bare_sum, 4); }});
  require(value != bare_value);
  compare("copy 4 bytes to the device", {[&](int i) { require(hipMemcpy(sum, &i, 4, hipMemcpyHostToDevice)); }},
          "OpenCL", {[&](int i) { bare.write(bare_sum, &i, 4); }, bare_launch.finish});

  void *block;
  compare("hipMalloc and hipFree of 1 MB", {[&](int) { require(hipMalloc(&block, 1 << 20) || hipFree(block)); }},
          "a launch", launch);

  // The rounds cannot take turns, as freed blocks stay with the runtime.
  const Work chasing{[&](int i) { chase<<<1, 1>>>(pointer, i); }};
  std::vector<double> alone(kRounds);
  for (double &time : alone) time = chasing.microseconds();
  for (int i = 0; i < 10000; i++) require(hipMalloc(&block, 64 << i % 12));
  compare(
      "launch that chases pointers, 10,000 allocations", [&] { return chasing.microseconds(); }, "two allocations",
      [&, round = 0]() mutable { return alone[round++]; });
  require(hipGetLastError());
}
