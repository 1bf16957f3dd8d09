// Bad arguments and handles, ranks that disagree, and ranks that never come.
// FLAGS: -lrccl
// SLOW-ON: mesa zink pocl system source radeonsi neo
// EXPECT: rank 1 has not joined in 0 s
// EXPECT: must be started together, by Open MPI's mpirun
// EXPECT: gave another operation, count, type, operator or root
#include <dlfcn.h>

#include "rank.h"

#define REFUSED(...) CHECK_ERROR((__VA_ARGS__), ncclInvalidArgument)

struct Pair {
  ncclComm_t comms[2];

  Pair() {
    ncclUniqueId id;
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.blocking = 0;
    CHECK(ncclGetUniqueId(&id));
    CHECK(ncclGroupStart());
    CHECK(ncclCommInitRankConfig(&comms[0], 2, id, 0, &config));
    CHECK(ncclCommInitRankScalable(&comms[1], 2, 1, 1, &id, nullptr));
    CHECK(ncclGroupEnd());
  }
};

void bad_starts() {
  ncclComm_t comm = nullptr;
  ncclUniqueId id = {};
  ncclConfig_t config = {};
  int device = 99, version;
  CHECK(ncclGetVersion(&version));
  CHECK_EQ(version, NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH));
  REFUSED(ncclGetUniqueId(nullptr));
  REFUSED(ncclCommInitRank(&comm, 1, id, 0));
  CHECK(ncclGetUniqueId(&id));
  REFUSED(ncclCommInitRank(nullptr, 1, id, 0));
  REFUSED(ncclCommInitRank(&comm, 0, id, 0));
  REFUSED(ncclCommInitRank(&comm, 2, id, 2));
  REFUSED(ncclCommInitRank(&comm, INT_MAX, id, 0));
  REFUSED(ncclCommInitRankConfig(&comm, 1, id, 0, &config));
  REFUSED(ncclCommInitAll(&comm, -1, nullptr));
  REFUSED(ncclCommInitAll(&comm, 1, &device));
  CHECK_ERROR(ncclGroupEnd(), ncclInvalidUsage);

  setenv("HIPSPV_NCCL_TIMEOUT", "0", true);
  CHECK_ERROR(ncclCommInitRank(&comm, 2, id, 0), ncclSystemError);
  CHECK_ERROR(ncclCommInitRank(&comm, 2, id, 0), ncclInvalidUsage);
  CHECK_ERROR(ncclCommInitRank(&comm, 3, id, 1), ncclInvalidUsage);
  unsetenv("HIPSPV_NCCL_TIMEOUT");
  CHECK_EQ(comm, nullptr);
}

