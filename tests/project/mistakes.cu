// Mistakes for `hipspv check` to find, among right code that looks like them. The argument names a group.
// A line that must be reported has a comment with its kinds. Of a race, one side has it.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

constexpr int N = 64;

template <class T>
T *filled(size_t count) {
  T *memory;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

namespace bounds {

__device__ void put(int *to, int value) {
  *to = value;  // FINDS: out-of-bounds
}

__global__ void one_past(int *out) {
  put(out + threadIdx.x + 1, 7);  // The inlined call.
}

__global__ void before(const int *in, int *out) {
  out[threadIdx.x] = in[int(threadIdx.x) - 1];  // FINDS: out-of-bounds
}

__global__ void by_a_byte(const char *in, int *out) {
  *out = *(const int *)(in + 4);  // FINDS: out-of-bounds
}

__global__ void indirect(int **rows) {
  atomicAdd(&rows[threadIdx.x % 2][threadIdx.x + 1], 1);  // FINDS: out-of-bounds
}

// The compiler takes the load out of the loop, and drops its line.
__global__ void hoisted(const int *__restrict__ in, int *__restrict__ out, int count) {
  for (int i = 0; i < count; ++i) {
    out[i] = i * in[N];  // FINDS: out-of-bounds
  }
}

__global__ void null(int *nowhere) {
  nowhere[threadIdx.x] = 1;  // FINDS: out-of-bounds
}

__noinline__ __device__ int *pick(int *first, int *second, bool is_first) { return is_first ? first : second; }

__noinline__ __device__ int peek(const int *from, int index) {
  return from[index];  // FINDS: out-of-bounds
}

__global__ void arrays(int *out, int size) {
  __shared__ int first[N], second[N];
  extern __shared__ int dynamic[];
  int t = threadIdx.x, own[8];
  first[t] = second[t] = t;
  dynamic[t] = t;  // FINDS: out-of-bounds
  __syncthreads();
  int sum = first[t + 1];  // FINDS: out-of-bounds
  sum += peek(pick(first, second, t % 2), t - 1);
#pragma nounroll
  for (int i = 0; i <= size; ++i) own[i] = i * t;  // FINDS: out-of-bounds
  sum += own[t % size];
  sum += own[t % size - 1];  // FINDS: out-of-bounds
  out[t] = sum + dynamic[0];
}

struct Table {
  int items[4];
};

__global__ void argument(Table table, int *out) {
  out[threadIdx.x] = table.items[threadIdx.x];  // FINDS: out-of-bounds
}

__global__ void stale(const int *device, int *managed, int *pooled, int *out) {
  *out = *device;  // FINDS: use-after-free
  *managed = 1;    // FINDS: use-after-free
  *pooled = 1;     // FINDS: use-after-free
}

__global__ void misaligned(char *bytes, float *out, int shift) {
  __shared__ int words[N];
  words[threadIdx.x] = 0;
  __syncthreads();
  float4 wide = *(float4 *)(bytes + 4 * shift);  // FINDS: misaligned
  *(int *)(bytes + shift) = 1;                   // FINDS: misaligned
  char *inside = (char *)words + 2 * shift;
  int word = *(int *)inside;  // FINDS: misaligned
  *out = wide.x + wide.y + wide.z + wide.w + word;
}

__global__ void host(int *heap, int *stack, int **inside, int *out) {
  *heap = 1;      // FINDS: host-pointer
  *out = *stack;  // FINDS: host-pointer
  **inside = 1;   // FINDS: host-pointer
}

__global__ void from_one(int *shifted) { shifted[threadIdx.x + 500] = 1; }

int run() {
  int *a = filled<int>(N), *b = filled<int>(N), **rows = filled<int *>(2), *own[] = {a, b}, on_stack = 0;
  char *seven = filled<char>(7);
  cudaMemcpy(rows, own, sizeof own, cudaMemcpyHostToDevice);
  for (int repeat = 0; repeat < 3; ++repeat) one_past<<<1, N>>>(a);
  before<<<1, N>>>(a, b);
  by_a_byte<<<1, 1>>>(seven, b);
  indirect<<<1, N>>>(rows);
  hoisted<<<1, 1>>>(a, b, 2);
  null<<<1, 1>>>(nullptr);
  arrays<<<1, N, (N - 1) * sizeof(int)>>>(b, 8);
  argument<<<1, 5>>>({}, b);
  misaligned<<<1, 1>>>((char *)a, (float *)b, 1);
  from_one<<<1, N>>>(a - 500);

  int *device, *managed, *pooled, *heap = (int *)calloc(1, sizeof(int));
  cudaMalloc(&device, 40);  // MADE
  cudaMallocManaged(&managed, 40);
  cudaMallocAsync(&pooled, N * sizeof(int), 0);
  from_one<<<1, N>>>(pooled - 500);
  cudaFreeAsync(pooled, 0);
  cudaFree(managed);
  cudaFree(device);  // FREED
  int *successor = filled<int>(10);
  stale<<<1, 1>>>(device, managed, pooled, b);
  cudaMemcpy(rows, &heap, sizeof heap, cudaMemcpyHostToDevice);
  host<<<1, 1>>>(heap, &on_stack, rows, b);
  for (void *memory : {(void *)a, (void *)b, (void *)rows, (void *)seven, (void *)successor}) cudaFree(memory);
  // No bad write was carried out.
  return *heap;
}

}  // namespace bounds

namespace unwritten {

__global__ void global(const int *fresh, const int *half, const int *copied, int *counter, int *out) {
  int sum = fresh[threadIdx.x];  // FINDS: unwritten
  sum += half[threadIdx.x / 2];
  sum += half[threadIdx.x];  // FINDS: unwritten
  sum += copied[threadIdx.x / 2];
  sum += copied[threadIdx.x];  // FINDS: unwritten
  atomicAdd(counter, 1);       // FINDS: unwritten
  out[threadIdx.x] = sum;
}

__global__ void shared(int *out) {
  __shared__ int partly[N], bins[4];
  __shared__ char letters[N];
  int t = threadIdx.x;
  if (t < N / 2) partly[t] = letters[2 * t] = t;
  atomicAdd(&bins[t % 4], 1);  // FINDS: unwritten
  __syncthreads();
  int sum = out[t] + partly[t / 2] + bins[0];
  sum += partly[t];   // FINDS: unwritten
  sum += letters[t];  // FINDS: unwritten
  out[t] = sum;
}

// The second half of `half` is unwritten. It passes through a tile and a loop, and the first `count` results are kept.
__global__ void padded(const int *half, int *out, int count) {
  __shared__ int tile[N];
  tile[threadIdx.x] = half[threadIdx.x];  // FINDS: unwritten-unused
  __syncthreads();
  int sum = 0;
  for (int i = 0; i < count; ++i) sum = 3 * sum + tile[threadIdx.x ^ i];
  __syncthreads();
  if (threadIdx.x < count) out[threadIdx.x] = sum;
}

__global__ void chosen(const int *half, int *out, int count) {
  __shared__ int partly[N];
  int t = threadIdx.x;
  if (t < count) partly[t] = t;
  __syncthreads();
  int x = partly[t];  // FINDS: unwritten-unused
  int y = half[t];    // FINDS: unwritten-unused
  __syncthreads();
  out[t] = t < count ? x : 0;
  if ((t < count) & (y == 0)) out[t] += 1;
}

enum Use { THROUGH_TILE, BRANCH, ADDRESS, CALL, SHUFFLE, ATOMIC, PRIVATE };

__noinline__ __device__ void keep(int *to, int value) { *to = value; }

template <Use use>
__global__ void used(const int *half, int *out) {
  __shared__ int tile[N];
  int t = threadIdx.x;
  int x = half[t];  // FINDS: unwritten
  tile[t] = use == ATOMIC ? 0 : x;
  __syncthreads();
  if (use == THROUGH_TILE && t == 0) *out = tile[N - 1];
  if (use == BRANCH && x == 12345) out[t] = 1;
  if (use == ADDRESS) out[x & 1] = 1;
  if (use == CALL) keep(out + t, x);
  if (use == SHUFFLE) out[t] = __shfl_xor_sync(~0u, x, 1);
  if (use == ATOMIC) atomicAdd(tile, x);
  __syncthreads();
  if (use == ATOMIC && t == 0) *out = *tile;
  if (use == PRIVATE) {
    volatile int own = x;
    out[t] = own;
  }
}

int run() {
  int *memory[5];
  for (int *&array : memory) cudaMalloc(&array, N * sizeof(int));
  cudaMemset(memory[1], 0, N / 2 * sizeof(int));
  cudaMemcpy(memory[2], memory[1], N * sizeof(int), cudaMemcpyDeviceToDevice);
  global<<<1, N>>>(memory[0], memory[1], memory[2], memory[3], memory[4]);
  shared<<<1, N>>>(memory[4]);
  padded<<<1, N>>>(memory[1], memory[4], N / 2);
  chosen<<<1, N>>>(memory[1], memory[4], N / 2);
  for (auto kernel :
       {used<THROUGH_TILE>, used<BRANCH>, used<ADDRESS>, used<CALL>, used<SHUFFLE>, used<ATOMIC>, used<PRIVATE>})
    kernel<<<1, N>>>(memory[1], memory[4]);
  for (int *array : memory) cudaFree(array);
  return 0;
}

}  // namespace unwritten

namespace races {

__global__ void between_warps(int *out) {
  __shared__ int read_early[N], overwritten[N], contested, sum;
  int t = threadIdx.x;
  read_early[t] = overwritten[t] = contested = sum = 0;
  __syncthreads();
  read_early[t] = t;
  int value = read_early[N - 1 - t];  // FINDS: race
  __syncthreads();
  value += overwritten[0];
  if (t == N - 1) overwritten[0] = value;  // FINDS: race
  __syncthreads();
  contested = t;  // FINDS: race
  __syncthreads();
  atomicAdd(&sum, t);
  if (t == 0) value += sum;  // FINDS: race
  __syncthreads();
  out[blockIdx.x * N + t] = value + contested + overwritten[t];
}

__global__ void within_a_warp(int *out) {
  __shared__ int values[N], winner;
  int t = threadIdx.x;
  values[t] = values[t + 32] = t;
  winner = t;  // FINDS: race
  __syncwarp();
  int value = values[t + 1];
  values[t] = value;  // FINDS: race-in-step
  __syncwarp();
  values[t] += 1;
  value += values[t ^ 1];  // FINDS: race-in-step
  __syncwarp();
  if (t < 16) {
    values[t] = value;
    __syncwarp(0xffff);
    value += values[15 - t];
  }
  __syncwarp();
  if (t == 0) values[0] = value;
  value += values[0];  // FINDS: race-in-step
  out[t] = value + winner;
}

__global__ void right(int *out) {
  __shared__ char bytes[N];
  __shared__ int any, lock, count;
  int t = threadIdx.x;
  if (t == 0) any = lock = count = 0;
  bytes[t] = t;
  __syncthreads();
  if (t % 3) any = 1;
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  count++;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  out[t] = bytes[N - 1 - t] + any + count;
}

int run() {
  int *out = filled<int>(100 * N);
  between_warps<<<100, N>>>(out);
  within_a_warp<<<1, 32>>>(out);
  right<<<1, N>>>(out);
  return cudaFree(out);
}

}  // namespace races

namespace barriers {

__global__ void different(int *out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 1;
    __syncthreads();  // FINDS: barrier
    out[N + threadIdx.x] += 1;
  } else {
    atomicAdd(out + threadIdx.x, 2);
    __syncthreads();
    atomicSub(out + N + threadIdx.x, 3);
  }
}

__global__ void passed_by(int *out) {
  if (threadIdx.x < 16) {
    out[threadIdx.x] = 1;
    __syncthreads();  // FINDS: barrier
  }
  out[N + threadIdx.x] += 1;
}

__global__ void uneven_loop(int *out, int count) {
  for (int i = threadIdx.x; i < count; i += N) {
    out[i] = i;
    __syncthreads();  // FINDS: barrier
  }
  out[threadIdx.x] += 1;
  __syncthreads();
  out[N + threadIdx.x] += 1;
}

__global__ void masks(int *out) {
  int lane = threadIdx.x, value = out[lane];
  if (lane < 17) value = __shfl_sync(0xffff, value, 0);  // FINDS: mask
  __syncwarp();
  value += __ballot_sync(lane == 0 ? 3 : lane < 4 ? 15 : ~15u, value);  // FINDS: mask
  __syncwarp();
  out[lane] = value;
}

__global__ void shifted_mask(int *out) {
  __syncwarp(2u << threadIdx.x % 31);  // FINDS: mask
  out[threadIdx.x] = 1;
}

__global__ void absent(int *out) {
  int value = threadIdx.x;
  if (value < 8) value += __shfl_down_sync(~0u, value, 4);  // FINDS: absent-lanes
  out[threadIdx.x] = value;
}

__global__ void right(int *out, int count, bool waits) {
  if (waits) __syncthreads();
  out[threadIdx.x] = 0;
  if (threadIdx.x >= count) return;
  __syncthreads();
  unsigned mask = __ballot_sync(__activemask(), threadIdx.x % 2);
  if (threadIdx.x % 2) out[threadIdx.x] = __shfl_sync(mask, threadIdx.x, 1);
}

int run() {
  int *out = filled<int>(2 * N);
  different<<<1, N>>>(out);
  passed_by<<<1, N>>>(out);
  uneven_loop<<<1, N>>>(out, N + 32);
  masks<<<1, 32>>>(out);
  shifted_mask<<<1, 1>>>(out);
  absent<<<1, 32>>>(out);
  right<<<2, N>>>(out, 40, false);
  return cudaFree(out);
}

}  // namespace barriers

