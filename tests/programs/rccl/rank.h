// What one rank checks, be it a thread or a process. Every rank can work out every other's input.
#pragma once

#include <rccl/rccl.h>

#include <cstdint>
#include <cstring>

#include "arrays.h"

struct Rank {
  using Word = int64_t;
  static constexpr Word unset = -1;

  ncclComm_t comm;
  int rank, size;
  hipStream_t stream;

  Rank(ncclComm_t comm, int want_rank, int want_size) : comm(comm) {
    CHECK(ncclCommUserRank(comm, &rank));
    CHECK(ncclCommCount(comm, &size));
    CHECK_EQ(rank, want_rank);
    CHECK_EQ(size, want_size);
    CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  }
  ~Rank() { CHECK(hipStreamDestroy(stream)); }

  static Word input(int rank, size_t i) { return (Word(1) << (32 + rank)) + Word(i) * (rank + 1); }
  Word total(size_t i) const { return (((Word(1) << size) - 1) << 32) + Word(i) * size * (size + 1) / 2; }
  Array<Word> inputs(size_t count) const {
    return {tabulate(count, [&](size_t i) { return input(rank, i); }), stream};
  }
  // With one more, which must stay as it is.
  Array<Word> outputs(size_t count) const { return {std::vector<Word>(count + 1, unset), stream}; }

  ncclResult_t async_error() const {
    ncclResult_t error = ncclInProgress;
    CHECK(ncclCommGetAsyncError(comm, &error));
    return error;
  }

  void all_reduce(size_t count) const {
    auto in = inputs(count), out = outputs(count);
    CHECK(ncclAllReduce(in.data, out.data, count, ncclInt64, ncclSum, comm, stream));
    CHECK(ncclAllReduce(in.data, in.data, count, ncclInt64, ncclSum, comm, stream));
    CHECK_ARRAY(out, i < count ? total(i) : unset);
    CHECK_ARRAY(in, total(i));

    // A count may reach into an allocation's padding.
    auto one = inputs(1), sum = outputs(0);
    CHECK(ncclAllReduce(one.data, sum.data, 4, ncclInt64, ncclSum, comm, stream));
    CHECK_ARRAY(sum, total(0));
  }

  void reductions(size_t count, int root) const {
    all_reduce(count);
    auto in = inputs(count * size), reduced = outputs(count), block = outputs(count);
    CHECK(ncclReduce(in.data, rank == root ? reduced.data : nullptr, count, ncclInt64, ncclSum, root, comm, stream));
    CHECK(ncclReduceScatter(in.data, block.data, count, ncclInt64, ncclSum, comm, stream));
    CHECK(ncclReduceScatter(in.data, in.data + rank * count, count, ncclInt64, ncclSum, comm, stream));
    CHECK_ARRAY(reduced, i < count && rank == root ? total(i) : unset);
    CHECK_ARRAY(block, i < count ? total(rank * count + i) : unset);
    CHECK_ARRAY(in, int(i / count) == rank ? total(i) : input(rank, i));
  }

  void transfers(size_t count, int root) const {
    size_t all = count * size;
    auto in = inputs(all), copy = outputs(count), block = outputs(count);
    auto gathered = outputs(all), at_root = outputs(all), turned = outputs(all);
    CHECK(ncclGroupStart());
    CHECK(ncclBroadcast(rank == root ? in.data : nullptr, copy.data, count, ncclInt64, root, comm, stream));
    CHECK(ncclScatter(in.data, block.data, count, ncclInt64, root, comm, stream));
    CHECK(ncclAllGather(in.data, gathered.data, count, ncclInt64, comm, stream));
    CHECK(ncclGroupEnd());
    CHECK(ncclGather(in.data, at_root.data, count, ncclInt64, root, comm, stream));
    CHECK(ncclAllToAll(in.data, turned.data, count, ncclInt64, comm, stream));
    CHECK(ncclAllGather(in.data + rank * count, in.data, count, ncclInt64, comm, stream));
    CHECK_ARRAY(copy, i < count ? input(root, i) : unset);
    CHECK_ARRAY(block, i < count ? input(root, rank * count + i) : unset);
    CHECK_ARRAY(gathered, i < all ? input(i / count, i % count) : unset);
    CHECK_ARRAY(at_root, i < all && rank == root ? input(i / count, i % count) : unset);
    CHECK_ARRAY(turned, i < all ? input(i / count, rank * count + i % count) : unset);
    CHECK_ARRAY(in, input(i / count, i));
    CHECK(ncclBcast(block.data, count, ncclInt64, root, comm, stream));
    CHECK_ARRAY(block, i < count ? input(root, root * count + i) : unset);
  }

  // Rank a sends (a + 2b) % 3 elements to rank b.
  void all_to_all_v() const {
    auto sent = tabulate(size, [&](size_t peer) { return (rank + 2 * peer) % 3; });
    auto received = tabulate(size, [&](size_t peer) { return (peer + 2 * rank) % 3; });
    auto offsets = tabulate(size, [](size_t peer) { return 2 * peer; });
    auto in = inputs(2 * size), out = outputs(2 * size - 1);
    CHECK(ncclAllToAllv(in.data, sent.data(), offsets.data(), out.data, received.data(), offsets.data(), ncclInt64,
                        comm, stream));
    CHECK_ARRAY(out, i % 2 < received[i / 2] ? input(i / 2, 2 * rank + i % 2) : unset);
  }

