// The program's handlers, alternate stack and mask survive the start of drivers and their builds, and no thread of a
// driver or of the runtime takes its signals.
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

#include "check.h"
#include "fresh_builds.h"

__global__ void divide(int *values, int count) {
  for (int i = 1; i < count; i++) values[i] /= values[0];
}

volatile sig_atomic_t caught;
sigjmp_buf recovery;

void handle(int number, siginfo_t *info, void *) {
  caught = number;
  if (info->si_code > 0 && number == SIGFPE) siglongjmp(recovery, 1);
}

bool can_be_handled(int number) { return number != SIGKILL && number != SIGSTOP; }

int main() {
  turn_caches_off();
  struct sigaction action = {};
  action.sa_sigaction = handle;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (int number = 1; number < 32; number++)
    if (can_be_handled(number)) CHECK_EQ_AT(number, sigaction(number, &action, nullptr), 0);
  static char own_stack[32 << 10];
  stack_t stack = {own_stack, 0, sizeof own_stack};
  CHECK_EQ(sigaltstack(&stack, nullptr), 0);
  sigset_t before = {}, after = {}, awaited;
  pthread_sigmask(SIG_BLOCK, nullptr, &before);

  // A kernel's division by zero is not the program's fault.
  int *values;
  hipStream_t stream;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipMalloc(&values, 2 * sizeof *values));
  CHECK(hipMemset(values, 0, 2 * sizeof *values));
  divide<<<1, 1, 0, stream>>>(values, 2);
  CHECK(hipLaunchHostFunc(stream, [](void *) {}, nullptr));
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(caught != SIGFPE);

  for (int number = 1; number < 32; number++) {
    if (!can_be_handled(number)) continue;
    raise(number);
    CHECK_EQ(int(caught), number);
  }
  caught = 0;
  volatile int zero = 0, seven = 7;
  if (!sigsetjmp(recovery, true)) seven = seven / zero;
  CHECK_EQ(int(caught), SIGFPE);

  CHECK_EQ(sigaltstack(nullptr, &stack), 0);
  CHECK_EQ(stack.ss_sp, (void *)own_stack);
  pthread_sigmask(SIG_BLOCK, nullptr, &after);
  for (int number = 1; number < 32; number++)
    CHECK_EQ_AT(number, sigismember(&after, number), sigismember(&before, number));

  // Another thread that accepted this signal would end the process.
  int number;
  signal(SIGUSR1, SIG_DFL);
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
  kill(getpid(), SIGUSR1);
  CHECK_EQ(sigwait(&awaited, &number), 0);
  return pass();
}
