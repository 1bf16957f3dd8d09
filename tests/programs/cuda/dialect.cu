// C++ that nvcc takes and clang by itself refuses.
// SLOW-ON: zink pocl system source separate
#include <alloca.h>

#include "expect.h"

constexpr int threads = 64;

#ifdef __CUDA_ARCH__
#define BOTH_SIDES __host__ __device__
#define THIS_SIDE __device__
#else
#define BOTH_SIDES
#define THIS_SIDE
#endif

struct Tally {
  int sum;
  __host__ __device__ Tally(int start);
  __host__ __device__ void add(int value);
  int value() const;
  template <class T>
  __device__ T as() const;
};
Tally::Tally(int start) : sum(start) {}
inline void Tally::add(int value) { sum += value; }
__host__ __device__ int Tally::value() const { return sum; }
template <class T>
T Tally::as() const {
  return T(sum);
}

template <class T>
struct Box {
  T item;
  __host__ __device__ T get() const;
};
template <class T>
T Box<T>::get() const {
  return item;
}

__device__ int declared_for_device(int x);
int declared_for_device(int x) { return x + threadIdx.x; }

template <int N>
__device__ int scaled(int x) {
  return N * x;
}
template <>
int scaled<0>(int x) {
  return -x;
}

BOTH_SIDES int twice(int x) { return 2 * x; }
THIS_SIDE inline int thrice(int x) { return 3 * x; }

// No kernel calls it.
__host__ __device__ int calls_the_host() { return atoi("3"); }

int marked_when_defined();
__device__ int marked_when_defined() { return blockIdx.x; }

__global__ void spaces(int *out) {
  Tally tally(1 + marked_when_defined());
  tally.add(declared_for_device(10));
  out[threadIdx.x] = tally.value() + tally.as<short>() + Box<int>{100}.get() + scaled<0>(1) + twice(thrice(1000));
}

struct Point {
  int x, y;
  __host__ __device__ Point() : x(0), y(0) {}
};
template <class T>
struct Pair {
  T first = 1, second = 2;
};
__shared__ int2 origin;

template <class T>
__global__ void shared_objects(int *out) {
  __shared__ Point points[threads];
  __shared__ Pair<T> pair;
  int t = threadIdx.x;
  points[t].x = 2 * t;
  if (t == 5) pair.second = 7, origin.y = 100;
  __syncthreads();
  out[t] = points[threads - 1 - t].x + pair.second + origin.y;
}

__global__ void only_warned_of(int *out, size_t n) {
  register int odd{n & 1};
  int2 at = {threadIdx.x, blockIdx.x};
  uint3 index = threadIdx;
  dim3 copy(threadIdx), converted = index;
  __device__ __shared__ int staged[threads];
#pragma unroll
  staged[at.x] = odd + at.x;
  out[at.x] = staged[at.x] + copy.x + converted.x;
}

// Each level sums its own array after the deeper ones have filled theirs.
__device__ int nested_sum(int depth, int count) {
  volatile int *numbers = (int *)alloca(count * sizeof(int));
  for (int i = 0; i < count; i++) numbers[i] = depth;
  int sum = depth > 1 ? nested_sum(depth - 1, count) : 0;
  for (int i = 0; i < count; i++) sum += numbers[i];
  return sum;
}

__global__ void allocas(int *out, int rounds) {
  int sum = 0;
  for (int round = 0; round < rounds; round++) sum += nested_sum(3, threadIdx.x % 8 + 1);
  out[threadIdx.x] = sum;
}

// No kernel calls it.
__device__ double any_constraints(unsigned short h, float f, const void *l) {
  double d;
  asm volatile("{ .reg .pred %p; .reg .b32 lane; mov.u32 lane, %laneid; elect.sync _|%p, %4; // %0 %1 %2 %3\n}"
               : "=d"(d), "+f"(f)
               : "h"(h), "l"(l), "n"(-1));
  return d;
}

bool is_near(double got, double want) { return fabs(got - want) <= 1e-14 * fabs(want); }

void host_math() {
  EXPECT(rsqrtf(4) == 0.5f && rsqrt(0.25) == 2 && is_near(rcbrt(8.), 0.5) && sizeof rsqrt(1.f) == 4);
  EXPECT(sinpi(1e15 + 0.5) == 1 && sinpif(3) == 0 && cospi(-3.) == -1 && is_near(cospi(1. / 3), 0.5));
  for (double x : {1e-20, 0.3, 0.5, 1.2}) EXPECT(is_near(erfinv(erf(x)), x) && is_near(erfinv(erf(-x)), -x));
  for (double x : {-1., 0.3, 0.5, 2., 25.}) EXPECT(is_near(erfcinv(erfc(x)), x));
  EXPECT(std::isinf(erfinv(1.)) && std::isnan(erfinv(2.)) && std::isinf(erfcinv(0.)) && std::isnan(erfcinv(-1.)));
  EXPECT(is_near(erfcx(2.), exp(4.) * erfc(2.)) && is_near(erfcx(26.), exp(676.) * erfc(26.)));
  EXPECT(normcdf(0.) == 0.5 && is_near(normcdfinv(normcdf(-3.)), -3) && umin(3, -1) == 3);
}

template <class T>
struct Scale {
  static constexpr int least = 1;
  template <int factor>
  __host__ __device__ static constexpr T by(T x) {
    return x * factor;
  }
};

// The first lacks `template`, and the second only compares.
template <class T, int factor>
__device__ constexpr T scaled(T x) {
  const T product = Scale<T>::by<factor>(x);
  // clang-format off
  return (Scale<T>::least < x && x > (0)) ? product : 0;
  // clang-format on
}
static_assert(scaled<int, 3>(2) == 6, "");

int main(int argc, char **) {
  int *out;
  SUCCEEDS(cudaMallocManaged(&out, threads * sizeof *out));

  spaces<<<1, threads>>>(out);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int t = 0; t < threads; t++) EXPECT(out[t] == 2 * (11 + t) + 99 + 6000);
  EXPECT(Tally(4).value() == 4 && Box<int>{5}.get() == 5 && twice(thrice(1)) == 6 && calls_the_host() == 3);

  shared_objects<short><<<1, threads>>>(out);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int t = 0; t < threads; t++) EXPECT(out[t] == 2 * (threads - 1 - t) + 107);

  uint3 block = dim3{threads * argc};
  // clang-format off
  only_warned_of << <dim3(1), block >> > (out, 5);
  // clang-format on
  SUCCEEDS(cudaDeviceSynchronize());
  for (int t = 0; t < threads; t++) EXPECT(out[t] == 1 + 3 * t);

  allocas<<<1, threads>>>(out, 200);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int t = 0; t < threads; t++) EXPECT(out[t] == 200 * 6 * (t % 8 + 1));

  host_math();
  puts("PASS");
}
