// Kernels follow, compare and store the host's pointers to pinned and managed memory, wherever those lie.
#include "check.h"

struct Node {
  Node *next;
  int value;
};

__device__ __noinline__ int take(Node *node) { return atomicAdd(&node->value, 100); }

__global__ void walk(Node **start, int *sum) {
  *sum = 0;
  for (Node *node = *start; node; node = node->next) *sum += take(node);
}

__global__ void link(Node *node, Node *next) { node->next = next; }

__global__ void is_first(Node **start, Node *node, int *answer) { *answer = *start == node; }

struct Many {
  Node *nodes[200];
};

__global__ void in_large_argument(Many many, int index) { many.nodes[index]->value = 7; }

int main() {
  constexpr int COUNT = 9;
  Node *nodes[COUNT], **start;
  int *result, got = 0;
  CHECK(hipMalloc(&start, sizeof *start));
  CHECK(hipMalloc(&result, sizeof(int)));
  auto fetch = [&] {
    CHECK(hipDeviceSynchronize());
    CHECK(hipMemcpy(&got, result, sizeof got, hipMemcpyDefault));
    return got;
  };
  for (int i = COUNT - 1; i >= 0; i--) {
    // Some are large enough for a storage of their own.
    size_t bytes = i % 3 ? sizeof(Node) : 1 << 20;
    CHECK(i % 2 ? hipMallocManaged(&nodes[i], bytes) : hipHostMalloc(&nodes[i], bytes));
    *nodes[i] = {i + 1 < COUNT ? nodes[i + 1] : nullptr, i};
  }
  CHECK(hipMemcpy(start, nodes, sizeof *start, hipMemcpyDefault));
  walk<<<1, 1>>>(start, result);
  CHECK_EQ(fetch(), COUNT * (COUNT - 1) / 2);
  for (int i = 0; i < COUNT; i++) CHECK_EQ_AT(i, nodes[i]->value, 100 + i);

  is_first<<<1, 1>>>(start, nodes[0], result);
  CHECK_EQ(fetch(), 1);

  // The list gets a new end, and loses its middle.
  Node *last;
  CHECK(hipHostMalloc(&last, sizeof *last));
  *last = {nullptr, 5};
  link<<<1, 1>>>(nodes[1], last);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(nodes[1]->next, last);
  CHECK(hipHostFree(nodes[2]));
  walk<<<1, 1>>>(start, result);
  // A copy in the same stream sees what the kernel wrote.
  CHECK(hipMemcpyAsync(result, &last->value, sizeof(int), hipMemcpyDefault));
  CHECK_EQ(fetch(), 105);

  Many many = {};
  many.nodes[150] = last;
  in_large_argument<<<1, 1>>>(many, 150);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(last->value, 7);
  return pass();
}
