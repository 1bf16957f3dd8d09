// threadIdx, blockIdx, blockDim and gridDim.
#pragma once

#include "primitives.h"

// Reading `x`, `y` or `z` calls the primitive, so the objects themselves are empty.
#define __HIPSPV_COORDINATES(name, primitive)                                     \
  struct __hipspv_##name {                                                        \
    __declspec(property(get = __x)) unsigned x;                                   \
    __declspec(property(get = __y)) unsigned y;                                   \
    __declspec(property(get = __z)) unsigned z;                                   \
    static __device__ unsigned __x() { return primitive(0); }                     \
    static __device__ unsigned __y() { return primitive(1); }                     \
    static __device__ unsigned __z() { return primitive(2); }                     \
    __device__ operator dim3() const { return dim3(__x(), __y(), __z()); }        \
    __device__ operator uint3() const { return make_uint3(__x(), __y(), __z()); } \
  };                                                                              \
  static constexpr __hipspv_##name name = {}

__HIPSPV_COORDINATES(threadIdx, __hipspv_thread_index);
__HIPSPV_COORDINATES(blockIdx, __hipspv_block_index);
__HIPSPV_COORDINATES(blockDim, __hipspv_block_size);
__HIPSPV_COORDINATES(gridDim, __hipspv_grid_size);

#define hipThreadIdx_x (__hipspv_thread_index(0))
#define hipThreadIdx_y (__hipspv_thread_index(1))
#define hipThreadIdx_z (__hipspv_thread_index(2))
#define hipBlockIdx_x (__hipspv_block_index(0))
#define hipBlockIdx_y (__hipspv_block_index(1))
#define hipBlockIdx_z (__hipspv_block_index(2))
#define hipBlockDim_x (__hipspv_block_size(0))
#define hipBlockDim_y (__hipspv_block_size(1))
#define hipBlockDim_z (__hipspv_block_size(2))
#define hipGridDim_x (__hipspv_grid_size(0))
#define hipGridDim_y (__hipspv_grid_size(1))
#define hipGridDim_z (__hipspv_grid_size(2))
