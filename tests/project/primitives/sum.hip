#include <hipcub/warp/warp_reduce.hpp>

__managed__ int total;

__global__ void sum() {
  __shared__ hipcub::WarpReduce<int>::TempStorage storage;
  int partial = hipcub::WarpReduce<int>(storage).Sum(threadIdx.x);
  if (threadIdx.x == 0) total = partial;
}

int sum_of_lanes() {
  sum<<<1, 32>>>();
  return hipDeviceSynchronize() == hipSuccess ? total : -1;
}
