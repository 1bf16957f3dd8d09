// CUDA 13 changed the arguments of some functions. These macros let a program call their older forms too.
// -DHIPSPV_NO_CUDA12_FORMS leaves those out, for a program that takes such a function's address or type.
#pragma once

// clang-format off
#ifdef __cplusplus

// As a template it yields to the newest form, where a null argument would suit both.
#define __HIPSPV_OLDER(Result, name) extern "C++" template <class = void> inline Result name

#else

#define __HIPSPV_OLDER(Result, name) static __inline__ Result __hipspv_older_##name

// C has no overloads, so a macro with the function's name picks a form.
#define __HIPSPV_TENTH(_1, _2, _3, _4, _5, _6, _7, _8, _9, tenth, ...) tenth
#define __HIPSPV_COUNT(...) __HIPSPV_TENTH(__VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define __HIPSPV_BY_COUNT(name, older, ...) \
  __builtin_choose_expr(__HIPSPV_COUNT(__VA_ARGS__) == older, __hipspv_older_##name, name)(__VA_ARGS__)
#define __HIPSPV_BY_LAST(name, Newer, a, b, c, ...) \
  __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(__VA_ARGS__), Newer), name, __hipspv_older_##name)( \
      a, b, c, __VA_ARGS__)

#endif
// clang-format on
