// The checks of the conformance programs. The first that fails says where and why, and ends the program.
// With CHECK_CALLS_ONLY set, for a driver that runs no kernel, only a call that should succeed can fail.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>

#define CHECK(...) CHECK_ERROR((__VA_ARGS__), hipSuccess)
#define CHECK_ERROR(call, code) checks::status({__FILE__, __LINE__, #call}, call, code)
#define CHECK_THAT(...) checks::holds({__FILE__, __LINE__, #__VA_ARGS__}, static_cast<bool>(__VA_ARGS__))
#define CHECK_EQ(got, ...) checks::equal({__FILE__, __LINE__, #got}, got, __VA_ARGS__)
// For loops: a failure names the index too.
#define CHECK_EQ_AT(index, got, ...) checks::equal({__FILE__, __LINE__, #got, (long long)(index)}, got, __VA_ARGS__)

inline int pass() {
  puts("PASS");
  return 0;
}

namespace checks {

struct Site {
  const char *file;
  int line;
  const char *expression;
  long long index = -1;
};

template <class T>
void print(const T &value) {
  if constexpr (std::is_same_v<std::decay_t<const T>, const char *>) {
    printf("%s", value);
  } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    printf("%p", (const void *)value);
  } else if constexpr (std::is_unsigned_v<T>) {
    printf("%llu (%#llx)", (unsigned long long)value, (unsigned long long)value);
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    printf("%lld", (long long)value);
  } else if constexpr (std::is_convertible_v<T, double>) {
    printf("%.17g", (double)value);
  } else {
    printf("an object of %zu bytes", sizeof value);
  }
}

template <class Got, class Want>
void fail(Site site, const Got &got, const Want &want, bool is_call = false) {
  static const bool calls_only = getenv("CHECK_CALLS_ONLY");
  if (calls_only && !is_call) return;
  printf("%s:%d: %s", site.file, site.line, site.expression);
  if (site.index >= 0) printf(" at %lld", site.index);
  printf(": got ");
  print(got);
  printf(", want ");
  print(want);
  printf("\n");
  fflush(stdout);
  // Other threads may still be running, so skip the static destructors.
  _Exit(is_call ? 2 : 1);
}

inline const char *name(hipError_t code) { return hipGetErrorName(code); }

// CUDA's two kinds of code, of which most have the numbers of HIP's.
template <class Code>
long long name(Code code) {
  return code;
}

template <class Got, class Want>
void status(Site site, Got got, Want want) {
  if (int(got) != int(want)) fail(site, name(got), name(want), int(want) == 0);
}

inline void holds(Site site, bool condition) {
  if (!condition) fail(site, "false", "true");
}

template <class Got, class Want>
void equal(Site site, const Got &got, const Want &want) {
  if (!(got == want)) fail(site, got, want);
}

}  // namespace checks
