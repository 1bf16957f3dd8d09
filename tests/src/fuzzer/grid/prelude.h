// What the grid kernels share. One template is the kernel on the device, and on the host a model that takes a block's
// threads in turn between each two barriers.
#include <random>
#include <vector>

// Each statement that stores has a region of the output to itself. Inputs have a margin before their start.
constexpr int MOST_THREADS = 8192, REGION = 4 * MOST_THREADS + 64, REGIONS = 6, MARGIN = 64;

template <class Element>
struct Arguments {
  const Element *in;
  // May be `out`, so a thread reads it only where it writes that.
  const Element *peer;
  Element *out;
  // Sixteen for atomics, then eight pairs of a lock and what it guards.
  unsigned *counts;
  // Below MOST_THREADS, as is the product of the next two.
  int n, width, height;
  // From 1 to 9.
  int few;
  unsigned minus_three;
};

struct Thread {
  unsigned x, y, z, sum, kept[4];
  bool has_left;
};

struct Place {
  dim3 index, size, grid;
  unsigned *shared, *guarded;
};

struct DeviceBlock : Place {
  Thread threads[1];

  __device__ void sync() { __syncthreads(); }
  __device__ bool leave(Thread &) { return true; }
  __device__ void add(unsigned *to, unsigned value) { atomicAdd(to, value); }
  __device__ unsigned shuffle_to_self(unsigned value) { return __shfl(value, __lane_id()); }
};

struct HostBlock : Place {
  std::vector<Thread> threads;

  void sync() {}
  bool leave(Thread &thread) { return !(thread.has_left = true); }
  void add(unsigned *to, unsigned value) { *to += value; }
  unsigned shuffle_to_self(unsigned value) { return value; }
};

BOTH __attribute__((noinline)) unsigned pass_through(unsigned value) { return value; }

// The device shifts by any count, and the host spells out what that means to AMD's GPUs, or in CUDA to NVIDIA's.
template <class T>
SMALL T shift(T value, unsigned count, bool is_left) {
#ifndef __HIP_DEVICE_COMPILE__
#ifdef __CUDACC__
  if (count >= 8 * sizeof value) return !is_left && value < 0 ? -1 : 0;
#endif
  count %= 8 * sizeof value;
#endif
  return is_left ? value << count : value >> count;
}
#define shift_left(value, count) shift(value, count, true)
#define shift_right(value, count) shift(value, count, false)

// `pair` is a lock, and the sum that it guards.
template <int form>
SMALL void add_under_lock(unsigned *pair, unsigned value) {
#ifdef __HIP_DEVICE_COMPILE__
  for (bool is_done = false; !is_done;) {
    if (form == 0)
      while (atomicCAS(pair, 0, 1)) {
      }
    if (form == 1 && atomicCAS(pair, 0, 1)) continue;
    if (form == 2)
      while (*(volatile unsigned *)pair || atomicExch(pair, 1)) {
      }
    __threadfence();
    ((volatile unsigned *)pair)[1] = ((volatile unsigned *)pair)[1] + value;
    __threadfence();
    atomicExch(pair, 0);
    is_done = true;
  }
#else
  pair[1] += value;
#endif
}

#define EACH                  \
  for (Thread &t : b.threads) \
    if (!t.has_left)
#define RANK ((t.z * b.size.y + t.y) * b.size.x + t.x)
#define COUNT (b.size.x * b.size.y * b.size.z)
#define LANE (RANK % 32)
// The rank of a lane of this warp, or the thread's own if the block has no such thread.
#define IN_WARP(lane) (RANK - LANE + unsigned(lane) % 32 < COUNT ? RANK - LANE + unsigned(lane) % 32 : RANK)
#define BLOCK ((b.index.z * b.grid.y + b.index.y) * b.grid.x + b.index.x)
#define BLOCKS (b.grid.x * b.grid.y * b.grid.z)

// How the kernel gets its pointers: as they are; only `out` as a pointer; or `out` less some number of elements.
enum Passing { PLAIN, SOLE_POINTER, OFFSET_POINTER };

struct Addresses {
  size_t in, peer, counts;
  long bias;
};

template <class Element, Passing passing, void body(DeviceBlock &, Arguments<Element>)>
__global__ void grid_kernel(Arguments<Element> a, Addresses other) {
  __shared__ unsigned shared[1024], guarded[2];
  DeviceBlock b = {{blockIdx, blockDim, gridDim, shared, guarded}, {{threadIdx.x, threadIdx.y, threadIdx.z}}};
  if (passing == SOLE_POINTER)
    a.in = (Element *)other.in, a.peer = (Element *)other.peer, a.counts = (unsigned *)other.counts;
  if (passing == OFFSET_POINTER) a.out += other.bias;
  body(b, a);
}

