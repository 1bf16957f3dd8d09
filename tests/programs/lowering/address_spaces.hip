// Pointers whose address space is known only at run time.
// ALSO-FLAGS: -O0
#include "check.h"

constexpr int THREADS = 32;

struct View {
  int *items;
};

__device__ __noinline__ void add(View view, int amount) { atomicAdd(view.items, amount); }

__global__ void mix(int *global, int *out) {
  __shared__ int fixed[THREADS];
  extern __shared__ int dynamic[];
  __shared__ int *published[THREADS];
  int thread = threadIdx.x, own[2] = {};
  global[thread] = fixed[thread] = dynamic[thread] = 0;

  View views[] = {{global + thread}, {fixed + thread}, {dynamic + thread}, {own + thread % 2}};
  add(views[thread % 4], 1 + thread);
  published[thread] = thread % 2 ? fixed + thread : nullptr;
  __syncthreads();

  int *neighbour = published[thread ^ 1];
  int *rounded = reinterpret_cast<int *>(reinterpret_cast<uintptr_t>(fixed + thread) & ~uintptr_t(3));
  int found[] = {global[thread], *rounded, dynamic[thread], own[1], neighbour ? *neighbour : -1};
  for (int i = 0; i < 5; i++) out[5 * thread + i] = found[i];
}

int main() {
  int *global, *device, out[THREADS][5];
  CHECK(hipMalloc(&global, THREADS * sizeof(int)));
  CHECK(hipMalloc(&device, sizeof out));
  mix<<<1, THREADS, THREADS * sizeof(int)>>>(global, device);
  CHECK(hipMemcpy(out, device, sizeof out, hipMemcpyDeviceToHost));
  for (int thread = 0; thread < THREADS; thread++) {
    for (int i = 0; i < 4; i++) CHECK_EQ_AT(thread, out[thread][i], thread % 4 == i ? 1 + thread : 0);
    CHECK_EQ_AT(thread, out[thread][4], thread % 2 ? -1 : thread % 4 == 0 ? 2 + thread : 0);
  }
  return pass();
}