namespace matrices {

// Lanes 0 to 7 point to the rows of a tile.
#define LOAD_TILE(word, row) \
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(word) : "l"(row))

__global__ void rows(int *out, int one) {
  __shared__ __align__(16) int tile[2 * N];
  int t = threadIdx.x, *row = tile + 4 * (t % 32), x[5];
  tile[t] = t;
  __syncthreads();
  LOAD_TILE(x[0], t % 32 < 8 ? row : tile + 1000 * one);
  LOAD_TILE(x[1], row - 4 * one);  // FINDS: out-of-bounds
  LOAD_TILE(x[2], row + one);      // FINDS: misaligned
  LOAD_TILE(x[3], row + N);        // FINDS: unwritten
  __syncthreads();
  if (t < 32) tile[t] = x[0];
  if (t >= 32) LOAD_TILE(x[4], row);  // FINDS: race
  out[t] = x[0] + x[1] + x[2] + x[3] + (t < 32 ? 0 : x[4]);
}

// It loads a stage ahead, also after the last.
__global__ void pipelined(int *out, int stages) {
  __shared__ __align__(16) int tile[2 * N];
  int t = threadIdx.x, *row = tile + 4 * (t % 8), sum = 0, next;
  tile[t] = t;
  __syncthreads();
  LOAD_TILE(next, row);
  for (int stage = 1; stage <= stages; ++stage) {
    sum += next;
    LOAD_TILE(next, row + 32 * stage);  // FINDS: unwritten-unused
  }
  out[t] = sum;
}

