// The type in which an argument arrives, where a template of ours stands for a set of overloads for `int` and wider.
#pragma once

namespace __hipspv {
// Unary plus promotes small integers and unscoped enumerations. Every other type stays as it is.
template <class _T, bool = __is_integral(_T) || (__is_enum(_T) && !__is_scoped_enum(_T))>
struct __promotion {
  typedef _T type;
};
template <class _T>
struct __promotion<_T, true> {
  typedef decltype(+_T()) type;
};
template <class _T>
using __promoted = typename __promotion<_T>::type;
}  // namespace __hipspv
