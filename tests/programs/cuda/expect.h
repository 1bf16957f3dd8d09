// A check for programs that nvcc can build too. The first that fails says where, and ends the program.
#pragma once

#include <cstdio>
#include <cstdlib>

#define EXPECT(...) expect(__LINE__, #__VA_ARGS__, (__VA_ARGS__), false)
#define SUCCEEDS(...) expect(__LINE__, #__VA_ARGS__, (__VA_ARGS__) == cudaSuccess, true)

// With CHECK_CALLS_ONLY set, for a driver that runs no kernel, only a call can fail.
inline void expect(int line, const char *text, bool holds, bool is_call) {
  if (holds || (!is_call && getenv("CHECK_CALLS_ONLY"))) return;
  printf("line %d: %s\n", line, text);
  fflush(stdout);
  _Exit(is_call ? 2 : 1);
}
