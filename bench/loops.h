// A benchmark's twin in plain C++, which runs on the host.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

// It takes the size of its output in bytes, and the address of each argument.
using Loops = std::function<void(size_t, void **)>;

inline std::map<std::string, Loops> loops_by_name;

template <class Output, class... Rest, size_t... Index>
void call_loops(void (*loops)(int, Output *, Rest...), size_t bytes, void **values, std::index_sequence<Index...>) {
  loops(bytes / sizeof(Output), *static_cast<Output **>(values[0]), *static_cast<Rest *>(values[Index + 1])...);
}

template <class Output, class... Rest>
bool add_loops(const char *name, void (*loops)(int, Output *, Rest...)) {
  auto call = [=](size_t bytes, void **values) {
    call_loops(loops, bytes, values, std::index_sequence_for<Rest...>());
  };
  return loops_by_name.emplace(name, call).second;
}

#define LOOPS(name, ...)                                \
  static void name(int, __VA_ARGS__);                   \
  static bool name##_is_added = add_loops(#name, name); \
  static void name([[maybe_unused]] int count, __VA_ARGS__)
