// Comes before each twin. Drivers differ in which way of writing an index they optimise best, so each twin is built
// in all three, and the fastest counts.

#if IDIOM == 0
typedef size_t index_t;
#define global_index(axis) get_global_id(axis)
#elif IDIOM == 1
typedef int index_t;
#define global_index(axis) ((int)get_global_id(axis))
#else
typedef int index_t;
#define global_index(axis) ((int)get_group_id(axis) * (int)get_local_size(axis) + (int)get_local_id(axis))
#endif

// One of the three uses sub-groups where the HIP kernel uses warps, if the device has them.
#if IDIOM == 1 && (defined(cl_intel_subgroups) || defined(cl_khr_subgroups))
#define SUB_GROUPS
#endif

#define KERNEL(x, y) __attribute__((reqd_work_group_size(x, y, 1))) kernel void
#define IN(type) global const type *restrict
#define OUT(type) global type *restrict
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
