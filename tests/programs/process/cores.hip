// A main thread that is bound to one core, as by OMP_PROC_BIND, stays so, and drivers still get all that the process
// was started with. A process that is started with one keeps to it.
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "check.h"

__global__ void count(int *out, int rounds) {
  for (int i = 0; i < rounds; i++) atomicAdd(out, 1);
}

cpu_set_t cores_of(pid_t thread) {
  cpu_set_t cores = {};
  sched_getaffinity(thread, sizeof cores, &cores);
  return cores;
}

int main(int argument_count, char **arguments) {
  const cpu_set_t all = cores_of(0);
  cpu_set_t one = {};
  CPU_SET(sched_getcpu(), &one);
  CHECK_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  const bool is_child = argument_count > 1;
  if (!is_child) {
    int status;
    if (fork() == 0) _exit(execl("/proc/self/exe", arguments[0], "child", nullptr));
    CHECK_THAT(wait(&status) > 0 && status == 0);
  }

  int *out;
  CHECK(hipMalloc(&out, sizeof *out));
  CHECK(hipMemset(out, 0, sizeof *out));
  count<<<64, 64>>>(out, 100);
  CHECK(hipLaunchHostFunc(nullptr, [](void *cores) { *(cpu_set_t *)cores = cores_of(0); }, &one));
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(CPU_EQUAL(&one, &all));
  const cpu_set_t own = cores_of(0);
  CHECK_EQ(CPU_COUNT(&own), 1);
  if (is_child) return 0;

  // Only on a CPU do the driver's threads run kernels.
  int is_cpu, bound = 0;
  CHECK(hipDeviceGetAttribute(&is_cpu, hipDeviceAttributePageableMemoryAccess, 0));
  for (auto &thread : std::filesystem::directory_iterator("/proc/self/task")) {
    const cpu_set_t cores = cores_of(std::stoi(thread.path().filename()));
    bound += CPU_EQUAL(&cores, &own);
  }
  if (is_cpu && CPU_COUNT(&all) > 1) CHECK_EQ(bound, 1);
  return pass();
}
