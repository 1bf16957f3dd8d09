// Kernels build whatever the program does about SIGCHLD, and its children get only its own environment.
// FLAGS: -lhiprtc
#include <hip/hiprtc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "check.h"
#include "fresh_builds.h"

template <int N>
__global__ void set(int *out) {
  *out = N;
}

template <int N>
void check_build(void (*handler)(int), int flags) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = flags;
  CHECK_EQ(sigaction(SIGCHLD, &action, nullptr), 0);
  int *out, value;
  CHECK(hipMalloc(&out, sizeof *out));
  set<N><<<1, 1>>>(out);
  CHECK(hipMemcpy(&value, out, sizeof value, hipMemcpyDeviceToHost));
  CHECK_EQ(value, N);
}

void reap_all(int) {
  const int saved = errno;
  while (waitpid(-1, nullptr, WNOHANG) > 0) continue;
  errno = saved;
}

hiprtcResult compile(const char *source) {
  hiprtcProgram program;
  CHECK_EQ(hiprtcCreateProgram(&program, source, "source.hip", 0, nullptr, nullptr), HIPRTC_SUCCESS);
  return hiprtcCompileProgram(program, 0, nullptr);
}

// NVIDIA's driver adds variables of its own.
std::string variables_for_cpu_drivers() {
  std::string found;
  for (char **variable = environ; *variable; variable++)
    if (const std::string text = *variable; text.find("CL_") != text.npos) found += text;
  return found;
}

int main() {
  // The compiler's precompiled headers stay cached.
  signal(SIGCHLD, SIG_IGN);
  CHECK_EQ(compile("__global__ void empty() {}"), HIPRTC_SUCCESS);
  CHECK_EQ(compile("__global__ void broken() { oops; }"), HIPRTC_ERROR_COMPILATION);

  turn_caches_off();
  const std::string before = variables_for_cpu_drivers();
  check_build<1>(SIG_IGN, 0);
  check_build<2>(SIG_DFL, SA_NOCLDWAIT);
  check_build<3>(reap_all, 0);
  CHECK_EQ(variables_for_cpu_drivers().c_str(), before);
  return pass();
}
