// A thread spins until another of its block has gone on: locks for a thread and for a warp, tickets, semaphores, flags.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

constexpr int kBlocks = 3, kThreads = 128;

struct State {
  int lock, next_ticket, slots[3], ready[kThreads];
  volatile int serving, counts[64];
};

__device__ void count(State *state, int place = 0) {
  __threadfence();
  state->counts[place] = state->counts[place] + 1;
  __threadfence();
}

__device__ __noinline__ void acquire(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
}

__device__ void plain(State *state) {
  acquire(&state->lock);
  count(state, __popcll(__activemask()) == 0);
  atomicExch(&state->lock, 0);
}

__device__ void within_loop(State *state) {
  for (bool done = false; !done;)
    if (atomicExch(&state->lock, 1) == 0) {
      count(state);
      done = true;
      *(volatile int *)&state->lock = 0;
    }
}

__device__ void test_first(State *state) {
  for (int tries = 0; tries < 1 << 30; tries++)
    if (*(volatile int *)&state->lock == 0 && !(atomicOr(&state->lock, 1) & 1)) break;
  count(state);
  atomicAnd(&state->lock, 0);
}

__device__ void ticket(State *state) {
  const int own = atomicAdd(&state->next_ticket, 1);
  while (state->serving != own) {
  }
  count(state);
  state->serving = own + 1;
}

__device__ void any_slot(State *state) {
  int slot = threadIdx.x % 3;
  while (atomicCAS(&state->slots[slot], 0, 1) != 0) slot = (slot + 1) % 3;
  count(state, slot);
  atomicExch(&state->slots[slot], 0);
}

__device__ void for_warp(State *state) {
  const int lane = threadIdx.x % warpSize;
  if (lane == 0) acquire(&state->lock);
  __syncwarp();
  count(state, lane);
  __syncwarp();
  if (lane == 0) atomicExch(&state->lock, 0);
}

// The last thread goes first, and each hands on to the one before it.
__device__ void chain(State *state) {
  const int t = threadIdx.x;
  if (blockIdx.x != 0) return void(atomicAdd((int *)&state->counts[1], 1));
  while (t + 1 < kThreads && atomicAdd(&state->ready[t + 1], 0) == 0) {
  }
  count(state);
  atomicExch(&state->ready[t], 1);
}

// Lanes are in step again once they have given the lock back, though a later store may be to the lock, for all that a
// compiler knows.
template <void section(State *)>
__device__ void then_exchange(State *state) {
  __shared__ int slots[kThreads];
  const int t = threadIdx.x;
  section(state);
  slots[t] = t;
  const int neighbour = slots[t ^ 1];
  slots[t] = -1;
  if (neighbour != (t ^ 1)) state->counts[2 + t % 8] = 1000;
}

template <void section(State *)>
__global__ void in_global(State *state) {
  section(state);
}

template <void section(State *)>
__global__ void in_shared(State *state) {
  __shared__ int words[sizeof(State) / sizeof(int)];
  for (unsigned i = threadIdx.x; i < sizeof(State) / sizeof(int); i += kThreads) words[i] = 0;
  __syncthreads();
  section((State *)words);
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd((int *)&state->counts[threadIdx.x], ((State *)words)->counts[threadIdx.x]);
}

int total(void kernel(State *)) {
  State *state;
  int counts[64], sum = 0;
  CHECK(hipMalloc(&state, sizeof *state));
  CHECK(hipMemset(state, 0, sizeof *state));
  kernel<<<kBlocks, kThreads>>>(state);
  CHECK(hipMemcpy(counts, (int *)state->counts, sizeof counts, hipMemcpyDeviceToHost));
  CHECK(hipFree(state));
  for (int count : counts) sum += count;
  return sum;
}

int main() {
  int index = 0;
  for (auto kernel : {in_global<plain>, in_shared<plain>, in_global<within_loop>, in_global<test_first>,
                      in_shared<ticket>, in_global<any_slot>, in_global<for_warp>, in_shared<for_warp>,
                      in_global<chain>, in_global<then_exchange<plain>>, in_global<then_exchange<within_loop>>}) {
    CHECK_EQ_AT(index, total(kernel), kBlocks * kThreads);
    index++;
  }
  return pass();
}
