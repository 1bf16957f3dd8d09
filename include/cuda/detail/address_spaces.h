// Conversions between pointers and the addresses that PTX has in each space. Only shared memory has its own.
#pragma once

__HIPSPV_REPLACEABLE size_t __cvta_generic_to_shared(const void *__p) { return __hipspv_shared_address(__p); }
__HIPSPV_REPLACEABLE void *__cvta_shared_to_generic(size_t __address) {
  return __hipspv_shared_pointer(static_cast<unsigned>(__address));
}

#define __HIPSPV_GENERIC_SPACE(space)                                                                              \
  __HIPSPV_REPLACEABLE size_t __cvta_generic_to_##space(const void *__p) { return reinterpret_cast<size_t>(__p); } \
  __HIPSPV_REPLACEABLE void *__cvta_##space##_to_generic(size_t __address) {                                       \
    return reinterpret_cast<void *>(__address);                                                                    \
  }
__HIPSPV_GENERIC_SPACE(global)
__HIPSPV_GENERIC_SPACE(local)
__HIPSPV_GENERIC_SPACE(constant)
__HIPSPV_GENERIC_SPACE(grid_constant)
#undef __HIPSPV_GENERIC_SPACE

// A block is a cluster of its own.
__HIPSPV_REPLACEABLE unsigned __isCtaShared(const void *__p) { return __hipspv_is_shared(__p); }
__HIPSPV_REPLACEABLE unsigned __isClusterShared(const void *__p) { return __hipspv_is_shared(__p); }

// Constants lie in global memory and arguments in private memory, so a kernel that asks is refused.
#define __HIPSPV_UNKNOWN_SPACE(name, space)                                                                   \
  __HIPSPV_REPLACEABLE unsigned name(const void *__p) {                                                       \
    unsigned __answer;                                                                                        \
    __asm__("{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(__answer) : "r"(__p)); \
    return __answer;                                                                                          \
  }
__HIPSPV_UNKNOWN_SPACE(__isConstant, "const")
__HIPSPV_UNKNOWN_SPACE(__isGridConstant, "param")
#undef __HIPSPV_UNKNOWN_SPACE
