// Marks its work for a profiler.
#include <nvtx3/nvToolsExt.h>

#include <nvtx3/nvtx3.hpp>
#include <thread>

struct Solver {
  static constexpr const char *name = "solver";
};

int main() {
  const nvtxRangeId_t whole = nvtxRangeStartA("whole");
  nvtxRangePushA("outer");
  for (int step = 0; step < 3; step++) {
    nvtx3::scoped_range_in<Solver> range(nvtx3::registered_string_in<Solver>("step"));
    cudaFree(nullptr);
  }
  nvtxMarkW(L"fertig ✓");
  const int depth = nvtxRangePop();
  std::thread(nvtxRangeEnd, whole).join();
  printf("depth %d, then %s\n", depth, nvtxRangePop() < 0 ? "none" : "more");
}
