// A library's sort and scan on the device, beside the standard library's on one core of the host. Prints
// "benchmark contestant milliseconds" lines. Include it after the runtime's header, with API(name) defined.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

constexpr int kCount = 1 << 21, kRounds = 5;

inline void check(API(Error_t) status) {
  if (status != API(Success)) fprintf(stderr, "bench: %s\n", API(GetErrorString)(status)), exit(1);
}

template <class Work>
void print_time(const char *name, const char *contestant, Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  printf("%s %s %.4f\n", name, contestant, time.count());
}

// `on_device` takes scratch memory, its size, the input and the output. `on_host` takes the last two.
template <class OnDevice, class OnHost>
void race(const char *name, OnDevice on_device, OnHost on_host) {
  std::vector<unsigned> keys(kCount), want(kCount), got(kCount);
  unsigned state = 1, *in, *out;
  for (unsigned &key : keys) key = state = state * 1664525 + 1013904223;
  check(API(Malloc)(&in, kCount * sizeof *in));
  check(API(Malloc)(&out, kCount * sizeof *out));
  check(API(Memcpy)(in, keys.data(), kCount * sizeof *in, API(MemcpyHostToDevice)));
  void *scratch = nullptr;
  size_t bytes = 0;
  check(on_device(scratch, bytes, in, out));
  check(API(Malloc)(&scratch, bytes));
  for (int round = 0; round < kRounds; round++) {
    print_time(name, "hipspv", [&] { check(on_device(scratch, bytes, in, out)), check(API(DeviceSynchronize)()); });
    print_time(name, "std", [&] { on_host(keys, want); });
  }
  check(API(Memcpy)(got.data(), out, kCount * sizeof *out, API(MemcpyDeviceToHost)));
  if (got != want) fprintf(stderr, "bench: %s is wrong\n", name), exit(1);
  for (void *memory : {scratch, static_cast<void *>(in), static_cast<void *>(out)}) check(API(Free)(memory));
}

inline void host_scan(const std::vector<unsigned> &in, std::vector<unsigned> &out) {
  std::inclusive_scan(in.begin(), in.end(), out.begin());
}

inline void host_sort(const std::vector<unsigned> &in, std::vector<unsigned> &out) {
  out = in;
  std::sort(out.begin(), out.end());
}
