// A load that no thread reaches is not made, though all threads would use one address: after a test for null, and
// after the `break` of a loop. Nor is a volatile one, which zink gets as an atomic.
#include "check.h"

struct Node {
  Node *next;
  const int *weight;
  int value;
};

__global__ void weigh(const Node *node, int *totals) {
  int total = node->weight ? *node->weight : 100;
  total += node->weight ? *(const volatile int *)node->weight : 0;
  for (;; node = node->next) {
    total += node->value;
    if (!node->next) break;
    total += node->next->weight ? *node->next->weight : 1000;
  }
  totals[threadIdx.x] = total;
}

int main() {
  Node *nodes;
  int *totals;
  CHECK(hipMallocManaged(&nodes, 3 * sizeof *nodes));
  CHECK(hipMallocManaged(&totals, 32 * sizeof *totals));
  nodes[0] = {nodes + 1, nullptr, 1}, nodes[1] = {nodes + 2, &nodes[0].value, 2}, nodes[2] = {nullptr, nullptr, 4};
  for (int threads : {1, 32}) {
    for (int first : {0, 2}) {
      weigh<<<1, threads>>>(nodes + first, totals);
      CHECK(hipDeviceSynchronize());
      for (int i = 0; i < threads; ++i) CHECK_EQ_AT(i, totals[i], first ? 104 : 1108);
    }
  }
  return pass();
}