void bad_calls() {
  ncclComm_t comm, other;
  CHECK(ncclCommInitAll(&comm, 1, nullptr));
  CHECK(ncclCommInitAll(&other, 1, nullptr));
  Rank self(comm, 0, 1);
  self.everything();
  hipStream_t stream = self.stream, gone;
  auto in = self.inputs(8), out = self.outputs(7);
  Rank::Word pageable[8] = {2};
  ncclRedOp_t op;
  void *registration;

  REFUSED(ncclAllReduce(in.data, out.data, 8, ncclInt64, ncclSum, nullptr, stream));
  REFUSED(ncclAllReduce(in.data, out.data, 8, ncclNumTypes, ncclSum, comm, stream));
  REFUSED(ncclAllReduce(in.data, out.data, 0, ncclInt64, ncclMaxRedOp, comm, stream));
  REFUSED(ncclAllReduce(nullptr, out.data, 8, ncclInt64, ncclSum, comm, stream));
  REFUSED(ncclAllReduce(pageable, out.data, 8, ncclInt64, ncclSum, comm, stream));
  REFUSED(ncclAllGather(in.data, out.data + 1, 64, ncclInt64, comm, stream));
  CHECK_THAT(strstr(ncclGetLastError(comm), "shorter than the count"));
  REFUSED(ncclAllGather(in.data, out.data, SIZE_MAX / 8 + 2, ncclInt64, comm, stream));
  REFUSED(ncclBroadcast(in.data, out.data, 8, ncclInt64, 1, comm, stream));
  REFUSED(ncclRecv(out.data, 8, ncclInt64, -1, comm, stream));
  REFUSED(ncclAllToAllv(in.data, nullptr, nullptr, out.data, nullptr, nullptr, ncclInt64, comm, stream));
  CHECK(hipStreamCreate(&gone));
  CHECK(hipStreamDestroy(gone));
  CHECK_ERROR(ncclAllGather(in.data, out.data, 8, ncclInt64, comm, gone), ncclUnhandledCudaError);

  CHECK(ncclRedOpCreatePreMulSum(&op, pageable, ncclInt64, ncclScalarHostImmediate, comm));
  REFUSED(ncclAllReduce(in.data, out.data, 8, ncclInt32, op, comm, stream));
  REFUSED(ncclAllReduce(in.data, out.data, 8, ncclInt64, op, other, stream));
  CHECK(ncclAllReduce(in.data, in.data, 8, ncclInt64, op, comm, stream));
  CHECK(ncclRedOpDestroy(op, comm));
  REFUSED(ncclRedOpDestroy(op, comm));
  REFUSED(ncclRedOpDestroy(ncclSum, comm));
  CHECK(ncclCommRegister(comm, in.data, 64, &registration));
  CHECK(ncclCommDeregister(comm, registration));
  CHECK_ERROR(ncclCommDeregister(comm, registration), ncclInvalidUsage);
  CHECK_ERROR(ncclCommShrink(comm, nullptr, 0, &other, nullptr, NCCL_SHRINK_DEFAULT), ncclInvalidUsage);

  // One bad call spoils its whole group.
  CHECK(ncclGroupStart());
  CHECK(ncclGroupStart());
  CHECK(ncclAllGather(in.data, out.data, 8, ncclInt64, comm, stream));
  CHECK(ncclGroupEnd());
  REFUSED(ncclSend(in.data, 8, ncclInt64, 1, comm, stream));
  REFUSED(ncclGroupEnd());

  CHECK_ARRAY(in, 2 * Rank::input(0, i));
  CHECK_ARRAY(out, Rank::unset);
  CHECK(self.async_error());
  CHECK(ncclCommDestroy(comm));
  CHECK(ncclCommAbort(other));
  REFUSED(ncclCommDestroy(comm));
  REFUSED(ncclAllGather(in.data, out.data, 8, ncclInt64, other, stream));
}

void ranks_disagree() {
  Pair pair;
  Rank sender(pair.comms[0], 0, 2), receiver(pair.comms[1], 1, 2);
  auto in = sender.inputs(8), out = receiver.outputs(8);
  CHECK(ncclSend(in.data, 8, ncclInt64, 1, sender.comm, sender.stream));
  CHECK(ncclRecv(out.data, 7, ncclInt64, 0, receiver.comm, receiver.stream));
  CHECK_ARRAY(out, Rank::unset);
  CHECK_ERROR(receiver.async_error(), ncclInvalidUsage);
  CHECK_ERROR(ncclCommFinalize(sender.comm), ncclRemoteError);
  for (auto comm : pair.comms) CHECK(ncclCommDestroy(comm));
}

void abort_releases_the_stream() {
  Pair pair;
  Rank waiter(pair.comms[0], 0, 2), late(pair.comms[1], 1, 2);
  auto out = waiter.outputs(8);
  for (int call = 0; call < 2; call++) CHECK(ncclRecv(out.data, 8, ncclInt64, 1, waiter.comm, waiter.stream));
  CHECK_ERROR(hipStreamQuery(waiter.stream), hipErrorNotReady);
  CHECK(ncclCommAbort(waiter.comm));
  CHECK_ARRAY(out, Rank::unset);
  late.loses_a_peer();
  CHECK(ncclCommDestroy(late.comm));
}

int main() {
  bad_starts();
  bad_calls();
  ranks_disagree();
  abort_releases_the_stream();
  CHECK_EQ(dlsym(RTLD_DEFAULT, "MPI_Init"), nullptr);
  return pass();
}
