// usage: kernels FOLDER|- [NAME]...
// Checks and times the benchmarks of these names, or all, and prints "benchmark contestant milliseconds" lines.
// Their twins in OpenCL C run too, if FOLDER holds them.
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "contestant.h"

namespace {

constexpr int kRounds = 15;
constexpr double kRoundMilliseconds = 3;
constexpr size_t kCheckedElements = 2000;

std::string twins_folder;

std::vector<Benchmark *> &benchmarks() {
  static std::vector<Benchmark *> all;
  return all;
}

double milliseconds_per_launch(Contestant &contestant, int launches) {
  auto start = std::chrono::steady_clock::now();
  contestant.run(launches);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / launches;
}

}  // namespace

void fail(const std::string &reason) {
  fprintf(stderr, "bench: %s\n", reason.c_str());
  exit(1);
}

Benchmark::Benchmark(const char *name, const char *file, void (*body)(Benchmark &))
    : name(name), file(file), body(body) {
  benchmarks().push_back(this);
}

int Benchmark::size(int on_cpu, int on_gpu) const {
#ifndef __NVCC__
  if (!opencl::device_is_gpu()) return on_cpu;
#endif
  return on_gpu;
}

bool Benchmark::matches(size_t count, double tolerance, const Sequence &expected, const Sequence &got) {
  // An odd step meets every position within a block.
  for (size_t back = 0, step = count / kCheckedElements | 1; back < count; back += step) {
    size_t i = count - 1 - back;
    double want = expected(i);
    if (!(std::fabs(got(i) - want) <= tolerance * (1 + std::fabs(want)))) {
      fprintf(stderr, "element %zu is %.9g, and should be %.9g\n", i, got(i), want);
      return false;
    }
  }
  return true;
}

void Benchmark::race(const Launch &launch) {
  Contestants contestants;
  native::enter(launch, contestants);
#ifndef __NVCC__
  if (twins_folder != "-") opencl::enter(launch, twins_folder, contestants);
  if (!opencl::device_is_gpu()) host::enter(launch, contestants);
#endif
  std::vector<char> output(launch.arguments[0].size);
  for (auto &contestant : contestants) {
    contestant->run(1);
    contestant->read_output(output.data());
    if (!launch.is_right(output.data())) fail(launch.name + " is wrong under " + contestant->name());
  }
  // Taking turns gives each the same share of whatever else the machine is doing.
  std::vector<double> best(contestants.size(), kRoundMilliseconds);
  for (int round = 0; round < kRounds; round++) {
    for (size_t i = 0; i < contestants.size(); i++) {
      // It brings this contestant's arrays back into the caches.
      contestants[i]->run(1);
      double time = milliseconds_per_launch(*contestants[i], static_cast<int>(std::ceil(kRoundMilliseconds / best[i])));
      best[i] = round == 0 ? time : std::min(best[i], time);
    }
  }
  for (size_t i = 0; i < contestants.size(); i++) printf("%s %s %.5f\n", name, contestants[i]->name(), best[i]);
  fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc < 2) fail("usage: kernels FOLDER|- [NAME]...");
  twins_folder = argv[1];
  std::vector<std::string> wanted(argv + 2, argv + argc);
  fprintf(stderr, "on %s\n", native::device_name().c_str());
  for (Benchmark *benchmark : benchmarks()) {
    if (wanted.empty() || std::count(wanted.begin(), wanted.end(), benchmark->name)) benchmark->body(*benchmark);
  }
}