  // Rank 0 groups its calls, and the others pass the data on without. Then all send twice at once.
  void ring(size_t count) const {
    int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    auto in = inputs(count), out = outputs(count);
    if (rank == 0) CHECK(ncclGroupStart());
    CHECK(ncclRecv(out.data, count, ncclInt64, previous, comm, stream));
    CHECK(ncclSend(rank == 0 ? in.data : out.data, count, ncclInt64, next, comm, stream));
    if (rank == 0) CHECK(ncclGroupEnd());
    CHECK_ARRAY(out, i < count ? input(0, i) : unset);

    // Bytes, so that neither end of a piece is aligned.
    size_t cut = count * 3, rest = count * sizeof(Word) - cut;
    CHECK(ncclGroupStart());
    CHECK(ncclSend((char *)in.data + cut, rest, ncclChar, next, comm, stream));
    CHECK(ncclSend(in.data, cut, ncclChar, next, comm, stream));
    CHECK(ncclRecv((char *)out.data + cut, rest, ncclChar, previous, comm, stream));
    CHECK(ncclRecv(out.data, cut, ncclChar, previous, comm, stream));
    CHECK(ncclGroupEnd());
    CHECK_ARRAY(out, i < count ? input(previous, i) : unset);
  }

  // Floats whose sum depends on the order.
  void rounding() const {
    auto term = [](int rank, size_t i) { return (rank % 2 ? -1e6f : 1.0f) / float(3 + (i + 5 * rank) % 97); };
    Array<float> data(tabulate(1000, [&](size_t i) { return term(rank, i); }), stream);
    auto want = tabulate(data.count, [&](size_t i) {
      volatile float sum = 0;
      for (int peer = 0; peer < size; peer++) sum = sum + term(peer, i);
      return float(sum);
    });
    CHECK(ncclAllReduce(data.data, data.data, data.count, ncclFloat, ncclSum, comm, stream));
    CHECK_ARRAY(data, want[i]);
  }

  // Launches take turns with plain calls. `after_launch` runs while the graph may.
  void graph(void (*after_launch)() = [] {}) const {
    auto data = inputs(500);
    hipGraph_t graph;
    hipGraphExec_t instance;
    CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    CHECK(ncclAllReduce(data.data, data.data, data.count, ncclInt64, ncclSum, comm, stream));
    CHECK(hipStreamEndCapture(stream, &graph));
    CHECK(hipGraphInstantiateWithFlags(&instance, graph, 0));
    CHECK_ARRAY(data, input(rank, i));
    for (Word launch = 0, factor = 1; launch < 3; launch++, factor *= size) {
      CHECK(hipGraphLaunch(instance, stream));
      after_launch();
      all_reduce(3);
      CHECK_ARRAY(data, factor * total(i));
    }
    CHECK(hipGraphExecDestroy(instance));
    CHECK(hipGraphDestroy(graph));
  }

  void split() const {
    ncclComm_t reversed, rest;
    CHECK(ncclCommSplit(comm, rank % 2, -rank, &reversed, nullptr));
    CHECK(ncclCommSplit(comm, rank == 0 ? NCCL_SPLIT_NOCOLOR : 7, 0, &rest, nullptr));
    int members = (size + 1 - rank % 2) / 2;
    Rank(reversed, members - 1 - rank / 2, members).reductions(5, 0);
    CHECK_EQ(rest == nullptr, rank == 0);
    if (rest) Rank(rest, rank - 1, size - 1).transfers(5, 0);
    CHECK(ncclCommDestroy(reversed));
    CHECK(ncclCommDestroy(rest));
  }

  void everything() const {
    for (size_t count : {0, 1, 1001}) {
      reductions(count, count % size);
      transfers(count, (count + 1) % size);
      ring(count);
    }
    all_to_all_v();
    rounding();
    graph();
    split();
    CHECK(async_error());
  }

  // A chunk has at most 1 MiB, and a round of an all-reduce 4 MiB.
  void several_rounds() const {
    size_t count = (1 << 20) / sizeof(Word) + 77;
    reductions(count, size - 1);
    transfers(count, 0);
    ring(count);
    all_reduce(4 * count);
  }

  // The stream goes on, and the communicator has the error from then on.
  void loses_a_peer() const {
    auto data = inputs(100);
    CHECK(ncclAllReduce(data.data, data.data, data.count, ncclInt64, ncclSum, comm, stream));
    CHECK(hipStreamSynchronize(stream));
    CHECK_ERROR(async_error(), ncclRemoteError);
    CHECK_THAT(strstr(ncclGetLastError(comm), "has ended or failed"));
    CHECK_ERROR(ncclBcast(data.data, 1, ncclInt64, 0, comm, stream), ncclRemoteError);
  }
};