int run() {
  int *out = filled<int>(N);
  rows<<<1, N>>>(out, 1);
  pipelined<<<1, N>>>(out, 2);
  return cudaFree(out);
}

}  // namespace matrices

namespace host {

__global__ void nothing() {}

void *kept;

int run() {
  void *memory;
  for (int repeat = 0; repeat < 2; ++repeat) cudaMalloc(&memory, 100);  // FINDS: leak
  cudaMallocHost(&memory, 200);                                         // FINDS: leak
  cudaMallocManaged(&memory, 300);                                      // FINDS: leak
  cudaMalloc(&kept, 400);
  atexit([] { cudaFree(kept); });
  nothing<<<1, 5000>>>();
  cudaGetLastError();
  nothing<<<1, 5000>>>();                             // FINDS: unread-error
  cudaMemcpy(kept, memory, 1000, cudaMemcpyDefault);  // FINDS: unread-error
  cudaSetDevice(99);                                  // FINDS: unread-error
  return 0;
}

}  // namespace host

int main(int, char **argv) {
  auto is = [&](const char *group) { return !strcmp(argv[1], group); };
  if (is("bounds")) return bounds::run();
  if (is("unwritten")) return unwritten::run();
  if (is("races")) return races::run();
  if (is("barriers")) return barriers::run();
  if (is("matrices")) return matrices::run();
  return host::run();
}
