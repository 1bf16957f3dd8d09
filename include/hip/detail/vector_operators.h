// Element-wise operators of the vector types.
//
// Many programs define their own. Each operator here is a free template whose scalar operand is not deduced, so that
// a program's own is never a worse match, and wins the tie.
#pragma once

namespace __hipspv_vector {

template <typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 1> splat(const HIP_vector_type<_T, 1> &, _T s) {
  return HIP_vector_type<_T, 1>{s};
}
template <typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 2> splat(const HIP_vector_type<_T, 2> &, _T s) {
  return {s, s};
}
template <typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 3> splat(const HIP_vector_type<_T, 3> &, _T s) {
  return {s, s, s};
}
template <typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 4> splat(const HIP_vector_type<_T, 4> &, _T s) {
  return {s, s, s, s};
}

template <typename _Op, typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 1> zip(const HIP_vector_type<_T, 1> &a,
                                                       const HIP_vector_type<_T, 1> &b) {
  return HIP_vector_type<_T, 1>{_Op::of(a.x, b.x)};
}
template <typename _Op, typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 2> zip(const HIP_vector_type<_T, 2> &a,
                                                       const HIP_vector_type<_T, 2> &b) {
  return {_Op::of(a.x, b.x), _Op::of(a.y, b.y)};
}
template <typename _Op, typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 3> zip(const HIP_vector_type<_T, 3> &a,
                                                       const HIP_vector_type<_T, 3> &b) {
  return {_Op::of(a.x, b.x), _Op::of(a.y, b.y), _Op::of(a.z, b.z)};
}
template <typename _Op, typename _T>
__HIPSPV_PORTABLE constexpr HIP_vector_type<_T, 4> zip(const HIP_vector_type<_T, 4> &a,
                                                       const HIP_vector_type<_T, 4> &b) {
  return {_Op::of(a.x, b.x), _Op::of(a.y, b.y), _Op::of(a.z, b.z), _Op::of(a.w, b.w)};
}

template <typename _T>
__HIPSPV_PORTABLE constexpr bool equal(const HIP_vector_type<_T, 1> &a, const HIP_vector_type<_T, 1> &b) {
  return a.x == b.x;
}
template <typename _T>
__HIPSPV_PORTABLE constexpr bool equal(const HIP_vector_type<_T, 2> &a, const HIP_vector_type<_T, 2> &b) {
  return a.x == b.x && a.y == b.y;
}
template <typename _T>
__HIPSPV_PORTABLE constexpr bool equal(const HIP_vector_type<_T, 3> &a, const HIP_vector_type<_T, 3> &b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}
template <typename _T>
__HIPSPV_PORTABLE constexpr bool equal(const HIP_vector_type<_T, 4> &a, const HIP_vector_type<_T, 4> &b) {
  return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

template <typename _T, unsigned _Size>
using Scalar = typename HIP_vector_type<_T, _Size>::value_type;

// Well-formed only for a signed type.
template <typename _T>
using IfSigned = char (*)[_T(-1) < _T(0) ? 1 : -1];

}  // namespace __hipspv_vector

#define __HIPSPV_V HIP_vector_type<_T, _Size>
#define __HIPSPV_S __hipspv_vector::Scalar<_T, _Size>
#define __HIPSPV_IF_VALID(expression)                                     \
  template <typename _T, unsigned _Size, typename = decltype(expression)> \
  __HIPSPV_PORTABLE

#define __HIPSPV_ELEMENT_OPERATION(Name, expression)       \
  namespace __hipspv_vector {                              \
  struct Name {                                            \
    template <typename _T>                                 \
    __HIPSPV_PORTABLE static constexpr _T of(_T a, _T b) { \
      return _T(expression);                               \
    }                                                      \
  };                                                       \
  }

#define __HIPSPV_BINARY_OPERATOR(op, Name)                                                                      \
  __HIPSPV_ELEMENT_OPERATION(Name, a op b)                                                                      \
  __HIPSPV_IF_VALID(_T() op _T(1)) constexpr __HIPSPV_V operator op(const __HIPSPV_V &a, const __HIPSPV_V &b) { \
    return __hipspv_vector::zip<__hipspv_vector::Name>(a, b);                                                   \
  }                                                                                                             \
  __HIPSPV_IF_VALID(_T() op _T(1)) constexpr __HIPSPV_V operator op(const __HIPSPV_V &a, __HIPSPV_S b) {        \
    return __hipspv_vector::zip<__hipspv_vector::Name>(a, __hipspv_vector::splat(a, b));                        \
  }                                                                                                             \
  __HIPSPV_IF_VALID(_T() op _T(1)) constexpr __HIPSPV_V operator op(__HIPSPV_S a, const __HIPSPV_V &b) {        \
    return __hipspv_vector::zip<__hipspv_vector::Name>(__hipspv_vector::splat(b, a), b);                        \
  }                                                                                                             \
  __HIPSPV_IF_VALID(_T() op _T(1)) __HIPSPV_V &operator op## = (__HIPSPV_V & a, const __HIPSPV_V &b) {          \
    return a = __hipspv_vector::zip<__hipspv_vector::Name>(a, b);                                               \
  }

