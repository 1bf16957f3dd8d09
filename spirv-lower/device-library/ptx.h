// Most instructions of inline PTX are functions of this library, which the translator finds by their names.
//
// `d = f(a, b)` defines `name d, a, b`, a pointer takes an operand in brackets, and `name|p` gives the predicate of
// `name d|p, a, b`. `name|counted` is a barrier with a count. A name that begins with `%` is a special register, and
// one with `-` a step that the translator uses.
#pragma once

#include "library.h"

using i16 = short;
using u16 = unsigned short;
using i32 = int;

LOCAL u32 rank() {
  u32 row = __hipspv_thread_index(1) + __hipspv_block_size(1) * __hipspv_thread_index(2);
  return __hipspv_thread_index(0) + __hipspv_block_size(0) * row;
}
LOCAL u32 lane() { return rank() % 32; }

#define PTX_JOINED(x, y) x##y
#define PTX_NUMBERED(number, Result, name, parameters) \
  EXPORT Result PTX_JOINED(ptx, number)                \
  parameters __asm__("ptx." name);                     \
  EXPORT Result PTX_JOINED(ptx, number) parameters
#define PTX_DEFINE(Result, name, parameters) PTX_NUMBERED(__COUNTER__, Result, name, parameters)

// clang-format off
#define PTX(Result, name, parameters, ...) PTX_DEFINE(Result, name, parameters) { return __VA_ARGS__; }
// clang-format on
