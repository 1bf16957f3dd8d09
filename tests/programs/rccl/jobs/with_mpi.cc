// A job of four processes that start MPI themselves. tests/tests/rccl.rs runs it, with `plain` for MPI_Init, or
// `single` for a level that forbids other threads.
#include <mpi.h>

#include <string>

#include "../rank.h"

int process, processes;

ncclUniqueId id_from(int maker) {
  ncclUniqueId id;
  if (process == maker) CHECK(ncclGetUniqueId(&id));
  CHECK(MPI_Bcast(&id, sizeof id, MPI_BYTE, maker, MPI_COMM_WORLD));
  return id;
}

ncclComm_t join(ncclUniqueId id, int rank, int size) {
  ncclComm_t comm;
  CHECK(ncclCommInitRank(&comm, size, id, rank));
  return comm;
}

void use_mpi() {
  for (int round = 0; round < 5; round++) {
    int sum = process + round;
    CHECK(MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD));
    CHECK_EQ(sum, 6 + 4 * round);
  }
}

void mpi_runs_beside(const Rank &self) {
  auto data = self.inputs(20000);
  for (int call = 0; call < 10; call++) {
    CHECK(ncclAllReduce(data.data, data.data, data.count, ncclInt64, ncclMax, self.comm, self.stream));
    use_mpi();
  }
  CHECK_ARRAY(data, Rank::input(self.size - 1, i));
  self.graph(use_mpi);
}

// Rank 0 has made its call before the others do.
void calls_return_at_once(const Rank &self) {
  auto data = self.inputs(10);
  if (self.rank != 0) CHECK(MPI_Barrier(MPI_COMM_WORLD));
  CHECK(ncclAllReduce(data.data, data.data, data.count, ncclInt64, ncclSum, self.comm, self.stream));
  if (self.rank == 0) CHECK(MPI_Barrier(MPI_COMM_WORLD));
  CHECK_ARRAY(data, self.total(i));
}

// The id's maker is no member.
void subset() {
  ncclUniqueId id = id_from(0);
  if (process == 0) return;
  Rank self(join(id, process % 3, 3), process % 3, 3);
  self.reductions(9, 1);
  self.ring(9);
  CHECK(ncclCommDestroy(self.comm));
}

void two_ranks_in_each_process() {
  ncclUniqueId id = id_from(2);
  ncclComm_t comms[2];
  CHECK(ncclGroupStart());
  for (int own = 0; own < 2; own++) CHECK(ncclCommInitRank(&comms[own], 8, id, process + 4 * own));
  CHECK(ncclGroupEnd());
  Rank ranks[2] = {{comms[0], process, 8}, {comms[1], process + 4, 8}};
  Array<Rank::Word> data[2] = {ranks[0].inputs(99), ranks[1].inputs(99)};
  CHECK(ncclGroupStart());
  for (int own = 0; own < 2; own++) {
    CHECK(ncclAllReduce(data[own].data, data[own].data, 99, ncclInt64, ncclSum, comms[own], ranks[own].stream));
  }
  CHECK(ncclGroupEnd());
  for (auto &result : data) CHECK_ARRAY(result, ranks[0].total(i));
  if (process == 1) {
    for (auto comm : comms) CHECK(ncclCommAbort(comm));
    return;
  }
  ranks[0].loses_a_peer();
  for (auto comm : comms) CHECK(ncclCommDestroy(comm));
}

int main(int argc, char **argv) {
  bool is_single = std::string(argv[1]) == "single";
  int level, mail = -1;
  CHECK(is_single ? MPI_Init_thread(&argc, &argv, MPI_THREAD_SINGLE, &level) : MPI_Init(&argc, &argv));
  CHECK(MPI_Comm_rank(MPI_COMM_WORLD, &process));
  CHECK(MPI_Comm_size(MPI_COMM_WORLD, &processes));
  CHECK_EQ(processes, 4);

  // A receive for anything must get none of the library's messages.
  MPI_Request anything;
  CHECK(MPI_Irecv(&mail, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &anything));
  int rank = (3 * process + 2) % 4;
  Rank self(join(id_from(1), rank, 4), rank, 4);
  self.everything();
  mpi_runs_beside(self);
  if (!is_single) {
    self.several_rounds();
    calls_return_at_once(self);
  }
  subset();
  CHECK(MPI_Send(&process, 1, MPI_INT, process, 0, MPI_COMM_WORLD));
  CHECK(MPI_Wait(&anything, MPI_STATUS_IGNORE));
  CHECK_EQ(mail, process);

  two_ranks_in_each_process();
  MPI_Errhandler handler;
  CHECK(MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler));
  CHECK_THAT(handler == MPI_ERRORS_ARE_FATAL);

  // One process goes straight to MPI_Finalize, and all end their communicator after that.
  if (process != 3) self.loses_a_peer();
  CHECK(MPI_Finalize());
  CHECK(ncclCommDestroy(self.comm));
  return pass();
}
