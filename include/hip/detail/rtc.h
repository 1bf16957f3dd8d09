// What a program that hiprtc compiles sees without asking, as under AMD's.
#pragma once

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#define __CUDACC_RTC__ 1
#endif

#include "../hip_runtime.h"

// These build on it.
#ifndef __HIPSPV_RTC_WITHOUT_DATA_TYPES__
#include "../hip_bf16.h"
#include "../hip_bfloat16.h"
#include "../hip_complex.h"
#include "../hip_cooperative_groups.h"
#include "../hip_fp16.h"
#include "../hip_math_constants.h"
#endif

// NVRTC's --device-as-default-execution-space.
#ifdef __HIPSPV_RTC_DEFAULT_DEVICE__
#pragma clang force_cuda_host_device begin
#endif
