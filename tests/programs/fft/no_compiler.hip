// Without a compiler, a plan is made from the cache or fails with its reason.
// FLAGS: -lhipfft -lhiprtc
// EXPECT: hipspv: the cache lacks this FFT's kernels for HIPSPV_FFT_TARGET=generic:32
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#include <hip/hiprtc.h>
#include <hipfft/hipfft.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "check.h"

int main() {
  char cache[] = "cache-XXXXXX";
  CHECK_THAT(mkdtemp(cache));
  setenv("HIPSPV_CACHE_DIR", cache, 1);
  unsetenv("HIPSPV_CACHE_SIZE");
  setenv("HIPSPV_FFT_TARGET", "generic:32", 1);
  hipfftHandle plan;
  if (fork() == 0) _Exit(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 1));
  int status = -1;
  wait(&status);
  CHECK_EQ(status, 0);

  setenv("PATH", cache, 1);
  hiprtcProgram program;
  CHECK(hiprtcCreateProgram(&program, "", "empty.hip", 0, nullptr, nullptr));
  CHECK_THAT(hiprtcCompileProgram(program, 0, nullptr) != HIPRTC_SUCCESS);
  CHECK(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 1));
  CHECK_ERROR(hipfftPlan1d(&plan, 8, HIPFFT_C2C, 1), HIPFFT_SETUP_FAILED);
  // This one needs a kernel while it is planned.
  CHECK_ERROR(hipfftPlan1d(&plan, 97, HIPFFT_C2C, 1), HIPFFT_SETUP_FAILED);
  std::filesystem::remove_all(cache);
  return pass();
}
