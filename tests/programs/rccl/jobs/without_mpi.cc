// A job of four processes that know nothing of MPI, and pass the id in the file that the first argument names.
// tests/tests/rccl.rs runs it. The second argument says how rank 2 goes: it `returns`, `fails` or is `killed`.
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <string>

#include "../rank.h"

ncclUniqueId id_in(const std::string &path, bool is_maker) {
  ncclUniqueId id;
  if (is_maker) {
    CHECK(ncclGetUniqueId(&id));
    std::ofstream(path).write(id.internal, sizeof id);
  }
  while (!std::ifstream(path).read(id.internal, sizeof id)) usleep(10000);
  return id;
}

int main(int, char **argv) {
  std::string fate = argv[2];
  int rank = 3 - atoi(getenv("OMPI_COMM_WORLD_RANK"));
  ncclComm_t comm;
  CHECK(ncclCommInitRank(&comm, 4, id_in(argv[1], rank == 0), rank));
  Rank self(comm, rank, 4);
  fate == "returns" ? self.everything() : self.all_reduce(10);
  if (rank == 2 && fate == "killed") raise(SIGKILL);
  if (rank == 2 && fate == "fails") exit(42);
  if (rank != 2) self.loses_a_peer();
  return pass();
}
