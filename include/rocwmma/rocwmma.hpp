// rocWMMA's matrix fragments.
#pragma once

#include <hip/detail/fragments.h>
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#include <stdint.h>

#include "rocwmma-version.hpp"

namespace rocwmma {

using ::int16_t;
using ::int32_t;
using ::int64_t;
using ::int8_t;
using ::uint16_t;
using ::uint32_t;
using ::uint64_t;
using ::uint8_t;
using float16_t = _Float16;
using hfloat16_t = __half;
using bfloat16_t = hip_bfloat16;
using float32_t = float;
using float64_t = double;
using index_t = int32_t;

struct matrix_a {};
struct matrix_b {};
struct accumulator {};
struct row_major {};
struct col_major {};
enum layout_t : uint32_t { mem_row_major, mem_col_major };

struct Constants {
  enum : uint32_t { AMDGCN_WAVE_SIZE_32 = 32, AMDGCN_WAVE_SIZE_64 = 64, AMDGCN_WAVE_SIZE = __HIPSPV_WARP_SIZE__ };
};

template <class _X, class _Y>
__host__ __device__ constexpr _X ceilDiv(_X __x, _Y __y) {
  return (__x + __y - 1) / __y;
}
template <class _X, class _Y>
__host__ __device__ constexpr _X ceil_div(_X __x, _Y __y) {
  return ceilDiv(__x, __y);
}

#ifdef __HIP__

namespace __detail {
using namespace __hipspv_fragments;

template <class _T>
constexpr __kind __kind_of() {
  static_assert(__is_same(_T, float16_t) || __is_same(_T, hfloat16_t) || __is_same(_T, bfloat16_t) ||
                    __is_same(_T, __hip_bfloat16) || __is_same(_T, float) || __is_same(_T, double) ||
                    __is_same(_T, int8_t),
                "matrices of this type cannot be multiplied");
  return sizeof(_T) == 1                                         ? __of_s8
         : sizeof(_T) == 4                                       ? __of_f32
         : sizeof(_T) == 8                                       ? __of_f64
         : __is_same(_T, float16_t) || __is_same(_T, hfloat16_t) ? __of_f16
                                                                 : __of_bf16;
}

template <class _Left, class _Right, __kind _Factor, int _Count>
__HIPSPV_FRAGMENT_INLINE void __add(int (&__d)[_Count], const void *__a, const void *__b, const int (&__c)[_Count]) {
  __multiply_add<_Left, _Right, _Factor, __of_s32, __plain>(__d, __a, __b, __c);
}
template <class _Left, class _Right, __kind _Factor, int _Count>
__HIPSPV_FRAGMENT_INLINE void __add(double (&__d)[_Count], const void *__a, const void *__b,
                                    const double (&__c)[_Count]) {
  __multiply_add<_Left, _Right, _Factor, __of_f64, __plain>(__d, __a, __b, __c);
}
template <class _Left, class _Right, __kind _Factor, class _T, int _Count>
__HIPSPV_FRAGMENT_INLINE void __add(_T (&__d)[_Count], const void *__a, const void *__b, const _T (&__c)[_Count]) {
  __multiply_add_as_floats<_Left, _Right, _Factor>(__d, __a, __b, __c);
}

template <uint32_t _Rows, uint32_t _K, class _T, bool _IsA>
using __tiles = __factor<_Rows, _K, 8 * sizeof(_T), _IsA>;

template <class _Layout>
constexpr bool __is_row_major() {
  static_assert(__is_same(_Layout, row_major) || __is_same(_Layout, col_major), "this fragment needs a layout");
  return __is_same(_Layout, row_major);
}
}  // namespace __detail

template <class _Use, uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout = void>
class fragment {
  static_assert(_M % 16 == 0 && _N % 16 == 0, "M and N must be multiples of 16");

 public:
  static constexpr __host__ __device__ uint32_t height() { return __is_same(_Use, matrix_b) ? _K : _M; }
  static constexpr __host__ __device__ uint32_t width() { return __is_same(_Use, matrix_a) ? _K : _N; }
  static constexpr __host__ __device__ uint32_t blockDim() { return __is_same(_Use, matrix_a) ? _M : _N; }
  static constexpr __host__ __device__ uint32_t kDim() { return __is_same(_Use, accumulator) ? _M : _K; }
  static constexpr __host__ __device__ uint32_t size() { return num_elements; }

