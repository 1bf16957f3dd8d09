// Virtual calls, through several bases and on objects in any memory that an earlier kernel may have made, and pointers
// to members.
// NOT-ON: checked-mesa, as it then takes llvmpipe over three minutes
#include "check.h"

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual int doubled() const { return 2 * area(); }
  __device__ virtual ~Shape() {}
};

struct Tagged {
  int tag = 7;
  __device__ virtual int label() const { return tag; }
};

struct Square : Shape {
  int side;
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};

struct Plot : Tagged, Shape {
  int *destroyed;
  __device__ explicit Plot(int *destroyed) : destroyed(destroyed) {}
  __device__ int area() const override { return tag * 3; }
  __device__ int label() const override { return area() + 1000; }
  __device__ ~Plot() override { atomicAdd(destroyed, 1); }
};

const int N = 32;

struct Results {
  Shape *shapes[N];
  int on_heap[N], on_stack[N], in_shared[N], by_member[N], destroyed;
};

__global__ void create(Results *results) {
  int i = threadIdx.x;
  results->shapes[i] = i % 2 ? static_cast<Shape *>(new Plot(&results->destroyed)) : new Square(i);
}

__global__ void measure(Results *results) {
  __shared__ __align__(8) char storage[N][sizeof(Square)];
  int i = threadIdx.x;
  Square own(i + 1);
  Shape *on_heap = results->shapes[i], *either = i % 3 ? &own : on_heap;
  new (storage[i]) Square(i + 2);
  __syncthreads();
  int (Shape::*method)() const = i < 16 ? &Shape::area : &Shape::doubled;
  results->on_heap[i] = i % 2 ? static_cast<Tagged *>(static_cast<Plot *>(on_heap))->label() : on_heap->doubled();
  results->on_stack[i] = either->area();
  results->in_shared[i] = reinterpret_cast<Shape *>(storage[N - 1 - i])->area();
  results->by_member[i] = (on_heap->*method)();
  delete on_heap;
}

int main() {
  Results got, *results;
  CHECK(hipMalloc(&results, sizeof got));
  CHECK(hipMemset(results, 0, sizeof got));
  create<<<1, N>>>(results);
  measure<<<1, N>>>(results);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(&got, results, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; ++i) {
    int area = i % 2 ? 21 : i * i;
    CHECK_EQ_AT(i, got.on_heap[i], i % 2 ? 1021 : 2 * area);
    CHECK_EQ_AT(i, got.on_stack[i], i % 3 ? (i + 1) * (i + 1) : area);
    CHECK_EQ_AT(i, got.in_shared[i], (N + 1 - i) * (N + 1 - i));
    CHECK_EQ_AT(i, got.by_member[i], i < 16 ? area : 2 * area);
  }
  CHECK_EQ(got.destroyed, N / 2);
  return pass();
}
