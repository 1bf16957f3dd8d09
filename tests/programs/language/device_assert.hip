// A device assert that holds changes nothing. One that fails (run in a child process)
// prints its expression and either stops the process or makes the next wait fail.
#undef NDEBUG
#include <cassert>
#include <string>
#include <sys/resource.h>

#include "check.h"

__device__ __attribute__((noinline)) int checked(int index, int limit) {
  assert(index < limit);
  return index * 3;
}
__global__ void fill(int *out, int limit) { out[threadIdx.x] = checked(threadIdx.x, limit); }

int main(int argc, char **argv) {
  const int N = 32;
  int got[N], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  if (argc > 1) {
    struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    fill<<<1, N>>>(d, N - 1);
    hipError_t launched = hipGetLastError(), waited = hipDeviceSynchronize();
    if (launched == hipSuccess && waited == hipSuccess) printf("went unnoticed\n");
    return 0;
  }
  fill<<<1, N>>>(d, N);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) CHECK_EQ_AT(i, got[i], i * 3);
  CHECK(hipFree(d));

  std::string command = std::string("exec '") + argv[0] + "' fail 2>&1", said;
  FILE *child = popen(command.c_str(), "r");
  if (!child) {
    printf("could not start the child\n");
    return 1;
  }
  for (int c; (c = fgetc(child)) != EOF;) said += (char)c;
  pclose(child);
  if (said.find("index < limit") == std::string::npos || said.find("went unnoticed") != std::string::npos) {
    printf("the failed assert was not reported; the child said:\n%s\n", said.c_str());
    return 1;
  }
  return pass();
}