  using element_type = _T;
  static constexpr uint32_t num_elements =
      (__is_same(_Use, matrix_b) ? _K : _M) * (__is_same(_Use, matrix_a) ? _K : _N) / 32;

  __device__ _T &operator[](uint32_t __index) { return x[__index]; }
  __device__ const _T &operator[](uint32_t __index) const { return x[__index]; }

  alignas(sizeof(_T) == 8 ? 8 : 4) _T x[num_elements];
};

template <class _Use, uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void fill_fragment(fragment<_Use, _M, _N, _K, _T, _Layout> &__fragment, __decay(_T) __value) {
  __detail::__fill(__fragment.x, __value);
}

template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void load_matrix_sync(fragment<matrix_a, _M, _N, _K, _T, _Layout> &__fragment, const _T *__p,
                                               uint32_t __stride) {
  __detail::__tiles<_M, _K, _T, true>::template __load<__detail::__is_row_major<_Layout>(), false>(__fragment.x, __p,
                                                                                                   __stride);
}
template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void load_matrix_sync(fragment<matrix_b, _M, _N, _K, _T, _Layout> &__fragment, const _T *__p,
                                               uint32_t __stride) {
  __detail::__tiles<_N, _K, _T, false>::template __load<!__detail::__is_row_major<_Layout>(), false>(__fragment.x, __p,
                                                                                                     __stride);
}
template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void load_matrix_sync(fragment<accumulator, _M, _N, _K, _T, _Layout> &__fragment,
                                               const _T *__p, uint32_t __stride,
                                               layout_t __layout = __detail::__is_row_major<_Layout>()
                                                                       ? mem_row_major
                                                                       : mem_col_major) {
  __detail::__sum<_M, _N, false>::__load(__fragment.x, __p, __stride, __layout == mem_row_major);
}

template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void store_matrix_sync(_T *__p, const fragment<matrix_a, _M, _N, _K, _T, _Layout> &__fragment,
                                                uint32_t __stride) {
  __detail::__tiles<_M, _K, _T, true>::__store(__p, __fragment.x, __stride, __detail::__is_row_major<_Layout>());
}
template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void store_matrix_sync(_T *__p, const fragment<matrix_b, _M, _N, _K, _T, _Layout> &__fragment,
                                                uint32_t __stride) {
  __detail::__tiles<_N, _K, _T, false>::__store(__p, __fragment.x, __stride, !__detail::__is_row_major<_Layout>());
}
template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Layout>
__HIPSPV_FRAGMENT_INLINE void store_matrix_sync(
    _T *__p, const fragment<accumulator, _M, _N, _K, _T, _Layout> &__fragment, uint32_t __stride,
    layout_t __layout = __detail::__is_row_major<_Layout>() ? mem_row_major : mem_col_major) {
  __detail::__sum<_M, _N, false>::__store(__p, __fragment.x, __stride, __layout == mem_row_major);
}

template <uint32_t _M, uint32_t _N, uint32_t _K, class _T, class _Sum, class _LayoutA, class _LayoutB, class _LayoutC,
          class _LayoutD>
__HIPSPV_FRAGMENT_INLINE void mma_sync(fragment<accumulator, _M, _N, _K, _Sum, _LayoutD> &__d,
                                       const fragment<matrix_a, _M, _N, _K, _T, _LayoutA> &__a,
                                       const fragment<matrix_b, _M, _N, _K, _T, _LayoutB> &__b,
                                       const fragment<accumulator, _M, _N, _K, _Sum, _LayoutC> &__c) {
  __detail::__add<__detail::__tiles<_M, _K, _T, true>, __detail::__tiles<_N, _K, _T, false>, __detail::__kind_of<_T>()>(
      __d.x, __a.x, __b.x, __c.x);
}

__HIPSPV_INLINE void synchronize_workgroup() { __syncthreads(); }

#endif

}  // namespace rocwmma