template <class Element>
void model(void body(HostBlock &, Arguments<Element>), dim3 grid, dim3 size, Arguments<Element> a) {
  for (unsigned i = 0; i < grid.x * grid.y * grid.z; i++) {
    unsigned shared[1024], guarded[2];
    HostBlock b = {{dim3(i % grid.x, i / grid.x % grid.y, i / grid.x / grid.y), size, grid, shared, guarded}};
    for (unsigned j = 0; j < COUNT; j++) b.threads.push_back({j % size.x, j / size.x % size.y, j / size.x / size.y});
    body(b, a);
  }
}

// Launches differ in shape, alignment and overlap, so the later ones need builds with fewer facts.
template <class Element, Passing passing, void on_device(DeviceBlock &, Arguments<Element>)>
bool grids_agree(void on_host(HostBlock &, Arguments<Element>), int axes, u64 seed) {
  std::mt19937 random(seed);
  const auto pick = [&](std::initializer_list<unsigned> all) { return all.begin()[random() % all.size()]; };
  constexpr int SIZE = REGIONS * REGION + 2 * MARGIN;
  std::vector<Element> host[3] = {std::vector<Element>(SIZE)}, got(SIZE);
  for (int i = 0; i < SIZE; i++) host[0][i] = i * 2654435761u >> 17;
  host[1] = host[2] = host[0];
  Element *device[3];
  for (int i = 0; i < 3; i++) {
    hipMalloc(&device[i], SIZE * sizeof(Element));
    hipMemcpy(device[i], host[i].data(), SIZE * sizeof(Element), hipMemcpyHostToDevice);
  }
  unsigned *counts, host_counts[32] = {}, got_counts[32];
  hipMalloc(&counts, sizeof host_counts);
  hipMemset(counts, 0, sizeof host_counts);

  bool same = true;
  for (int launch = 0; launch < 2; launch++) {
    const dim3 size = axes == 1
                          ? dim3(pick({1, 7, 32, 48, 64, 64, 100, 128, 256, 256, 1024}))
                          : dim3(pick({1, 4, 8, 16, 16, 32, 33}), pick({1, 3, 4, 8}), axes > 2 ? pick({1, 2, 3}) : 1);
    dim3 grid(1, axes > 1 ? pick({1, 2, 3}) : 1, axes > 2 ? pick({1, 2}) : 1);
    const unsigned room = MOST_THREADS / (size.x * size.y * size.z * grid.y * grid.z);
    grid.x = std::min(room, pick({1, 2, 5, 8, 64, 1000}));
    const int width = 1 + random() % std::min(grid.x * size.x + 3, 300u), height = 1 + random() % 26;
    const int n = pick({0, 1, 40, 1000, 4096, unsigned(random() % MOST_THREADS)}), few = 1 + random() % 9;
    const int start = MARGIN + pick({0, 0, 0, 1, 4}), peer = pick({1, 2});
    const auto arguments = [&](Element *const(&memory)[3], unsigned *counts) {
      return Arguments<Element>{
          memory[0] + start, memory[peer] + start, memory[2] + start, counts, n, width, height, few, -3u};
    };
    Arguments<Element> passed = arguments(device, counts);
    const long biases[] = {1, MARGIN + 500, device[2] - device[0], device[2] - device[1]};
    const long bias = passing == OFFSET_POINTER ? biases[random() % 4] : 0;
    passed.out -= bias;
    const Addresses other = {size_t(passed.in), size_t(passed.peer), size_t(counts), bias};
    grid_kernel<Element, passing, on_device><<<grid, size>>>(passed, other);
    model(on_host, grid, size, arguments({host[0].data(), host[1].data(), host[2].data()}, host_counts));
    hipMemcpy(got.data(), device[2], SIZE * sizeof(Element), hipMemcpyDeviceToHost);
    hipMemcpy(got_counts, counts, sizeof got_counts, hipMemcpyDeviceToHost);
    same &= hipGetLastError() == hipSuccess && !memcmp(got.data(), host[2].data(), SIZE * sizeof(Element)) &&
            !memcmp(got_counts, host_counts, sizeof got_counts);
  }
  for (Element *memory : device) hipFree(memory);
  hipFree(counts);
  if (!same) printf("seed %llu differs\n", seed);
  return same;
}
