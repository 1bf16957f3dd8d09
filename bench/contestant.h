// The ways to run a launch.
#pragma once

#include <memory>

#include "benchmark.h"

class Contestant {
 public:
  virtual ~Contestant() = default;
  virtual const char *name() const = 0;
  // Launches the kernel this often, and waits.
  virtual void run(int launches) = 0;
  virtual void read_output(void *copy) = 0;
};

using Contestants = std::vector<std::unique_ptr<Contestant>>;

[[noreturn]] void fail(const std::string &reason);

// The kernel as the compiler of this program built it.
namespace native {
std::string device_name();
void enter(const Launch &launch, Contestants &contestants);
}  // namespace native

// Its twin, on the same device, once for each way to write an index. Not in the program that nvcc builds.
namespace opencl {
bool device_is_gpu();
void enter(const Launch &launch, const std::string &folder, Contestants &contestants);
}  // namespace opencl

// Its twin in plain C++, if the program holds one. Not in the program that nvcc builds.
namespace host {
void enter(const Launch &launch, Contestants &contestants);
}
