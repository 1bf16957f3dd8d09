// Every atomic function, for each type and scope, in global and shared memory: no update is lost, each call returns the
// value before its own, and fences publish what was written before them.
#include "check.h"

#include <vector>

const int BLOCKS = 4, THREADS = 96, ALL = BLOCKS * THREADS;

template <class T>
struct Cells {
  T sum, difference, least, greatest, swapped, swapped_out, counted, tickets, all_bits, any_bits, odd_bits;
};

template <class T>
__host__ __device__ T value_of(int thread) {
  // The wide types get values that need their upper half.
  return T((thread * 37 % 101 - 50) * (sizeof(T) == 8 ? 0x100000001 : 1));
}

template <class T>
__host__ __device__ Cells<T> initial() {
  return {0, 0, 7, 7, 3, 0, 0, 0, T(-1), 0, 0};
}

#define UPDATE(name, suffix)                                                             \
  template <class T>                                                                     \
  __device__ void name(Cells<T> &cells, int thread) {                                    \
    T value = value_of<T>(thread);                                                       \
    atomicAdd##suffix(&cells.sum, value);                                                \
    atomicSub##suffix(&cells.difference, value);                                         \
    atomicMin##suffix(&cells.least, value);                                              \
    atomicMax##suffix(&cells.greatest, value);                                           \
    atomicAdd##suffix(&cells.swapped_out, atomicExch##suffix(&cells.swapped, value));    \
    T seen = 0, assumed;                                                                 \
    do assumed = seen;                                                                   \
    while ((seen = atomicCAS##suffix(&cells.counted, assumed, assumed + 1)) != assumed); \
    atomicAdd##suffix(&cells.tickets, seen);                                             \
    if constexpr (std::is_integral_v<T>) {                                               \
      atomicAnd##suffix(&cells.all_bits, value | T(0x50));                               \
      atomicOr##suffix(&cells.any_bits, value & T(~0x50));                               \
      atomicXor##suffix(&cells.odd_bits, value);                                         \
    }                                                                                    \
  }
UPDATE(update_device, )
UPDATE(update_block, _block)
UPDATE(update_system, _system)

template <class T>
struct Results {
  Cells<T> global = initial<T>(), shared[BLOCKS];
};

template <class T>
__device__ void update_both(Results<T> &results) {
  __shared__ Cells<T> shared;
  int thread = blockIdx.x * THREADS + threadIdx.x;
  if (threadIdx.x == 0) shared = initial<T>();
  __syncthreads();
  update_block(shared, thread);
  sizeof(T) == 4 ? update_device(results.global, thread) : update_system(results.global, thread);
  __syncthreads();
  if (threadIdx.x == 0) results.shared[blockIdx.x] = shared;
}

template <class T>
void verify(const Cells<T> &cells, int first, int count) {
  Cells<T> want = initial<T>();
  for (int thread = first; thread < first + count; ++thread) {
    T value = value_of<T>(thread);
    want.sum += value, want.difference -= value;
    want.least = std::min(want.least, value), want.greatest = std::max(want.greatest, value);
    if constexpr (std::is_integral_v<T>)
      want.all_bits &= value | T(0x50), want.any_bits |= value & T(~0x50), want.odd_bits ^= value;
  }
  CHECK_EQ(cells.sum, want.sum);
  CHECK_EQ(cells.difference, want.difference);
  CHECK_EQ(cells.least, want.least);
  CHECK_EQ(cells.greatest, want.greatest);
  CHECK_EQ(T(cells.swapped + cells.swapped_out), T(want.swapped + want.sum));
  CHECK_EQ(cells.counted, T(count));
  CHECK_EQ(cells.tickets, T(count * (count - 1) / 2));
  CHECK_EQ(cells.all_bits, want.all_bits);
  CHECK_EQ(cells.any_bits, want.any_bits);
  CHECK_EQ(cells.odd_bits, want.odd_bits);
}

template <class T>
void verify(const Results<T> &results) {
  verify(results.global, 0, ALL);
  for (int block = 0; block < BLOCKS; ++block) verify(results.shared[block], block * THREADS, THREADS);
}

struct Everything {
  Results<int> ints;
  Results<unsigned> unsigneds;
  Results<long long> longs;
  Results<unsigned long> unsigned_longs;
  Results<float> floats;
  Results<double> doubles;
};

__global__ void update_everything(Everything *all) {
  update_both(all->ints);
  update_both(all->unsigneds);
  update_both(all->longs);
  update_both(all->unsigned_longs);
  update_both(all->floats);
  update_both(all->doubles);
}

struct Others {
  unsigned up = 0, down = 0, blocks_done = 0;
  unsigned short halves[2] = {};
  unsigned char bytes[4] = {};
  float sum = 0, least = 0, own_greatest = 0;
  double greatest = 0;
  int parts[BLOCKS], total = 0;
};

// Programs bring their own overloads of what CUDA lacks.
__device__ float atomicMax(float *address, float value) {
  return __int_as_float(atomicMax(reinterpret_cast<int *>(address), __float_as_int(value)));
}

__global__ void update_others(Others *others) {
  int thread = blockIdx.x * THREADS + threadIdx.x;
  atomicInc(&others->up, 9);
  atomicDec(&others->down, 9);
  for (unsigned short seen = 0, assumed = 1; seen != assumed;)
    assumed = seen, seen = atomicCAS(&others->halves[thread % 2], assumed, assumed + 1);
  __hip_atomic_fetch_add(&others->bytes[thread % 4], 3, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
  unsafeAtomicAdd(&others->sum, 1), safeAtomicAdd(&others->sum, 2), atomicAddNoRet(&others->sum, 4);
  thread % 2 ? unsafeAtomicMin(&others->least, -thread) : safeAtomicMin(&others->least, -thread);
  thread % 2 ? unsafeAtomicMax(&others->greatest, thread) : safeAtomicMax(&others->greatest, thread);
  atomicMax(&others->own_greatest, float(thread));

  if (threadIdx.x != 0) return;
  volatile int *parts = others->parts;
  parts[blockIdx.x] = blockIdx.x + 1;
  __threadfence_block(), __threadfence(), __threadfence_system();
  if (atomicAdd(&others->blocks_done, 1) == BLOCKS - 1)
    for (int block = 0; block < BLOCKS; ++block) others->total += parts[block];
}

template <class T>
T run(void (*kernel)(T *)) {
  T data, *on_device;
  CHECK(hipMalloc(&on_device, sizeof data));
  CHECK(hipMemcpy(on_device, &data, sizeof data, hipMemcpyHostToDevice));
  hipLaunchKernelGGL(kernel, BLOCKS, THREADS, 0, 0, on_device);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(&data, on_device, sizeof data, hipMemcpyDeviceToHost));
  CHECK(hipFree(on_device));
  return data;
}

int main() {
  Everything all = run(update_everything);
  verify(all.ints), verify(all.unsigneds), verify(all.longs), verify(all.unsigned_longs);
  verify(all.floats), verify(all.doubles);

  Others others = run(update_others);
  CHECK_EQ(others.up, ALL % 10u);
  CHECK_EQ(others.down, 10 - ALL % 10u);
  for (int count : others.halves) CHECK_EQ(count, ALL / 2);
  for (int sum : others.bytes) CHECK_EQ(sum, 3 * ALL / 4 % 256);
  CHECK_EQ(others.sum, 7 * ALL);
  CHECK_EQ(others.least, 1 - ALL);
  CHECK_EQ(others.greatest, ALL - 1);
  CHECK_EQ(others.own_greatest, ALL - 1);
  CHECK_EQ(others.total, BLOCKS * (BLOCKS + 1) / 2);
  return pass();
}