#define __HIPSPV_ARITHMETIC_OPERATOR(op, Name)                                               \
  __HIPSPV_BINARY_OPERATOR(op, Name)                                                         \
  template <typename _T, unsigned _Size>                                                     \
  __HIPSPV_PORTABLE __HIPSPV_V &operator op## = (__HIPSPV_V & a, __HIPSPV_S b) {             \
    return a = __hipspv_vector::zip<__hipspv_vector::Name>(a, __hipspv_vector::splat(a, b)); \
  }

#define __HIPSPV_STEP_OPERATOR(op, Name)                                                         \
  template <typename _T, unsigned _Size>                                                         \
  __HIPSPV_PORTABLE __HIPSPV_V &operator op(__HIPSPV_V &a) {                                     \
    return a = __hipspv_vector::zip<__hipspv_vector::Name>(a, __hipspv_vector::splat(a, _T(1))); \
  }                                                                                              \
  template <typename _T, unsigned _Size>                                                         \
  __HIPSPV_PORTABLE __HIPSPV_V operator op(__HIPSPV_V &a, int) {                                 \
    __HIPSPV_V before = a;                                                                       \
    op a;                                                                                        \
    return before;                                                                               \
  }

#define __HIPSPV_EQUALITY_OPERATOR(op)                                                     \
  template <typename _T, unsigned _Size>                                                   \
  __HIPSPV_PORTABLE constexpr bool operator op(const __HIPSPV_V &a, const __HIPSPV_V &b) { \
    return __hipspv_vector::equal(a, b) op true;                                           \
  }                                                                                        \
  template <typename _T, unsigned _Size>                                                   \
  __HIPSPV_PORTABLE constexpr bool operator op(const __HIPSPV_V &a, __HIPSPV_S b) {        \
    return __hipspv_vector::equal(a, __hipspv_vector::splat(a, b)) op true;                \
  }                                                                                        \
  template <typename _T, unsigned _Size>                                                   \
  __HIPSPV_PORTABLE constexpr bool operator op(__HIPSPV_S a, const __HIPSPV_V &b) {        \
    return __hipspv_vector::equal(__hipspv_vector::splat(b, a), b) op true;                \
  }

__HIPSPV_ARITHMETIC_OPERATOR(+, Add)
__HIPSPV_ARITHMETIC_OPERATOR(-, Subtract)
__HIPSPV_ARITHMETIC_OPERATOR(*, Multiply)
__HIPSPV_ARITHMETIC_OPERATOR(/, Divide)
__HIPSPV_BINARY_OPERATOR(%, Remainder)
__HIPSPV_BINARY_OPERATOR(&, And)
__HIPSPV_BINARY_OPERATOR(|, Or)
__HIPSPV_BINARY_OPERATOR(^, Xor)
__HIPSPV_BINARY_OPERATOR(<<, ShiftLeft)
__HIPSPV_BINARY_OPERATOR(>>, ShiftRight)
__HIPSPV_STEP_OPERATOR(++, Add)
__HIPSPV_STEP_OPERATOR(--, Subtract)
__HIPSPV_EQUALITY_OPERATOR(==)
__HIPSPV_EQUALITY_OPERATOR(!=)

template <typename _T, unsigned _Size, __hipspv_vector::IfSigned<_T> = nullptr>
__HIPSPV_PORTABLE constexpr __HIPSPV_V operator-(const __HIPSPV_V &a) {
  return __hipspv_vector::zip<__hipspv_vector::Multiply>(a, __hipspv_vector::splat(a, _T(-1)));
}

__HIPSPV_IF_VALID(~_T()) constexpr __HIPSPV_V operator~(const __HIPSPV_V &a) {
  return __hipspv_vector::zip<__hipspv_vector::Xor>(a, __hipspv_vector::splat(a, _T(~_T())));
}

#undef __HIPSPV_EQUALITY_OPERATOR
#undef __HIPSPV_STEP_OPERATOR
#undef __HIPSPV_ARITHMETIC_OPERATOR
#undef __HIPSPV_BINARY_OPERATOR
#undef __HIPSPV_ELEMENT_OPERATION
#undef __HIPSPV_IF_VALID
#undef __HIPSPV_S
#undef __HIPSPV_V
