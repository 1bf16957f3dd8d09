// The functions that the compiler itself implements. The headers and the device library are built on these, on
// clang's __builtin_* and __hip_atomic_* functions, and on plain C++.
#pragma once

#define __HIPSPV_PRIMITIVE extern "C" __attribute__((device, nothrow))
#define __HIPSPV_PURE_PRIMITIVE __HIPSPV_PRIMITIVE __attribute__((const))

// Launch coordinates. `dimension` is the constant 0, 1 or 2.
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_thread_index(int dimension);
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_block_index(int dimension);
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_block_size(int dimension);
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_grid_size(int dimension);

__HIPSPV_PRIMITIVE void __hipspv_barrier();

// Warp operations: see `Warp` in kernel-ir.
__HIPSPV_PRIMITIVE unsigned __hipspv_shuffle(unsigned long long, unsigned, unsigned, unsigned),
    __hipspv_shuffle_up(unsigned long long, unsigned, unsigned, unsigned),
    __hipspv_shuffle_down(unsigned long long, unsigned, unsigned, unsigned),
    __hipspv_shuffle_xor(unsigned long long, unsigned, unsigned, unsigned);
__HIPSPV_PRIMITIVE unsigned long long __hipspv_ballot(unsigned long long, bool),
    __hipspv_match(unsigned long long, unsigned);
__HIPSPV_PRIMITIVE unsigned __hipspv_reduce_add(unsigned long long, unsigned),
    __hipspv_reduce_and(unsigned long long, unsigned), __hipspv_reduce_or(unsigned long long, unsigned),
    __hipspv_reduce_xor(unsigned long long, unsigned), __hipspv_reduce_umin(unsigned long long, unsigned),
    __hipspv_reduce_umax(unsigned long long, unsigned), __hipspv_reduce_smin(unsigned long long, unsigned),
    __hipspv_reduce_smax(unsigned long long, unsigned);
__HIPSPV_PRIMITIVE void __hipspv_sync_warp(unsigned long long);
__HIPSPV_PRIMITIVE bool __hipspv_barrier_any(bool);
__HIPSPV_PRIMITIVE unsigned __hipspv_barrier_count(bool);

// 32 or 64, for code that is compiled before the choice is made.
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_warp_size();

__HIPSPV_PRIMITIVE unsigned long long __hipspv_clock();
__HIPSPV_PRIMITIVE void __hipspv_sleep(unsigned nanoseconds);

__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_permute_bytes(unsigned low, unsigned high, unsigned selector);
// Dot products of four bytes: signed ones, unsigned ones, and signed by unsigned.
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_sdot(unsigned, unsigned), __hipspv_udot(unsigned, unsigned),
    __hipspv_sudot(unsigned, unsigned);

// Ends the calling thread.
__HIPSPV_PRIMITIVE __attribute__((noreturn)) void __hipspv_exit();

// Whether a pointer leads to shared memory, or to the thread's own.
__HIPSPV_PURE_PRIMITIVE bool __hipspv_is_shared(const volatile void *pointer);
__HIPSPV_PURE_PRIMITIVE bool __hipspv_is_private(const volatile void *pointer);

// The 32-bit address that stands for a place in shared memory in PTX, and the way back.
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_shared_address(const volatile void *pointer);
__HIPSPV_PURE_PRIMITIVE void *__hipspv_shared_pointer(unsigned address);

// The compute capability of a device that takes inline PTX, and 0 for others. A kernel is built for one value.
__HIPSPV_PURE_PRIMITIVE unsigned __hipspv_ptx_capability();

// Copies into shared memory in the background: see `AsyncCopy` in kernel-ir.
__HIPSPV_PRIMITIVE void __hipspv_start_copy_4(const void *source, void *target, unsigned size),
    __hipspv_start_copy_8(const void *source, void *target, unsigned size),
    __hipspv_start_copy_16(const void *source, void *target, unsigned size),
    __hipspv_start_uncached_copy_16(const void *source, void *target, unsigned size), __hipspv_commit_copies(),
    __hipspv_wait_for_copies(unsigned pending_groups);

// Global memory that the runtime hands to the kernels that ask for it: see `Parameter` in bundle.
__HIPSPV_PURE_PRIMITIVE void *__hipspv_report_buffer();
__HIPSPV_PURE_PRIMITIVE void *__hipspv_heap();
__HIPSPV_PURE_PRIMITIVE void *__hipspv_grid_state();
__HIPSPV_PURE_PRIMITIVE void *__hipspv_launch_queue();

// A word of the thread's own, which starts as zero.
__HIPSPV_PURE_PRIMITIVE void *__hipspv_last_error();
// Sixteen words of the block's own, which start as zero.
__HIPSPV_PURE_PRIMITIVE unsigned *__hipspv_named_barriers();

// Each OpenCL built-in that `Math` in kernel-ir names is a primitive too, declared where it is used:
// __hipspv_math_erf_f32, __hipspv_math_native_exp_f32, __hipspv_math_rsqrt_f64 and so on.
// So is each `Matrix` of kernel-ir, which takes its words one by one and gives a vector of them, and so are
// __hipspv_load_pair and __hipspv_store_pair, which are one volatile access to a vector of two 64-bit integers.
