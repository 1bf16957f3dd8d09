// What the library's Rust code and VkFFT know of each other. A result is a VkFFTResult.
#pragma once

#ifndef __cplusplus
#include <stdbool.h>
#endif

// All that VkFFT learns of a device, so the same target gives the same kernels on any machine.
typedef struct {
  unsigned shared_bytes;
  // Where sines are quick and close enough to stand for tables of twiddle factors.
  bool computes_float_sines, computes_double_sines;
} VkTarget;

// VkFFT's axes start with the contiguous one. `strides[i]` leads along axis i + 1, and the last to the next batch.
// It computes in the complex array that `strides` describes. The outer array is the input, except that it takes the
// output of a transform from complex to real numbers.
typedef struct {
  VkTarget target;
  unsigned rank;
  unsigned long long lengths[4], batch, strides[4], outer_strides[4];
  bool skips_first_axis, is_double, is_real, has_forward, has_inverse, has_wide_indices, avoids_rader;
} VkTransform;

typedef struct {
  unsigned long long temporary_bytes;
  // It takes the real array for one of half as many complex numbers.
  bool pairs_reals;
} VkNeeds;

typedef struct {
  unsigned grid[3], block[3], shared_bytes;
  void **arguments;
} VkLaunch;

// The owner of the kernels, which compiles and launches them, and keeps its failures to itself.
typedef struct {
  void *self;
  unsigned long (*add)(void *self, const char *source);
  void (*remove)(void *self, unsigned long kernel);
  void (*launch)(void *self, unsigned long kernel, const VkLaunch *launch);
} VkKernels;

typedef struct VkPlan VkPlan;

enum { VK_NO_HOST_MEMORY = 1, VK_UNSUPPORTED_LENGTH = 3002, VK_NO_DEVICE_MEMORY = 4001 };

#ifdef __cplusplus
extern "C" {
#endif

// This one uses no device.
int vk_needs(const VkTransform *transform, VkNeeds *needs);
int vk_create(const VkTransform *transform, const VkKernels *kernels, VkPlan **plan);
int vk_run(VkPlan *plan, const VkKernels *kernels, bool is_inverse, void *outer, void *inner, void *temporary);
void vk_destroy(VkPlan *plan, const VkKernels *kernels);

#ifdef __cplusplus
}
#endif
