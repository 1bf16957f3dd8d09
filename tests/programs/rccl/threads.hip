// Each operation, between three threads on two devices.
// FLAGS: -lrccl
// SLOW-ON: pocl system source neo
#include <thread>

#include "rank.h"

constexpr int ranks = 3;

void run(ncclUniqueId id, int rank) {
  ncclComm_t comm;
  int device;
  CHECK(hipSetDevice(rank % 2));
  CHECK(ncclCommInitRank(&comm, ranks, id, rank));
  CHECK(ncclCommCuDevice(comm, &device));
  CHECK_EQ(device, rank % 2);
  Rank self(comm, rank, ranks);
  self.everything();
  self.several_rounds();
  if (rank == 1) return CHECK(ncclCommAbort(comm));
  self.loses_a_peer();
  CHECK(ncclCommDestroy(comm));
}

int main() {
  setenv("HIPSPV_DEVICE", "0,0", false);
  ncclUniqueId id;
  CHECK(ncclGetUniqueId(&id));
  std::vector<std::thread> threads;
  for (int rank = 0; rank < ranks; rank++) threads.emplace_back(run, id, rank);
  for (auto &thread : threads) thread.join();
  return pass();
}
